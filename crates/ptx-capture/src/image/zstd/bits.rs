//! Bit streams that are read from their end.

/// The little-endian word at `at`, with zeros past the end.
#[inline]
pub(super) fn word_at(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Gives zeros once it runs out, so callers check [`left`](Self::left) only at the end.
pub(super) struct Backward<'a> {
    bytes: &'a [u8],
    left: isize,
}

impl<'a> Backward<'a> {
    /// Starts below the highest set bit of the last byte.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let padding = 8 - bytes.last()?.checked_ilog2()? as usize;
        Some(Self { bytes, left: (bytes.len() * 8 - padding) as isize })
    }

    /// How many bits remain; negative if too many were read.
    pub fn left(&self) -> isize {
        self.left
    }

    /// The next `count` bits, at most 32.
    #[inline]
    pub fn peek(&self, count: u8) -> usize {
        let low = self.left - isize::from(count);
        let word = if low >= 0 {
            word_at(self.bytes, low as usize / 8) >> (low % 8)
        } else {
            word_at(self.bytes, 0) << (-low).min(32)
        };
        (word & ((1 << count) - 1)) as usize
    }

    #[inline]
    pub fn skip(&mut self, count: u8) {
        self.left -= isize::from(count);
    }

    #[inline]
    pub fn read(&mut self, count: u8) -> usize {
        let value = self.peek(count);
        self.skip(count);
        value
    }
}
