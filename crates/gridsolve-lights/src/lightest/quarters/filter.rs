//! Tells in one look-up that a state is not among a quarter's best: a Bloom filter, with all of a
//! state's bits in one word.
//!
//! ```text
//! tagged state   [ first bit: 6 | second bit: 6 | 0 … | the state, whose low bits pick the word ]
//! ```
//!
//! The tag is linear in the state, so the sum of two tagged states is tagged. Two further bits come
//! from a hash, which is only worked out for the few states that pass the first two.

use grid_core::row::bits;

const TAG_SHIFT: u32 = 52;
/// Then about one in a thousand other states passes.
const BITS_PER_STATE: usize = 32;
const REGION_WORDS: usize = 2048;

pub(super) fn tagged(state: u64) -> u64 {
    let tag = |bit: usize| (bit as u64 + 1).pow(3).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> TAG_SHIFT;
    state | bits(state).fold(0, |sum, bit| sum ^ tag(bit)) << TAG_SHIFT
}

#[inline(always)]
fn further_bits(state: u64) -> u64 {
    let hash = state.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    1 << (hash >> 58) | 1 << (hash >> TAG_SHIFT & 63)
}

pub(super) struct Filter {
    /// Every state with at least this score passes.
    pub(super) floor: i64,
    words: Vec<u64>,
}

impl Filter {
    pub(super) fn bytes(states: usize) -> usize {
        (states * BITS_PER_STATE / 8).next_power_of_two().max(8)
    }

    pub(super) fn new(floor: i64, bytes: usize) -> Self {
        Self { floor, words: vec![0; bytes / 8] }
    }

    pub(super) fn add(&mut self, state: u64) {
        let word = state as usize & (self.words.len() - 1);
        self.words[word] |=
            1 << (state >> 58) | 1 << (state >> TAG_SHIFT & 63) | further_bits(state);
    }

    /// How many bits number its regions, each of which fits the first-level cache.
    pub(super) fn region_bits(&self) -> u32 {
        (self.words.len() / REGION_WORDS).max(1).ilog2()
    }

    /// Which of 2^`bits` equal parts of the filter a state falls in. That is linear in the state.
    pub(super) fn region(&self, state: u64, bits: u32) -> u64 {
        (state & (self.words.len() as u64 - 1)) >> (self.words.len().ilog2() - bits)
    }

    /// How many of `states`, each with `added` added, are refused before one passes.
    #[inline(always)]
    pub(super) fn refused(&self, states: &[u64], added: u64) -> usize {
        let mask = self.words.len() - 1;
        let words = &self.words[..=mask];
        let passes = |state: u64| {
            let word = words[state as usize & mask];
            word >> (state >> 58) & word >> (state >> TAG_SHIFT & 63) & 1 == 1
                && further_bits(state) & !word == 0
        };
        let mut at = 0;
        for four in states.as_chunks::<4>().0 {
            if four.iter().any(|state| passes(state ^ added)) {
                break;
            }
            at += 4;
        }
        at + states[at..].iter().take_while(|&state| !passes(state ^ added)).count()
    }
}
