//! Writes a capture.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FORMAT, INDEX, Line, VERSION};
use crate::{Batch, Digest, Error, ErrorKind, Kernel, Module, Rejected, Result, Summary};

/// Writes a new capture: an index, and a `.ptx` file for each module and kernel.
///
/// Each is written once, and its line follows its file at once, so the folder can be read at any
/// moment. A writer that is dropped having written nothing leaves nothing behind.
///
/// ```
/// use ptx_capture::{Folder, FolderWriter, Module};
///
/// # let place = tempfile::tempdir()?;
/// # let path = place.path().join("kernels");
/// let module = Module::parse(".version 8.0\n.target sm_80\n.entry k() { ret; }")?;
/// let mut writer = FolderWriter::create(&path)?;
/// for kernel in module.kernels()? {
///     writer.write_kernel(&kernel)?;
/// }
/// assert_eq!(Folder::open(&path)?.kernels()?[0].name(), "k");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct FolderWriter {
    path: PathBuf,
    /// The same from the root, as the process may change its working folder.
    root: PathBuf,
    /// `None` only while dropping: Windows cannot remove a folder with a file open in it.
    index: Option<File>,
    files: HashSet<String>,
    made_folder: bool,
    lines: u64,
}

impl FolderWriter {
    /// Starts a capture in a folder that is new or empty.
    ///
    /// # Errors
    /// [`AlreadyExists`](ErrorKind::AlreadyExists) if the folder holds anything, and
    /// [`Io`](ErrorKind::Io).
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let taken = || {
            let message = format!(
                "{} is not empty, and a capture overwrites nothing: name a new folder",
                path.display()
            );
            Error::new(ErrorKind::AlreadyExists, message)
        };
        let made_folder = !path.exists();
        fs::create_dir_all(path).map_err(Error::io("make the folder", path))?;
        if fs::read_dir(path).map_err(Error::io("read", path))?.next().is_some() {
            return Err(taken());
        }
        let root = std::path::absolute(path).map_err(Error::io("find", path))?;
        let index = File::create_new(path.join(INDEX)).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => taken(),
            _ => Error::io("write in", path)(error),
        })?;
        let mut writer = Self {
            path: path.to_owned(),
            root,
            index: Some(index),
            files: HashSet::new(),
            made_folder,
            lines: 0,
        };
        writer.line(&Line::Capture { format: FORMAT.into(), version: VERSION })?;
        Ok(writer)
    }

    /// Starts a capture in the first of `stem`, `stem-2`, `stem-3`… that is free.
    ///
    /// # Errors
    /// The folder cannot be made.
    pub fn create_numbered(stem: impl AsRef<Path>) -> Result<Self> {
        let (mut path, mut number) = (stem.as_ref().as_os_str().to_owned(), 1_u64);
        loop {
            match Self::create(&path) {
                Err(error)
                    if error.kind() == ErrorKind::AlreadyExists || Path::new(&path).is_file() => {}
                result => return result,
            }
            number += 1;
            stem.as_ref().as_os_str().clone_into(&mut path);
            path.push(format!("-{number}"));
        }
    }

    /// The folder, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Writes a whole module, byte for byte.
    ///
    /// # Errors
    /// The folder cannot be written.
    pub fn write_module(&mut self, module: &Module) -> Result<()> {
        let file = module_file(module.hash());
        if self.files.contains(&file) {
            return Ok(());
        }
        self.file(&file, module.bytes())?;
        let (arch, origin) = (module.arch().into(), module.origin().to_string());
        self.line(&Line::Module { module: module.hash().to_string(), arch, origin, file })
    }

    /// Writes a kernel, and its module too.
    ///
    /// # Errors
    /// The folder cannot be written.
    pub fn write_kernel(&mut self, kernel: &Kernel) -> Result<()> {
        let file = format!(
            "kernels/{}-{}-{}.ptx",
            safe(kernel.name()),
            safe(kernel.arch()),
            kernel.hash()
        );
        if self.files.contains(&file) {
            return Ok(());
        }
        self.write_module(kernel.module())?;
        self.file(&file, kernel.ptx().as_bytes())?;
        self.line(&Line::Kernel {
            name: kernel.name().into(),
            demangled: kernel.demangled_name(),
            name_md5: kernel.name_md5(),
            arch: kernel.arch().into(),
            module: kernel.module().hash().to_string(),
            origin: kernel.origin().to_string(),
            hash: kernel.hash().to_string(),
            file,
        })
    }

    /// Writes all of a batch.
    ///
    /// # Errors
    /// The folder cannot be written.
    pub fn write_batch(&mut self, batch: &Batch) -> Result<()> {
        batch.modules.iter().try_for_each(|module| self.write_module(module))?;
        batch.kernels.iter().try_for_each(|kernel| self.write_kernel(kernel))?;
        batch.rejected.iter().try_for_each(|rejected| self.write_rejected(rejected))
    }

    /// Writes the line that ends the capture of a program.
    ///
    /// # Errors
    /// The folder cannot be written.
    pub fn write_summary(&mut self, summary: &Summary) -> Result<()> {
        self.line(&Line::Summary(summary.clone()))
    }

    fn write_rejected(&mut self, rejected: &Rejected) -> Result<()> {
        let (module, status) = (rejected.hash(), rejected.status());
        let file = rejected_file(module, status);
        if self.files.contains(&file) {
            return Ok(());
        }
        self.file(&file, rejected.bytes())?;
        self.line(&Line::Rejected {
            status,
            module: module.to_string(),
            origin: rejected.origin().to_string(),
            file,
        })
    }

    fn file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        let created = File::create(&path).or_else(|_| {
            path.parent().map(fs::create_dir);
            File::create(&path)
        });
        created.and_then(|mut file| file.write_all(bytes)).map_err(Error::io("write", &path))?;
        self.files.insert(name.to_owned());
        Ok(())
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        self.lines += 1;
        let json = serde_json::to_string(line).map_err(io::Error::from);
        let write = |json: String| {
            self.index.iter().try_for_each(|mut file| file.write_all(json.as_bytes()))
        };
        json.and_then(|json| write(json + "\n"))
            .map_err(|error| Error::io("write", &self.root.join(INDEX))(error))
    }
}

impl Drop for FolderWriter {
    fn drop(&mut self) {
        self.index = None;
        if self.lines == 1 && fs::remove_file(self.root.join(INDEX)).is_ok() && self.made_folder {
            let _ = fs::remove_dir(&self.root);
        }
    }
}

pub(super) fn module_file(hash: Digest) -> String {
    format!("modules/{hash}.ptx")
}

pub(super) fn rejected_file(hash: Digest, status: i32) -> String {
    format!("rejected/{hash}-{status}.ptx")
}

/// Part of a file name that needs no quoting on any system. The hash beside it keeps it unique.
fn safe(name: &str) -> String {
    name.chars().take(100).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}
