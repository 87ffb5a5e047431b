//! The opt-in step from the driver's bytes to text.

use std::fmt;

/// How many bytes the dump shows before the bad one, and from it on.
const BEFORE: usize = 8;
const AFTER: usize = 24;

/// Decodes a string that the NVML function named `function` wrote.
///
/// ```
/// assert_eq!(nvml_raw::decode("nvmlSystemGetProcessName", "训练")?, "训练");
///
/// let error = nvml_raw::decode("nvmlSystemGetProcessName", *b"caf\xe9").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "nvmlSystemGetProcessName returned 4 bytes that are not UTF-8 at offset 3: 63 61 66 e9 |caf.|",
/// );
/// assert_eq!(error.as_bytes(), b"caf\xe9");
/// # Ok::<(), nvml_raw::DecodeError>(())
/// ```
///
/// # Errors
/// Exactly where [`String::from_utf8`] fails.
#[inline]
pub fn decode(function: &'static str, bytes: impl Into<Vec<u8>>) -> Result<String, DecodeError> {
    String::from_utf8(bytes.into()).map_err(|error| DecodeError {
        function,
        offset: error.utf8_error().valid_up_to(),
        bytes: error.into_bytes(),
    })
}

/// Splits bytes that start in WSL's pattern into the text that was scrambled, and the rest.
///
/// WSL's driver writes each two ASCII characters `a`, `b` as the five-byte UTF-8 form of
/// `a | b << 16`. Valid UTF-8 never starts like that, and gives `None`.
///
/// ```
/// let split = nvml_raw::split_wsl_pattern(b"\xf8\x9a\x80\x80\xaf/vim");
/// assert_eq!(split, Some(("/h".to_owned(), &b"/vim"[..])));
/// ```
pub fn split_wsl_pattern(mut bytes: &[u8]) -> Option<(String, &[u8])> {
    let mut text = String::new();
    while let Some(([0xf8, tail @ ..], rest)) = bytes.split_first_chunk::<5>() {
        let value = tail.iter().fold(0, |value, byte| value << 6 | u32::from(byte & 0x3f));
        let pair = [value & 0xffff, value >> 16];
        if tail.iter().any(|byte| byte & 0xc0 != 0x80)
            || pair.iter().any(|c| !(0x20..0x80).contains(c))
        {
            break;
        }
        text.extend(pair.map(|c| char::from(c as u8)));
        bytes = rest;
    }
    (!text.is_empty()).then_some((text, bytes))
}

/// A string that is not UTF-8. The message is bounded and printable; the error keeps every byte.
#[derive(Clone, PartialEq, Eq)]
pub struct DecodeError {
    function: &'static str,
    offset: usize,
    bytes: Vec<u8>,
}

impl DecodeError {
    /// The C function that wrote the string.
    pub fn function(&self) -> &'static str {
        self.function
    }

    /// Where the first bad byte is.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The whole string.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The whole string.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Whether the bad bytes are [WSL's pattern](split_wsl_pattern).
    pub fn is_wsl_pattern(&self) -> bool {
        split_wsl_pattern(&self.bytes[self.offset..]).is_some()
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DecodeError { function, offset, bytes } = self;
        let length = bytes.len();
        let are = if length == 1 { "byte that is" } else { "bytes that are" };
        write!(f, "{function} returned {length} {are} not UTF-8 at offset {offset}:")?;

        let (start, end) = (offset.saturating_sub(BEFORE), length.min(offset + AFTER));
        let shown = &bytes[start..end];
        f.write_str(if start > 0 { " …" } else { "" })?;
        shown.iter().try_for_each(|byte| write!(f, " {byte:02x}"))?;
        f.write_str(if end < length { " …" } else { "" })?;
        let ascii = |&byte: &u8| if (b' '..=b'~').contains(&byte) { char::from(byte) } else { '.' };
        write!(f, " |{}|", shown.iter().map(ascii).collect::<String>())?;

        if self.is_wsl_pattern() {
            f.write_str(
                "; this is WSL's known scrambling: for a process name, both list the processes and \
                 read the name in the C locale, or use the cuda-system crate",
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DecodeError({self})")
    }
}

impl std::error::Error for DecodeError {}
