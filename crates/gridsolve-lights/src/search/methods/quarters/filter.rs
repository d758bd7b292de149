//! Tells in one look-up that a state is not among a quarter's best: a Bloom filter, with all of a
//! state's bits in one word.
//!
//! ```text
//! tagged state   [ tag: 9 bits, which picks a mask | 0 … | the state, whose low bits pick the word ]
//! ```
//!
//! The tag is linear in the state, so the sum of two tagged states is tagged. Two further bits come
//! from a hash, which is only worked out for the few states whose mask passes.

use grid_core::row::bits;

const TAG_SHIFT: u32 = 55;
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
/// Then about one in a thousand other states passes.
const BITS_PER_STATE: usize = 32;
const REGION_WORDS: usize = 2048;

/// Three bits for each tag.
static MASKS: [u64; 1 << (64 - TAG_SHIFT)] = {
    let mut masks = [0; _];
    let mut tag = 0;
    while tag < masks.len() {
        let first = tag as u32 % 64;
        let round = tag as u32 / 64;
        masks[tag] = (1u64 | 2 << round | 1 << (31 - 2 * round)).rotate_left(first);
        tag += 1;
    }
    masks
};

pub(super) fn tagged(state: u64) -> u64 {
    let tag = |bit: usize| (bit as u64 + 1).pow(3).wrapping_mul(GOLDEN) >> TAG_SHIFT;
    state | bits(state).fold(0, |sum, bit| sum ^ tag(bit)) << TAG_SHIFT
}

#[inline(always)]
fn further_bits(state: u64) -> u64 {
    let hash = state.wrapping_mul(GOLDEN);
    1 << (hash >> 58) | 1 << (hash >> 52 & 63)
}

pub(super) struct Filter {
    /// Every state with at least this score passes.
    pub(super) floor: i64,
    /// A state's bits are cleared, so that one instruction tests them.
    words: Vec<u64>,
}

impl Filter {
    pub(super) fn bytes(states: usize) -> usize {
        (states * BITS_PER_STATE / 8).next_power_of_two().max(8)
    }

    pub(super) fn new(floor: i64, bytes: usize) -> Self {
        Self { floor, words: vec![!0; bytes / 8] }
    }

    pub(super) fn add(&mut self, state: u64) {
        let word = state as usize & (self.words.len() - 1);
        self.words[word] &= !(MASKS[(state >> TAG_SHIFT) as usize] | further_bits(state));
    }

    pub(super) fn size(&self) -> f64 {
        self.words.len() as f64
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
            MASKS[(state >> TAG_SHIFT) as usize] & word == 0 && further_bits(state) & word == 0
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
