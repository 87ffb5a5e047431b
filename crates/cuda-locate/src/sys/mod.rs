//! The system's loader. Each platform's module has the same functions.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::path::PathBuf;
use std::ptr::NonNull;

#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static")))]
#[path = "linux/mod.rs"]
mod platform;

#[cfg(windows)]
#[path = "windows.rs"]
mod platform;

#[cfg(not(any(
    windows,
    all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static"))
)))]
#[path = "unsupported.rs"]
mod platform;

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static"))))]
mod plain;

pub(crate) use self::platform::*;

/// The loader's handle to a module that will never be unloaded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle(pub NonNull<c_void>);

// SAFETY: a handle belongs to the process, and the loader's functions may be called on any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

/// A module that was in the process a moment ago.
#[derive(Debug)]
pub(crate) struct Module {
    /// What the loader knows it by, which may be a relative path.
    pub name: PathBuf,
    pub path: PathBuf,
    /// Whether it is small enough that its file should be looked at.
    pub may_be_stub: bool,
}
