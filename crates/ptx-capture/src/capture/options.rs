//! The choices that both kinds of capture share.

use std::path::PathBuf;

use crate::hook::event::Settings;
use crate::image::MAX_MODULE_BYTES;

/// How to capture.
///
/// ```no_run
/// use ptx_capture::{Capture, Options};
///
/// let capture = Capture::with_options(&Options::new().keep_rejected(true))?;
/// # Ok::<(), ptx_capture::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) settings: Settings,
    pub(super) executable: bool,
    pub(super) cupti: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        let settings = Settings {
            max_module_bytes: MAX_MODULE_BYTES,
            max_pending_bytes: 256 << 20,
            keep_rejected: false,
        };
        Self { settings, executable: true, cupti: None }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to keep PTX that the driver refuses, apart from the rest. By default it is only
    /// counted.
    #[must_use]
    pub fn keep_rejected(mut self, keep: bool) -> Self {
        self.settings.keep_rejected = keep;
        self
    }

    /// Whether to end by adding the PTX in the program's executable, as is the default.
    #[must_use]
    pub fn include_executable(mut self, include: bool) -> Self {
        self.executable = include;
        self
    }

    /// The size past which a module is dropped and counted. The default is 64 MiB.
    #[must_use]
    pub fn max_module_bytes(mut self, limit: usize) -> Self {
        self.settings.max_module_bytes = limit;
        self
    }

    /// How much one process may have copied and not yet collected. Past that, modules are dropped
    /// and counted. The default is 256 MiB.
    #[must_use]
    pub fn max_pending_bytes(mut self, limit: usize) -> Self {
        self.settings.max_pending_bytes = limit;
        self
    }

    /// The CUPTI library to use instead of searching for one. A copy that the program has already
    /// loaded still comes first.
    #[must_use]
    pub fn cupti(mut self, path: impl Into<PathBuf>) -> Self {
        self.cupti = Some(path.into());
        self
    }
}
