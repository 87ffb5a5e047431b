//! A block's sequences: each copies some literals, then some earlier output.

use super::bits::Backward;
use super::fse::Table;
use super::{number, require, take};

/// For each code of a literal length, how many more bits follow.
const LITERAL_BITS: [u8; 36] =
    extra_bits(&[1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const MATCH_BITS: [u8; 53] =
    extra_bits(&[1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const LITERAL_BASES: [usize; 36] = bases(0, LITERAL_BITS);
const MATCH_BASES: [usize; 53] = bases(3, MATCH_BITS);

/// One of a sequence's three numbers, and its predefined table as runs of `(share, how many)`.
struct Field {
    symbols: usize,
    max_log: u8,
    default_log: u8,
    default_shares: &'static [(i16, usize)],
}

/// Literal length, offset and match length.
const FIELDS: [Field; 3] = [
    Field {
        symbols: 36,
        max_log: 9,
        default_log: 6,
        default_shares: &[(4, 1), (3, 1), (2, 11), (1, 3), (2, 9), (3, 1), (2, 1), (1, 5), (-1, 4)],
    },
    Field {
        symbols: 32,
        max_log: 8,
        default_log: 5,
        default_shares: &[(1, 6), (2, 3), (1, 15), (-1, 5)],
    },
    Field {
        symbols: 53,
        max_log: 9,
        default_log: 6,
        default_shares: &[(1, 1), (4, 1), (3, 1), (2, 6), (1, 37), (-1, 7)],
    },
];

/// What one block hands to the next.
pub(super) struct Sequences {
    tables: [Option<Table>; 3],
    recent_offsets: [usize; 3],
}

impl Default for Sequences {
    fn default() -> Self {
        Self { tables: [None, None, None], recent_offsets: [1, 4, 8] }
    }
}

impl Sequences {
    /// Writes a block's output from `at` on, and returns where it ends.
    pub fn run(
        &mut self,
        mut input: &[u8],
        mut literals: &[u8],
        out: &mut [u8],
        mut at: usize,
    ) -> Option<usize> {
        let count = match number(&mut input, 1)? {
            first @ ..128 => first,
            255 => number(&mut input, 2)? + 0x7F00,
            first => ((first - 128) << 8) + number(&mut input, 1)?,
        };
        if count > 0 {
            self.read_tables(&mut input)?;
            let [Some(lengths), Some(offsets), Some(matches)] = &self.tables else { return None };
            let bits = &mut Backward::new(input)?;
            let mut states = (lengths.first(bits), offsets.first(bits), matches.first(bits));
            for left in (0..count).rev() {
                let offset = (1 << states.1.symbol) + bits.read(states.1.symbol);
                let code = usize::from(states.2.symbol);
                let matched = MATCH_BASES[code] + bits.read(MATCH_BITS[code]);
                let code = usize::from(states.0.symbol);
                let fresh = LITERAL_BASES[code] + bits.read(LITERAL_BITS[code]);
                if left > 0 {
                    states.0 = lengths.after(states.0, bits);
                    states.2 = matches.after(states.2, bits);
                    states.1 = offsets.after(states.1, bits);
                }
                at = copy_literals(&mut literals, fresh, out, at)?;
                at =
                    copy_match(resolve(&mut self.recent_offsets, offset, fresh), matched, out, at)?;
            }
            require(bits.left() == 0)?;
        }
        let rest = literals.len();
        copy_literals(&mut literals, rest, out, at)
    }

    fn read_tables(&mut self, input: &mut &[u8]) -> Option<()> {
        let modes = number(input, 1)?;
        for ((table, field), shift) in self.tables.iter_mut().zip(&FIELDS).zip([6, 4, 2]) {
            *table = Some(match (modes >> shift) & 3 {
                0 => {
                    let runs = field.default_shares.iter();
                    let shares = runs.flat_map(|&(share, count)| std::iter::repeat_n(share, count));
                    Table::new(field.default_log, &shares.collect::<Vec<_>>())
                }
                1 => Table::constant(number(input, 1).filter(|&s| s < field.symbols as u64)? as u8),
                2 => Table::read(input, field.max_log, field.symbols)?,
                _ => continue,
            });
        }
        Some(())
    }
}

/// Turns an offset's value into a distance. Values up to 3 name recent distances.
#[inline]
fn resolve(recent: &mut [usize; 3], value: usize, literals: usize) -> usize {
    let [a, b, c] = *recent;
    *recent = match value + usize::from(literals == 0) {
        _ if value > 3 => [value - 3, a, b],
        1 => [a, b, c],
        2 => [b, a, c],
        3 => [c, a, b],
        _ => [a.saturating_sub(1), a, b],
    };
    recent[0]
}

/// A copy of this fixed size is much faster than a shorter one. Later output overwrites the excess.
const STRIDE: usize = 32;

#[inline]
fn copy_literals(literals: &mut &[u8], count: usize, out: &mut [u8], at: usize) -> Option<usize> {
    match (literals.first_chunk::<STRIDE>(), out.get_mut(at..)?.first_chunk_mut()) {
        (Some(from), Some(to)) if count <= STRIDE => *to = *from,
        _ => out.get_mut(at..at + count)?.copy_from_slice(literals.get(..count)?),
    }
    take(literals, count)?;
    Some(at + count)
}

#[inline]
fn copy_match(distance: usize, count: usize, out: &mut [u8], mut at: usize) -> Option<usize> {
    let (from, end) = (at.checked_sub(distance)?, at + count);
    require(distance > 0 && end <= out.len())?;
    if count <= STRIDE.min(distance) && at + STRIDE <= out.len() {
        out.copy_within(from..from + STRIDE, at);
        return Some(end);
    }
    // A match that overlaps itself repeats a pattern, of which each copy doubles the supply.
    while at < end {
        let step = (at - from).min(end - at);
        out.copy_within(from..from + step, at);
        at += step;
    }
    Some(end)
}

/// `last`, after as many zeros as fill the array.
const fn extra_bits<const N: usize>(last: &[u8]) -> [u8; N] {
    let (mut bits, mut n) = ([0; N], 0);
    while n < last.len() {
        bits[N - last.len() + n] = last[n];
        n += 1;
    }
    bits
}

/// Each code's range starts where the one before ends.
const fn bases<const N: usize>(first: usize, bits: [u8; N]) -> [usize; N] {
    let (mut bases, mut n) = ([first; N], 1);
    while n < N {
        bases[n] = bases[n - 1] + (1 << bits[n - 1]);
        n += 1;
    }
    bases
}
