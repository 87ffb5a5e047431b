//! The code that runs inside the captured program: it copies what the driver is given.
//!
//! This folder is both a module of the crate and, through `build.rs`, a library of its own. So it
//! uses only `std`, names its neighbours by `super::`, and leaves all parsing of PTX to the crate.

mod calls;
pub mod cupti;
pub mod event;
pub mod fatbin;
#[cfg(any(injected, all(test, target_os = "linux")))]
mod inject;
mod snapshot;
mod source;
pub mod spool;
pub mod tracker;

pub const ELF_MAGIC: &[u8] = b"\x7fELF";
/// How the names start of a cubin's sections that hold its PTX.
pub const LINE_INFO_SECTION: &str = ".nv_debug_ptx_txt";

/// Whether this is the header of an ELF file for the machine `EM_CUDA`.
pub fn is_cubin(header: &[u8]) -> bool {
    header.starts_with(ELF_MAGIC) && fatbin::field(header, 18, 2) == Some(190)
}

pub fn is_archive(header: &[u8]) -> bool {
    header.starts_with(b"!<arch>\n")
}

/// Locks a mutex, whether or not a thread has panicked with it.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
