//! Files and buffers that may hold PTX.

mod modules;
mod piece;
mod scan;
mod zstd;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use modules::Modules;
pub(crate) use scan::Contents;

use crate::{Error, ErrorKind, Kernel, Origin, Result};

pub(crate) const MAX_MODULE_BYTES: usize = 64 << 20;
/// A stream cannot be mapped, so all of it is held in memory.
const MAX_STREAM_BYTES: usize = 256 << 20;

/// A file or buffer that may hold PTX: text, fatbins, a cubin with line info, or an ELF or PE
/// executable, library, object file or archive with fatbin or `.oxart` sections.
///
/// ```no_run
/// for module in ptx_capture::Image::open("libcublas.so.13")?.modules() {
///     let module = module?;
///     println!("{} kernels for {}", module.kernels()?.len(), module.arch());
/// }
/// # Ok::<(), ptx_capture::Error>(())
/// ```
pub struct Image {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    max_module_bytes: usize,
}

impl Image {
    /// Maps a file into memory, or reads it if it is a pipe. As with any mapped file, it must not
    /// be cut short while the image lives; [`from_bytes`](Self::from_bytes) has no such rule.
    ///
    /// # Errors
    /// The file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_file(&File::open(path).map_err(Error::io("open", path))?)
            .map_err(|error| error.within(path.display()))
    }

    #[allow(unsafe_code)]
    pub(crate) fn from_file(file: &File) -> Result<Self> {
        if file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
            // SAFETY: the map is only read, through checked indexing, and `open` tells its callers
            // that the file must stay as it is.
            if let Ok(map) = unsafe { memmap2::Mmap::map(file) } {
                return Ok(Self { bytes: Box::new(map), max_module_bytes: MAX_MODULE_BYTES });
            }
        }
        Self::from_reader(file)
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// The stream fails, or is longer than 256 MiB.
    pub fn from_reader(mut reader: impl Read) -> Result<Self> {
        let failed = |error| Error::new(ErrorKind::Io, format_args!("cannot read it: {error}"));
        let mut bytes = Vec::new();
        reader.by_ref().take(MAX_STREAM_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() == MAX_STREAM_BYTES && reader.read(&mut [0]).map_err(failed)? > 0 {
            return Err(Error::too_large("the stream", MAX_STREAM_BYTES));
        }
        Ok(Self::from_bytes(bytes))
    }

    /// Takes a file's contents.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: Box::new(bytes.into()), max_module_bytes: MAX_MODULE_BYTES }
    }

    /// Changes the size past which a module is an error. It is 64 MiB at first.
    #[must_use]
    pub fn max_module_bytes(mut self, limit: usize) -> Self {
        self.max_module_bytes = limit;
        self
    }

    /// The modules, in their order in the file.
    ///
    /// A damaged part is one error, and the others still follow. An image with no PTX gives one
    /// error, of kind [`NoPtx`](ErrorKind::NoPtx), that says why. A large image is unpacked a
    /// batch at a time, on several threads.
    pub fn modules(&self) -> Modules<'_> {
        Modules::new(self.bytes(), self.max_module_bytes, None)
    }

    /// The modules, all with the given origin.
    pub(crate) fn modules_from(&self, origin: Origin) -> Modules<'_> {
        Modules::new(self.bytes(), self.max_module_bytes, Some(origin))
    }

    /// Every kernel of every module. This holds them all in memory at once, so use
    /// [`modules`](Self::modules) for a file that is large or not trusted.
    ///
    /// ```
    /// let text = ".version 8.0\n.target sm_80\n.entry a() { ret; }\n.entry b() { ret; }";
    /// assert_eq!(ptx_capture::Image::from_bytes(text).kernels()?.len(), 2);
    /// # Ok::<(), ptx_capture::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first error of [`modules`](Self::modules) or [`Module::kernels`](crate::Module::kernels).
    pub fn kernels(&self) -> Result<Vec<Kernel>> {
        let mut kernels = Vec::new();
        for module in self.modules() {
            kernels.extend(module?.kernels()?);
        }
        Ok(kernels)
    }

    fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("bytes", &self.bytes().len()).finish_non_exhaustive()
    }
}
