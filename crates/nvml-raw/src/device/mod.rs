//! Device handles, and a module for each family of calls on them.
#![allow(unsafe_code)]

mod identity;
mod memory;
mod mig;
mod processes;

pub use processes::{ListVersion, ProcessInfo, ProcessList};

use crate::call::Plain;
use crate::{Library, Result, sys};

/// The driver's handle of a GPU or a MIG slice, and the library that it came from.
#[doc(alias = "nvmlDevice_t")]
#[derive(Clone, Debug)]
pub struct Device {
    library: Library,
    handle: sys::nvmlDevice_t,
}

// SAFETY: the handle is only ever passed back to NVML, which is thread-safe.
unsafe impl Send for Device {}
// SAFETY: as above.
unsafe impl Sync for Device {}

impl Device {
    /// Wraps a handle from [`Library::sys`] or from another binding.
    ///
    /// # Safety
    /// `handle` must come from a successful call into the same driver as `library`, and NVML must
    /// not have been shut down since.
    pub unsafe fn from_handle(library: &Library, handle: sys::nvmlDevice_t) -> Device {
        Device { library: library.clone(), handle }
    }

    /// Keeps the handle that `call` writes, only if it succeeds: a failed lookup leaves one that
    /// crashes the driver.
    pub(crate) fn obtain(
        library: &Library,
        call: impl FnOnce(*mut sys::nvmlDevice_t) -> Result<()>,
    ) -> Result<Device> {
        let mut handle = sys::nvmlDevice_t::zeroed();
        call(&raw mut handle)?;
        Ok(Device { library: library.clone(), handle })
    }

    /// The library that the handle belongs to.
    #[inline]
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The handle, for calls through [`Library::sys`].
    #[inline]
    pub fn handle(&self) -> sys::nvmlDevice_t {
        self.handle
    }
}
