//! Locales, as Python or GTK would set them.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr::null_mut;

/// Runs `work` with this thread alone in `C.UTF-8`.
pub fn in_utf8<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the name is a C string, and there is no base locale.
    let utf8 = unsafe { libc::newlocale(libc::LC_ALL_MASK, c"C.UTF-8".as_ptr(), null_mut()) };
    assert!(!utf8.is_null(), "this machine has no C.UTF-8");
    // SAFETY: `utf8` is a locale.
    let before = unsafe { libc::uselocale(utf8) };
    let result = work();
    // SAFETY: `before` was this thread's locale.
    unsafe { libc::uselocale(before) };
    // SAFETY: `utf8` is no longer in use.
    unsafe { libc::freelocale(utf8) };
    result
}

/// Moves the whole process to `C.UTF-8`. Call it only in a fresh process, before starting threads.
pub fn set_process_to_utf8() {
    // SAFETY: no other thread is using the locale.
    assert!(!unsafe { libc::setlocale(libc::LC_ALL, c"C.UTF-8".as_ptr()) }.is_null());
}

/// Whether this thread's locale is a UTF-8 one.
pub fn is_utf8() -> bool {
    // SAFETY: the result is a C string, valid until this thread's locale changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
}
