//! Finite state entropy tables.

use super::bits::{Backward, word_at};
use super::{require, take};

/// One state: its symbol, and how to reach the next state.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub symbol: u8,
    bits: u8,
    base: u16,
}

pub(super) struct Table {
    log: u8,
    states: Vec<State>,
}

impl Table {
    /// A table that gives one symbol and reads no bits.
    pub fn constant(symbol: u8) -> Self {
        Self { log: 0, states: vec![State { symbol, bits: 0, base: 0 }] }
    }

    /// Reads a table's description.
    pub fn read(input: &mut &[u8], max_log: u8, symbols: usize) -> Option<Self> {
        let peek = |at: usize, count: u32| {
            (word_at(input, at / 8) >> (at % 8)) as i32 & ((1 << count) - 1)
        };
        let log = 5 + peek(0, 4) as u8;
        require(log <= max_log)?;
        let (mut at, mut left) = (4, 1_i32 << log);
        let mut shares = Vec::new();
        while left > 0 {
            // Values run from 0 to `left + 1`, and the smallest of them take one bit less.
            let width = (left + 1).ilog2() + 1;
            let short_values = (1 << width) - 1 - (left + 1);
            let (short, long) = (peek(at, width - 1), peek(at, width));
            let value =
                if short < short_values || long == short { short } else { long - short_values };
            at += width as usize - usize::from(short < short_values);
            left -= (value - 1).abs();
            shares.push((value - 1) as i16);
            let mut zeros = if value == 1 { 3 } else { 0 };
            while zeros == 3 && shares.len() <= symbols {
                zeros = peek(at, 2) as usize;
                at += 2;
                shares.resize(shares.len() + zeros, 0);
            }
            require(shares.len() <= symbols)?;
        }
        take(input, at.div_ceil(8))?;
        Some(Self::new(log, &shares))
    }

    /// `shares` are each symbol's number of states, and add up to `1 << log`. A share of -1 is one
    /// state, at the table's end.
    pub fn new(log: u8, shares: &[i16]) -> Self {
        let size = 1_usize << log;
        let mut states = vec![State::default(); size];
        let mut end = size;
        for (symbol, _) in shares.iter().enumerate().filter(|&(_, &share)| share < 0) {
            end -= 1;
            states[end].symbol = symbol as u8;
        }
        let step = (size >> 1) + (size >> 3) + 3;
        let places = (0..size).map(|n| n * step % size).filter(|&place| place < end);
        let owners = shares.iter().enumerate().flat_map(|(symbol, &n)| (0..n).map(move |_| symbol));
        for (place, symbol) in places.zip(owners) {
            states[place].symbol = symbol as u8;
        }
        let mut next: Vec<u16> = shares.iter().map(|share| share.unsigned_abs()).collect();
        for state in &mut states {
            let next = &mut next[usize::from(state.symbol)];
            state.bits = log - next.ilog2() as u8;
            state.base = (*next << state.bits) - size as u16;
            *next += 1;
        }
        Self { log, states }
    }

    pub fn first(&self, bits: &mut Backward<'_>) -> State {
        self.states[bits.read(self.log)]
    }

    #[inline]
    pub fn after(&self, state: State, bits: &mut Backward<'_>) -> State {
        self.states[usize::from(state.base) + bits.read(state.bits)]
    }
}
