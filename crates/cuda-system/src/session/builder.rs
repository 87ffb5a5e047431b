//! Choosing the driver.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use nvml_raw::Library;

use super::driver::Driver;
use super::lifetime::Session;
use super::system::System;
use super::{scope, shared, start};
use crate::error::Result;
use crate::exec::{Deadline, Lane};

/// Starts a [`System`] with options that [`System::new`] does not have.
///
/// ```no_run
/// use std::time::Duration;
///
/// let system = cuda_system::System::builder()
///     .library_path("/run/nvidia/driver/usr/lib64/libnvidia-ml.so.1")
///     .host_proc("/host/proc")
///     .build_within(Duration::from_secs(10))?;
/// # Ok::<(), cuda_system::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    pub(crate) library: Option<Library>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) host_proc: Option<PathBuf>,
}

impl Builder {
    /// Uses a library that is loaded already, such as a mock's.
    pub fn library(self, library: Library) -> Builder {
        Builder { library: Some(library), path: None, ..self }
    }

    /// Uses this copy of NVML and no other. The variable `CUDA_SYSTEM_NVML` does the same.
    #[doc(alias = "lib_path")]
    pub fn library_path(self, path: impl Into<PathBuf>) -> Builder {
        Builder { library: None, path: Some(path.into()), ..self }
    }

    /// Says where the host's `/proc` is mounted in this container, for drivers that list the
    /// host's PIDs. The variable `CUDA_SYSTEM_HOST_PROC` does the same.
    pub fn host_proc(self, folder: impl Into<PathBuf>) -> Builder {
        Builder { host_proc: Some(folder.into()), ..self }
    }

    /// Loads and starts NVML. With nothing chosen, this is [`System::new`].
    ///
    /// # Errors
    /// As [`System::new`].
    #[doc(alias = "init")]
    pub fn build(self) -> Result<System> {
        if !self.is_default() {
            return self.start();
        }
        scoped_system().unwrap_or_else(|| shared::join_or_start(|| self.start()))
    }

    /// As [`build`](Builder::build), but gives up after `timeout`. If the driver hangs, only one
    /// thread is left waiting for it, however often you retry.
    ///
    /// # Errors
    /// As [`System::new`], or [`Timeout`](crate::ErrorKind::Timeout).
    pub fn build_within(self, timeout: Duration) -> Result<System> {
        if let Some(system) = self.is_default().then(scoped_system).flatten() {
            return system;
        }
        let driver = Driver::of(self.library.as_ref());
        driver.executor.run(Lane::Start, Deadline::after(timeout), move || self.build())
    }

    /// Inside a scope, a builder with no options set uses the scope's driver.
    pub(crate) fn or_scoped(self) -> Builder {
        match scope::current() {
            Some(system) if self.is_default() => Builder::like(&system),
            _ => self,
        }
    }

    /// Starts the same driver as `system` has, in the same way.
    pub(crate) fn like(system: &System) -> Builder {
        let Session { origin, host_proc, .. } = &*system.session;
        Builder { library: Some(origin.clone()), path: None, host_proc: host_proc.clone() }
    }

    pub(crate) fn is_default(&self) -> bool {
        self.library.is_none() && self.path.is_none() && self.host_proc.is_none()
    }

    /// The one file to load, if the caller has named one and has given no library.
    pub(crate) fn named_path(&self) -> Option<PathBuf> {
        match self.library {
            Some(_) => None,
            None => self.path.clone().or_else(|| variable("CUDA_SYSTEM_NVML")),
        }
    }

    /// Starts a session that is shared with nobody.
    pub(crate) fn start(self) -> Result<System> {
        let driver = Driver::of(self.library.as_ref());
        // The environment describes the real machine, and not a mock.
        let is_real = self.library.as_ref().is_none_or(|library| library.host().is_none());
        let named = self.named_path();

        let library = match (self.library, named) {
            (Some(library), _) => start::start(library, &driver.host)?,
            (None, Some(path)) => start::only(&path, &driver.host)?,
            (None, None) => start::any_copy(&driver.host)?,
        };
        let host_proc =
            self.host_proc.or_else(|| variable("CUDA_SYSTEM_HOST_PROC").filter(|_| is_real));
        Ok(System { session: Arc::new(Session::new(library, driver, host_proc)) })
    }
}

/// The system of this thread's innermost scope. In a child that was forked inside the scope, and
/// after a reload, it is a new session on the same driver.
#[inline]
pub(crate) fn scoped_system() -> Option<Result<System>> {
    let system = scope::current()?;
    if system.session.library().is_ok() && !system.session.is_outdated() {
        return Some(Ok(system));
    }
    Some(Builder::like(&system).start().inspect(|fresh| drop(scope::replace(Some(fresh.clone())))))
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
