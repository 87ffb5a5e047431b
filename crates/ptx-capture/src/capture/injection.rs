//! A capture of another program, through the driver's `CUDA_INJECTION64_PATH`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, fs};

use cuda_locate::Locator;
use tempfile::TempDir;

use super::watcher::Watcher;
use super::{Options, Summary, check_supported, no_cupti};
use crate::hook::spool::{CONFIG_FILE, Config, FOLDER_VARIABLE};
use crate::{Error, ErrorKind, FolderWriter, Result};

/// `src/hook`, which `build.rs` has built as a shared library. Empty where it cannot be.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hook.so"));
pub(super) const LIBRARY_NAME: &str = "libptx_capture_hook.so";
const INJECTION_VARIABLE: &str = "CUDA_INJECTION64_PATH";
const POLL: Duration = Duration::from_millis(10);

/// Captures the PTX that another program and its children load, with no change to them.
///
/// Modules are written to the folder as they are loaded, so a program that crashes or is killed
/// loses nothing.
///
/// ```no_run
/// use std::process::Command;
/// use ptx_capture::{FolderWriter, Injection, Options};
///
/// let mut command = Command::new("./train");
/// let injection = Injection::start(&mut command, FolderWriter::create("kernels")?, &Options::new())?;
/// let status = command.status()?;
/// eprintln!("{}", injection.finish()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the capture ends when this is dropped"]
#[doc(alias = "CUDA_INJECTION64_PATH", alias = "InitializeInjection")]
pub struct Injection {
    /// Sending ends the capture in full. Hanging up only stops it.
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<Result<Summary>>>,
    cupti: Option<PathBuf>,
}

impl Injection {
    /// Sets two variables in `command`'s environment, and starts a thread that collects into
    /// `folder`. The caller then runs the command, once or several times.
    ///
    /// Finding no CUPTI is not an error here, as the program may bring its own. If it does not,
    /// the summary says so.
    ///
    /// # Errors
    /// [`Busy`](ErrorKind::Busy) if another tool has set `CUDA_INJECTION64_PATH`,
    /// [`Cupti`](ErrorKind::Cupti) if [`Options::cupti`] names no file, [`Io`](ErrorKind::Io), and
    /// [`Unsupported`](ErrorKind::Unsupported) except on Linux with glibc.
    pub fn start(command: &mut Command, folder: FolderWriter, options: &Options) -> Result<Self> {
        check_supported()?;
        if LIBRARY.is_empty() {
            let message =
                "this build has no library to inject, as it could not be linked for this target";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if let Some(other) = variable(command, INJECTION_VARIABLE).filter(|path| !path.is_empty()) {
            let other = Path::new(&other).display();
            let message = format!(
                "another tool is being injected: unset {INJECTION_VARIABLE}, which names {other}"
            );
            return Err(Error::new(ErrorKind::Busy, message));
        }
        let program = resolve(command);
        let cupti = match &options.cupti {
            Some(path) => Ok(explicit_cupti(path)?),
            None => find_cupti(program.as_deref()),
        };

        // Beside the capture, where there must be room for as much anyway.
        let spool = private_folder(folder.root())?;
        let path = cupti.as_ref().map(|path| path.as_os_str().as_encoded_bytes());
        let config =
            Config { settings: options.settings, cupti: path.unwrap_or_default().to_vec() };
        write(spool.path(), CONFIG_FILE, &config.encode())?;
        let (library, library_folder) = place_library(spool.path())?;
        command.env(INJECTION_VARIABLE, library).env(FOLDER_VARIABLE, spool.path());

        let mut watcher = Watcher::new(spool, folder, options, cupti.clone().err());
        if let Some(program) = program {
            watcher.add_executable(&program);
        }
        let (stop, stopped) = mpsc::channel();
        let watch = move || {
            let _library_folder = library_folder;
            loop {
                match stopped.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) => watcher.drain(),
                    Err(RecvTimeoutError::Disconnected) => return watcher.abandon(),
                    Ok(()) => return watcher.finish(),
                }
            }
        };
        let thread = thread::Builder::new().name("ptx-capture".into()).spawn(watch);
        let thread = thread
            .map_err(|e| Error::new(ErrorKind::Io, format_args!("cannot start a thread: {e}")))?;
        Ok(Self { stop: Some(stop), thread: Some(thread), cupti: cupti.ok() })
    }

    /// The CUPTI for processes that have none loaded, if one was found.
    pub fn cupti(&self) -> Option<&Path> {
        self.cupti.as_deref()
    }

    /// Collects all that is left, adds the PTX in the executables that ran, and writes the
    /// summary. Call it once the program has ended.
    ///
    /// # Errors
    /// The folder could not be written.
    pub fn finish(mut self) -> Result<Summary> {
        let _ = self.stop.take().map(|stop| stop.send(()));
        let result = self.thread.take().and_then(|thread| thread.join().ok());
        result.unwrap_or_else(|| Err(Error::new(ErrorKind::Io, "the collecting thread panicked")))
    }
}

