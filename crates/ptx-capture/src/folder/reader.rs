//! Reads a capture.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::writer::{module_file, rejected_file};
use super::{FORMAT, INDEX, Line, VERSION};
use crate::image::MAX_MODULE_BYTES;
use crate::{Digest, Error, ErrorKind, Kernel, Module, Origin, Rejected, Result, Summary};

const MAX_LINE_BYTES: usize = 256 << 20;

/// A stored capture, from this release or any earlier one.
///
/// ```no_run
/// for kernel in ptx_capture::Folder::open("ptx-capture")?.kernels()? {
///     println!("{} for {}", kernel.demangled_name(), kernel.arch());
/// }
/// # Ok::<(), ptx_capture::Error>(())
/// ```
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    modules: Vec<(Digest, Origin)>,
    /// The names of each module's kernels. Their hashes are not relied on, as splitting may get
    /// better.
    kernels: HashMap<Digest, HashSet<String>>,
    rejected: Vec<(Digest, Origin, i32)>,
    summary: Option<Summary>,
    max_module_bytes: usize,
}

impl Folder {
    /// Reads the index. A last line that was cut short, as by a full disk, is passed over.
    ///
    /// # Errors
    /// The index is missing or damaged, or its version is newer than this release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let index = path.as_ref().join(INDEX);
        let mut reader = BufReader::new(File::open(&index).map_err(Error::io("open", &index))?);
        let (modules, kernels, rejected, summary) = Default::default();
        let path = std::path::absolute(&path).map_err(Error::io("find", path.as_ref()))?;
        let mut folder =
            Self { path, modules, kernels, rejected, summary, max_module_bytes: MAX_MODULE_BYTES };
        let (mut has_header, mut text) = (false, Vec::new());
        for number in 1_u64.. {
            let place =
                |error: Error| error.within(format_args!("{}, line {number}", index.display()));
            text.clear();
            let mut bounded = reader.by_ref().take(MAX_LINE_BYTES as u64);
            match bounded.read_until(b'\n', &mut text).map_err(Error::io("read", &index))? {
                0 => break,
                MAX_LINE_BYTES => return Err(place(Error::too_large("it", MAX_LINE_BYTES))),
                _ => {}
            }
            let json = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text).trim_ascii();
            match serde_json::from_slice(json) {
                Ok(line) if has_header => folder.add(line).map_err(place)?,
                Ok(Line::Capture { format, version }) if format == FORMAT => {
                    check_version(version).map_err(place)?;
                    has_header = true;
                }
                Ok(_) => break,
                Err(error) if json.is_empty() || error.is_eof() && !text.ends_with(b"\n") => {}
                Err(error) => return Err(place(Error::malformed(error))),
            }
        }
        let other = || {
            Error::malformed(format_args!("{} is not the index of a PTX capture", index.display()))
        };
        has_header.then_some(folder).ok_or_else(other)
    }

    fn add(&mut self, line: Line) -> Result<()> {
        let hash = |hex: &str| {
            Digest::parse(hex).ok_or_else(|| Error::malformed("`module` is not a hash"))
        };
        match line {
            Line::Module { module, origin, .. } => {
                self.modules.push((hash(&module)?, Origin::named(origin)))
            }
            Line::Kernel { module, name, .. } => {
                self.kernels.entry(hash(&module)?).or_default().insert(name);
            }
            Line::Rejected { module, origin, status, .. } => {
                self.rejected.push((hash(&module)?, Origin::named(origin), status));
            }
            Line::Summary(summary) => self.summary = Some(summary),
            Line::Capture { .. } | Line::Unknown => {}
        }
        Ok(())
    }

    /// Changes the size past which a module is an error. It is 64 MiB at first.
    #[must_use]
    pub fn max_module_bytes(mut self, limit: usize) -> Self {
        self.max_module_bytes = limit;
        self
    }

    /// The counts of a program's capture, which say whether PTX was lost. `None` if the capture
    /// was made from a file, or has not ended.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// The whole modules, each read when its turn comes.
    pub fn modules(&self) -> impl Iterator<Item = Result<Module>> + '_ {
        self.modules.iter().map(|(hash, origin)| {
            let path = self.path.join(module_file(*hash));
            Module::stored(self.read(&path)?, origin.clone(), *hash)
                .map_err(|error| error.within(path.display()))
        })
    }

    /// The kernels that the index lists under one of its modules. One that an earlier module had
    /// given already is not among them. A capture of whole modules lists none, and gives them all.
    ///
    /// # Errors
    /// As [`Module::kernels`], or the module's file has changed and lost one of them.
    pub fn kernels_of(&self, module: &Module) -> Result<Vec<Kernel>> {
        let mut kernels = module.kernels()?;
        if self.kernels.is_empty() {
            return Ok(kernels);
        }
        let Some(listed) = self.kernels.get(&module.hash()) else { return Ok(Vec::new()) };
        kernels.retain(|kernel| listed.contains(kernel.name()));
        if kernels.len() < listed.len() && Digest::of(module.bytes()) != module.hash() {
            return Err(Error::malformed(format_args!(
                "{} is cut off or changed: it has {} of the {} kernels that the index lists",
                module_file(module.hash()),
                kernels.len(),
                listed.len()
            )));
        }
        Ok(kernels)
    }

    /// Every kernel that the index lists.
    ///
    /// # Errors
    /// A module's file is missing or damaged.
    pub fn kernels(&self) -> Result<Vec<Kernel>> {
        let mut kernels = Vec::new();
        for module in self.modules() {
            kernels.extend(self.kernels_of(&module?)?);
        }
        Ok(kernels)
    }

    /// The PTX that the driver refused, if the capture kept it.
    pub fn rejected(&self) -> impl Iterator<Item = Result<Rejected>> + '_ {
        self.rejected.iter().map(|&(hash, ref origin, status)| {
            let bytes = self.read(&self.path.join(rejected_file(hash, status)))?;
            Ok(Rejected { bytes, status, origin: origin.clone() })
        })
    }

    /// Reads as many bytes as the file says it has, so that a link to a device is not read for ever.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let size = path.metadata().map_err(Error::io("read", path))?.len();
        if size > self.max_module_bytes as u64 {
            return Err(Error::too_large("a module", self.max_module_bytes).within(path.display()));
        }
        let mut bytes = Vec::new();
        if size > 0 {
            let read = File::open(path).and_then(|file| file.take(size).read_to_end(&mut bytes));
            read.map_err(Error::io("read", path))?;
        }
        Ok(bytes)
    }
}

fn check_version(version: u64) -> Result<()> {
    if (1..=VERSION).contains(&version) {
        return Ok(());
    }
    let message = format!(
        "the capture has format version {version}, and this release reads up to {VERSION}: upgrade"
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}
