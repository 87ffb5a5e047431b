//! One whole PTX module.

use std::fmt;
use std::sync::Arc;

use crate::text::{self, Outline};
use crate::{Digest, Error, Kernel, Origin, Result};

/// One whole PTX module, byte for byte. Clones share the text.
///
/// ```
/// let module = ptx_capture::Module::parse(".version 8.0\n.target sm_90a\n.entry k() { ret; }")?;
/// assert_eq!(module.arch(), "sm_90a");
/// assert_eq!(module.kernels()?[0].name(), "k");
/// # Ok::<(), ptx_capture::Error>(())
/// ```
#[derive(Clone)]
pub struct Module(Arc<Inner>);

struct Inner {
    bytes: Vec<u8>,
    arch: String,
    hash: Digest,
    origin: Origin,
}

impl Module {
    /// Takes PTX text, up to its first NUL. Only the header is checked here;
    /// [`kernels`](Self::kernels) reads the rest.
    ///
    /// # Errors
    /// The text does not start with `.version` and `.target`.
    pub fn parse(text: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(text.into(), Origin::TEXT)
    }

    pub(crate) fn new(mut bytes: Vec<u8>, origin: Origin) -> Result<Self> {
        bytes.truncate(text::until_nul(&bytes).len());
        let hash = Digest::of(&bytes);
        Self::stored(bytes, origin, hash)
    }

    /// A module of a capture, which keeps its name even if Git has changed its line ends.
    pub(crate) fn stored(bytes: Vec<u8>, origin: Origin, hash: Digest) -> Result<Self> {
        let arch = text::arch(&bytes)?;
        Ok(Self(Arc::new(Inner { bytes, arch, hash, origin })))
    }

    /// The module's text as it was found, without a closing NUL.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The architecture in its `.target`, such as `sm_90a`.
    pub fn arch(&self) -> &str {
        &self.0.arch
    }

    /// The hash of [`bytes`](Self::bytes).
    pub fn hash(&self) -> Digest {
        self.0.hash
    }

    /// Where it came from.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// Splits the module into the kernels that it defines, in their order in the text.
    ///
    /// # Errors
    /// The text is cut off, its braces do not balance, or it is past the limits on splitting:
    /// 250,000 declarations, and 4 GiB for all of its kernels together.
    pub fn kernels(&self) -> Result<Vec<Kernel>> {
        let place = |error: Error| error.within(format_args!("module {}", self.hash()));
        let outline = Arc::new(Outline::new(self.bytes()).map_err(place)?);
        let entries = outline.entries().map_err(place)?;
        Ok(entries.into_iter().map(|e| Kernel::new(self.clone(), outline.clone(), e)).collect())
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module")
            .field("arch", &self.arch())
            .field("hash", &self.hash())
            .field("origin", &self.origin().as_str())
            .field("bytes", &self.bytes().len())
            .finish()
    }
}
