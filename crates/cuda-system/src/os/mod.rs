//! The thin layer over the operating system, and this crate's `unsafe` code for it.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(unix))]
mod other;
#[cfg(unix)]
mod unix;

#[cfg(target_os = "linux")]
pub(crate) use linux::*;
#[cfg(not(unix))]
pub(crate) use other::*;
#[cfg(unix)]
pub(crate) use unix::*;

/// Converts text from a Windows code page, if it is valid there.
#[cfg(windows)]
pub(crate) fn from_code_page(code_page: u32, bytes: &[u8]) -> Option<String> {
    use windows_sys::Win32::Globalization::{MB_ERR_INVALID_CHARS, MultiByteToWideChar};

    let length = i32::try_from(bytes.len()).ok()?;
    // No code page makes more than one UTF-16 unit of a byte.
    let mut wide = vec![0; bytes.len()];
    // SAFETY: both buffers hold `length` elements.
    let written = unsafe {
        MultiByteToWideChar(
            code_page,
            MB_ERR_INVALID_CHARS,
            bytes.as_ptr(),
            length,
            wide.as_mut_ptr(),
            length,
        )
    };
    let written = usize::try_from(written).ok().filter(|&written| written > 0)?;
    String::from_utf16(wide.get(..written)?).ok()
}

#[cfg(not(windows))]
pub(crate) fn from_code_page(_: u32, _: &[u8]) -> Option<String> {
    None
}
