//! A Zstandard decoder (RFC 8878) for data whose plain size is known.
//!
//! The `zstd` crate would need a C compiler for every target, and `libzstd-rs-sys` is a prerelease.
//! `ruzstd` 0.8.1 is the last that builds on Rust 1.85, and it does not bound what one block expands
//! to, so a crafted block of 64 KB takes 2 GB. `ruzstd` 0.9.1 has that bound and needs Rust 1.87:
//! it can replace this module once that is our oldest Rust.
//!
//! This one is safe code that writes only into the buffer it is given. Tests and a fuzzer compare
//! it with the C library. Fatbins use no dictionaries, and checksums are skipped.

mod bits;
mod fse;
mod literals;
mod sequences;

use literals::Literals;
use sequences::Sequences;

const MAGIC: u64 = 0xFD2F_B528;
const MAX_BLOCK: usize = 128 << 10;

/// Fills `out` from the frames at the start of `input`. `None` if they are damaged, or do not add
/// up to exactly its size.
pub(crate) fn decompress(mut input: &[u8], out: &mut [u8]) -> Option<()> {
    let mut done = 0;
    while done < out.len() {
        done += frame(&mut input, &mut out[done..])?;
    }
    Some(())
}

/// Decodes one frame into the start of `out`, and returns its size.
fn frame(input: &mut &[u8], out: &mut [u8]) -> Option<usize> {
    require(number(input, 4)? == MAGIC)?;
    let flags = number(input, 1)? as usize;
    let (single_segment, has_checksum) = (flags & 0x20 != 0, flags & 4 != 0);
    take(input, usize::from(!single_segment))?; // The window's size: all of `out` is our window.
    require(flags & 8 == 0 && number(input, [0, 1, 2, 4][flags & 3])? == 0)?;
    take(input, [usize::from(single_segment), 2, 4, 8][flags >> 6])?;

    let (mut literals, mut sequences) = (Literals::default(), Sequences::default());
    let mut done = 0;
    loop {
        let header = number(input, 3)? as usize;
        let size = header >> 3;
        require(size <= MAX_BLOCK)?;
        match (header >> 1) & 3 {
            0 => out.get_mut(done..done + size)?.copy_from_slice(take(input, size)?),
            1 => out.get_mut(done..done + size)?.fill(number(input, 1)? as u8),
            2 => {
                let mut block = take(input, size)?;
                let literals = literals.read(&mut block)?;
                done = sequences.run(block, literals, out, done)?;
            }
            _ => return None,
        }
        done += if header & 4 == 0 { size } else { 0 };
        if header & 1 != 0 {
            take(input, if has_checksum { 4 } else { 0 })?;
            return Some(done);
        }
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn take<'a>(input: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    let (taken, rest) = input.split_at_checked(count)?;
    *input = rest;
    Some(taken)
}

/// A little-endian number of up to eight bytes.
fn number(input: &mut &[u8], bytes: usize) -> Option<u64> {
    Some(bits::word_at(take(input, bytes)?, 0))
}

#[cfg(all(test, target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
mod tests;
