//! The machine's handle, and what the layers above need of it.

use std::fmt;
use std::sync::Arc;

use nvml_raw::Library;

use super::lifetime::Session;
use crate::error::Result;
use crate::exec::Executor;
use crate::host::Host;

/// This machine's NVIDIA driver. Clones are cheap, and it works on any thread.
///
/// A system and its [`Device`](crate::Device)s share one NVML session, which ends when the last of
/// them is dropped. Keep one rather than make one for each poll: a start costs some 10 ms. While
/// a session is open the GPUs cannot be reset.
///
/// A system does not [survive a reload](System::is_outdated) of the driver: make a new one, or use a
/// [`Monitor`](crate::Monitor), which does so by itself. In a forked child, inherited handles give
/// [`Forked`](crate::ErrorKind::Forked); make new ones there too.
#[derive(Clone)]
pub struct System {
    pub(crate) session: Arc<Session>,
}

impl System {
    /// The started library, for calls that this crate does not make. It keeps the session open.
    ///
    /// # Errors
    /// [`Forked`](crate::ErrorKind::Forked).
    #[doc(alias = "lib")]
    pub fn raw(&self) -> Result<Library> {
        Ok(self.session.library()?.with_owner(self.session.clone()))
    }

    /// Whether a call has shown that only a new system can see the machine as it is: the driver
    /// has been reloaded, or had no GPU at the start. Drop this one before you make the next.
    pub fn is_outdated(&self) -> bool {
        self.session.is_outdated()
    }

    /// Makes a driver call.
    #[inline]
    pub(crate) fn call<T>(&self, call: impl FnOnce(&Library) -> nvml_raw::Result<T>) -> Result<T> {
        call(self.session.library()?).map_err(|error| self.session.note_failure(error))
    }

    /// A higher layer's state of type `T`, which lasts as long as the session.
    pub(crate) fn state<T: Default + Send + Sync + 'static>(&self) -> Result<Arc<T>> {
        self.session.library().map(|_| self.session.slots.get())
    }

    pub(crate) fn executor(&self) -> Result<&Executor> {
        self.session.library().map(|_| &self.session.driver.executor)
    }

    pub(crate) fn host(&self) -> &Host {
        &self.session.driver.host
    }

    #[inline]
    pub(crate) fn has_name_cache(&self) -> bool {
        self.session.driver.has_name_cache()
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System")
            .field("library", &self.session.library().ok())
            .finish_non_exhaustive()
    }
}