impl Drop for Injection {
    fn drop(&mut self) {
        self.stop = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A variable as the command will see it.
fn variable(command: &Command, name: &str) -> Option<OsString> {
    match command.get_envs().find(|&(key, _)| key == name) {
        Some((_, value)) => value.map(ToOwned::to_owned),
        None => env::var_os(name),
    }
}

/// The file that the command will run.
fn resolve(command: &Command) -> Option<PathBuf> {
    let program = Path::new(command.get_program());
    let here = command.get_current_dir().unwrap_or(Path::new("."));
    if program.components().count() > 1 {
        return Some(here.join(program));
    }
    let search = variable(command, "PATH")?;
    env::split_paths(&search)
        .map(|folder| here.join(folder).join(program))
        .find(|path| path.is_file())
}

fn explicit_cupti(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).ok().filter(|path| path.is_file()).ok_or_else(|| {
        Error::new(
            ErrorKind::Cupti,
            format_args!("cannot use {} as CUPTI: it is not a file", path.display()),
        )
    })
}

/// A program in a Python environment gets that environment's CUPTI, active or not.
fn find_cupti(program: Option<&Path>) -> Result<PathBuf> {
    let root = program.and_then(|program| program.parent()?.parent());
    let own = root.filter(|root| root.join("pyvenv.cfg").is_file());
    let own = own.and_then(|root| Locator::new().python_env(root).find("cupti").ok());
    let found = own.map_or_else(|| cuda_locate::find("cupti"), Ok);
    found.map(|found| found.path().to_owned()).map_err(|cause| no_cupti(&cause))
}

/// Writes the library where it can be loaded, which a `noexec` mount does not allow.
fn place_library(spool: &Path) -> Result<(PathBuf, Option<TempDir>)> {
    let library = write(spool, LIBRARY_NAME, LIBRARY)?;
    if can_execute(&library) {
        return Ok((library, None));
    }
    let elsewhere = private_folder(&env::temp_dir())?;
    let library = write(elsewhere.path(), LIBRARY_NAME, LIBRARY)?;
    if can_execute(&library) {
        return Ok((library, Some(elsewhere)));
    }
    let message = "both the capture's folder and the temporary folder are mounted noexec: set TMPDIR to one that is not";
    Err(Error::new(ErrorKind::Io, message))
}

#[allow(unsafe_code)]
fn can_execute(path: &Path) -> bool {
    // SAFETY: the map is dropped without being read.
    fs::File::open(path)
        .is_ok_and(|file| unsafe { memmap2::MmapOptions::new().map_exec(&file) }.is_ok())
}

fn private_folder(parent: &Path) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".ptx-spool-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = std::path::absolute(parent).and_then(|parent| builder.tempdir_in(parent));
    folder.map_err(Error::io("write in", parent))
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::write(&path, bytes).map_err(Error::io("write", &path))?;
    Ok(path)
}
