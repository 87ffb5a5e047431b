//! One process's folder in a `/proc`.

use std::io;
use std::path::{Path, PathBuf};

use crate::host::Host;

#[derive(Clone, Copy)]
pub(crate) struct ProcEntry<'a> {
    host: &'a Host,
    root: &'a Path,
    pid: u32,
}

/// What we need of `/proc/PID/status`.
pub(crate) struct ProcStatus {
    pub is_zombie: bool,
    /// The real user id.
    pub uid: Option<u32>,
}

impl<'a> ProcEntry<'a> {
    pub fn new(host: &'a Host, root: &'a Path, pid: u32) -> ProcEntry<'a> {
        ProcEntry { host, root, pid }
    }

    /// The entry in the caller's own `/proc`.
    pub fn ours(host: &'a Host, pid: u32) -> ProcEntry<'a> {
        ProcEntry::new(host, Path::new("/proc"), pid)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root.join(format!("{}/{file}", self.pid))
    }

    /// `None` if there is no such process.
    pub fn status(&self) -> Option<ProcStatus> {
        // The kernel escapes newlines in the name, so a process cannot forge a line.
        let text = self.host.read_text(self.path("status")).ok()?;
        let field = |name| {
            text.split('\n').find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
        };
        Some(ProcStatus {
            is_zombie: field("State:") == Some("Z"),
            uid: field("Uid:").and_then(|uid| uid.parse().ok()),
        })
    }

    pub fn cgroup(&self) -> Option<String> {
        self.host.read_text(self.path("cgroup")).ok()
    }

    /// Its `argv`; empty for a zombie. This blocks while the process is stuck in the driver.
    pub fn command_line(&self) -> io::Result<Vec<Vec<u8>>> {
        let bytes = self.host.read(self.path("cmdline"))?;
        let word = |word: &[u8]| word.strip_suffix(b"\0").unwrap_or(word).to_vec();
        Ok(bytes.split_inclusive(|&byte| byte == 0).map(word).collect())
    }

    pub fn first_argument(&self) -> io::Result<Vec<u8>> {
        self.command_line()?.into_iter().next().ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }

    /// Whether its executable or its `argv[0]` has the file name that `name` has.
    pub fn is_named(&self, name: &[u8]) -> bool {
        fn file_name(path: &[u8]) -> Option<&[u8]> {
            path.rsplit(|&byte| byte == b'/').next()
        }
        let executable = self.host.read_link(&self.path("exe"));
        executable
            .is_ok_and(|path| file_name(path.as_os_str().as_encoded_bytes()) == file_name(name))
            || self.first_argument().is_ok_and(|path| file_name(&path) == file_name(name))
    }

    /// Whether it has a GPU's device file open; `None` if we may not look.
    pub fn has_gpu_open(&self) -> Option<bool> {
        let is_gpu = |fd: &PathBuf| {
            let target = self.host.read_link(fd).unwrap_or_default();
            target
                .to_str()
                .is_some_and(|target| target.starts_with("/dev/nvidia") || target == "/dev/dxg")
        };
        match self.host.read_dir(&self.path("fd")) {
            Ok(open) => Some(open.iter().any(is_gpu)),
            Err(error) => (error.kind() != io::ErrorKind::PermissionDenied).then_some(false),
        }
    }
}
