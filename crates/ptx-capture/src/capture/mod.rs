//! Capturing from a running program: this one, or one that we start.

mod collector;
mod guard;
mod injection;
mod options;
mod summary;
mod watcher;

pub use guard::Capture;
pub use injection::Injection;
pub use options::Options;
pub use summary::Summary;

use crate::{Digest, Error, ErrorKind, Kernel, Module, Origin, Result};

/// What a capture found since it was last asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// Whole modules that the capture had not given before.
    pub modules: Vec<Module>,
    /// Their kernels, less those that it had given before.
    pub kernels: Vec<Kernel>,
    /// PTX that the driver refused, if [`Options::keep_rejected`] asks for it.
    pub rejected: Vec<Rejected>,
}

/// Text that the driver refused. It need not be sound PTX, so it is not split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected {
    pub(crate) bytes: Vec<u8>,
    pub(crate) status: i32,
    pub(crate) origin: Origin,
}

impl Rejected {
    /// The text, byte for byte.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The driver's `CUresult`, such as 218 for invalid PTX or 222 for too new a `.version`.
    pub fn status(&self) -> i32 {
        self.status
    }

    /// The call that loaded it.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The hash of [`bytes`](Self::bytes).
    pub fn hash(&self) -> Digest {
        Digest::of(&self.bytes)
    }
}

fn check_supported() -> Result<()> {
    if cfg!(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static"))) {
        return Ok(());
    }
    let message = "capturing PTX needs Linux and a build that links glibc dynamically; \
                   here PTX can only be read from files";
    Err(Error::new(ErrorKind::Unsupported, message))
}

fn no_cupti(cause: &cuda_locate::Error) -> Error {
    let remedy = "capturing needs CUPTI, which comes with the CUDA toolkit and with \
                  `pip install nvidia-cuda-cupti`";
    Error::new(ErrorKind::Cupti, format_args!("{remedy}: {cause}"))
}
