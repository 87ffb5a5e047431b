//! Bounded reads of an image, in memory or in a file.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// The driver is given most images with no size, and a damaged one lies about its own. Read
/// through this file, an address that is not mapped is an error instead of a crash.
const OWN_MEMORY: &str = "/proc/self/mem";

unsafe extern "C" {
    fn strnlen(text: *const c_char, limit: usize) -> usize;
}

pub struct Source {
    /// `None` to read memory directly.
    file: Option<File>,
    base: u64,
    size: Option<u64>,
    in_memory: bool,
}

impl Source {
    /// # Safety
    /// While the source lives, `address` must be an image that the driver could read: `size` bytes,
    /// or else text with a NUL, or a binary as long as its headers say.
    pub unsafe fn memory(address: usize, size: Option<u64>) -> Option<Self> {
        let file = File::open(OWN_MEMORY).ok();
        let mut source = Self { file, base: address as u64, size, in_memory: true };
        if source.file.is_some() && source.read(0, 1).is_none() {
            source.file = None; // Memory that a device has mapped cannot be read that way.
        }
        (address != 0).then_some(source)
    }

    pub fn file(name: &CStr) -> Option<Self> {
        #[cfg(unix)]
        let path =
            Path::new::<std::ffi::OsStr>(std::os::unix::ffi::OsStrExt::from_bytes(name.to_bytes()));
        #[cfg(not(unix))]
        let path = Path::new(name.to_str().ok()?);
        // Opening a pipe that the driver has drained would wait for ever.
        let size = path.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        Some(Self {
            file: Some(File::open(path).ok()?),
            base: 0,
            size: Some(size),
            in_memory: false,
        })
    }

    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The image that a pointer inside this one leads to.
    pub fn follow(&self, address: u64) -> Option<Self> {
        let file = self.file.as_ref().map(File::try_clone).transpose().ok()?;
        (self.in_memory && address != 0).then_some(Self {
            file,
            base: address,
            size: None,
            in_memory: true,
        })
    }

    /// Exactly `count` bytes.
    pub fn read(&self, at: u64, count: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(at, count, &mut bytes).map(|()| bytes)
    }

    /// Adds exactly `count` bytes to `out`.
    pub fn append(&self, at: u64, count: u64, out: &mut Vec<u8>) -> Option<()> {
        if at.checked_add(count)? > self.size.unwrap_or(u64::MAX) {
            return None;
        }
        let (start, length) = (self.base.checked_add(at)?, usize::try_from(count).ok()?);
        out.try_reserve(length).ok()?;
        if let Some(mut file) = self.file.as_ref() {
            file.seek(SeekFrom::Start(start)).ok()?;
            return (file.take(count).read_to_end(out).ok()? == length).then_some(());
        }
        // SAFETY: callers ask only for what the image's size, NUL or headers say is there, which
        // the caller of `memory` vouched for.
        out.extend_from_slice(unsafe { std::slice::from_raw_parts(start as *const u8, length) });
        Some(())
    }

    /// The bytes before the first NUL, the end of the image or `limit`, whichever comes first.
    pub fn text(&self, limit: usize) -> Option<Vec<u8>> {
        let limit = self.size.unwrap_or(u64::MAX).min(limit as u64);
        let Some(mut file) = self.file.as_ref() else {
            // SAFETY: the image has a NUL or is `size` long, and `strnlen` stops at either.
            let length = unsafe { strnlen(self.base as *const c_char, limit as usize) };
            return self.read(0, length as u64);
        };
        file.seek(SeekFrom::Start(self.base)).ok()?;
        let (mut file, mut text, mut chunk) = (file.take(limit), Vec::new(), vec![0; 64 << 10]);
        // A read that runs into unmapped memory is short, and the one after it fails.
        while let Ok(count @ 1..) = file.read(&mut chunk) {
            let length =
                CStr::from_bytes_until_nul(&chunk[..count]).map_or(count, CStr::count_bytes);
            text.try_reserve(length).ok()?;
            text.extend_from_slice(&chunk[..length]);
            if length < count {
                break;
            }
        }
        Some(text)
    }
}
