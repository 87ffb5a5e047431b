//! A block's literals, and their Huffman code.

use super::bits::{Backward, word_at};
use super::{MAX_BLOCK, fse, number, require, take};

const MAX_CODE_BITS: u32 = 12;

#[derive(Default)]
pub(super) struct Literals {
    bytes: Vec<u8>,
    /// A later block may use it again.
    code: Option<Huffman>,
}

impl Literals {
    pub fn read(&mut self, block: &mut &[u8]) -> Option<&[u8]> {
        let first = usize::from(*block.first()?);
        let (kind, format) = (first & 3, (first >> 2) & 3);
        self.bytes.clear();
        if kind < 2 {
            let size = (number(block, [1, 2, 1, 3][format])? >> (3 + (format & 1))) as usize;
            require(size <= MAX_BLOCK)?;
            match kind {
                0 => self.bytes.extend_from_slice(take(block, size)?),
                _ => self.bytes.resize(size, number(block, 1)? as u8),
            }
            return Some(&self.bytes);
        }

        let (header, width) = [(3, 10), (3, 10), (4, 14), (5, 18)][format];
        let sizes = number(block, header)? >> 4;
        let size = (sizes & ((1 << width) - 1)) as usize;
        let mut input = take(block, (sizes >> width) as usize)?;
        require(size <= MAX_BLOCK)?;
        if kind == 2 {
            self.code = Some(Huffman::new(weights(&mut input)?)?);
        }
        let code = self.code.as_ref()?;
        self.bytes.resize(size, 0);
        let mut out = &mut self.bytes[..];
        if format > 0 {
            for length in take(&mut input, 6)?.chunks(2) {
                let (quarter, rest) = out.split_at_mut_checked(size.div_ceil(4))?;
                code.decode(take(&mut input, word_at(length, 0) as usize)?, quarter)?;
                out = rest;
            }
        }
        code.decode(input, out)?;
        Some(&self.bytes)
    }
}

/// The weights of all symbols but the last.
fn weights(input: &mut &[u8]) -> Option<Vec<u8>> {
    let header = number(input, 1)? as usize;
    if header >= 128 {
        let count = header - 127;
        let pairs = take(input, count.div_ceil(2))?;
        return Some(pairs.iter().flat_map(|pair| [pair >> 4, pair & 15]).take(count).collect());
    }
    let mut input = take(input, header)?;
    let table = fse::Table::read(&mut input, 6, 256)?;
    let mut bits = Backward::new(input)?;
    // Two states take turns until the bits run out.
    let mut states = [table.first(&mut bits), table.first(&mut bits)];
    let mut weights = Vec::new();
    while weights.len() < 254 {
        weights.push(states[0].symbol);
        states = [states[1], table.after(states[0], &mut bits)];
        if bits.left() < 0 {
            weights.push(states[0].symbol);
            return Some(weights);
        }
    }
    None
}

struct Huffman {
    bits: u8,
    /// For each value of the next `bits` bits: the symbol, and the length of its code.
    table: Vec<(u8, u8)>,
}

impl Huffman {
    fn new(mut weights: Vec<u8>) -> Option<Self> {
        require(weights.iter().all(|&weight| u32::from(weight) <= MAX_CODE_BITS))?;
        let total: u32 = weights.iter().map(|weight| (1 << weight) >> 1).sum();
        let bits = total.checked_ilog2()? + 1;
        let rest = (1 << bits) - total;
        require(bits <= MAX_CODE_BITS && rest.is_power_of_two())?;
        weights.push(rest.ilog2() as u8 + 1);

        let bits = bits as u8;
        let mut table = Vec::with_capacity(1 << bits);
        for weight in 1..=bits {
            for (symbol, _) in weights.iter().enumerate().filter(|&(_, &w)| w == weight) {
                table.resize(table.len() + (1 << (weight - 1)), (symbol as u8, bits + 1 - weight));
            }
        }
        Some(Self { bits, table })
    }

    fn decode(&self, stream: &[u8], out: &mut [u8]) -> Option<()> {
        let mut bits = Backward::new(stream)?;
        for byte in out {
            let (symbol, length) = *self.table.get(bits.peek(self.bits))?;
            *byte = symbol;
            bits.skip(length);
        }
        require(bits.left() == 0)
    }
}
