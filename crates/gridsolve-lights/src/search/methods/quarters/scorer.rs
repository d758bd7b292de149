//! Scores one state of a quarter. Its presses are a row of bits, so its weight is a population count.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use grid_core::row::xor;

use super::Quarter;
use crate::problem::terms::Term;

/// Eight words, which is the widest vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([u64; 8]);

/// Builds the row by looking up a few of the state's bits at a time.
pub(super) struct Scorer {
    total: i64,
    chunk_bits: usize,
    tables: Vec<Line>,
    /// A term has a bit for each binary digit of its value. A word's bits count for this power of two.
    powers: Vec<Line>,
}

impl Scorer {
    pub(super) fn new(quarter: &Quarter, most_bytes: usize) -> Self {
        let mut words: Vec<(Vec<Term>, u64)> = Vec::new();
        for power in 0..63 {
            let counts = |term: &Term| term.value.unsigned_abs() >> power & 1 == 1;
            let plane: Vec<Term> = quarter.terms.iter().copied().filter(counts).collect();
            words.extend(plane.chunks(64).map(|terms| (terms.to_vec(), power)));
        }
        let lines = words.len().div_ceil(8).max(1);
        let row = |word: &dyn Fn(&[Term], u64) -> u64| {
            let mut row = vec![Line::default(); lines];
            for (at, (terms, power)) in words.iter().enumerate() {
                row[at / 8].0[at % 8] = word(terms, *power);
            }
            row
        };
        let row_of = |test: &dyn Fn(&Term) -> bool| {
            row(&|terms, _| terms.iter().fold(0, |word, term| word << 1 | u64::from(test(term))))
        };

        let fits = |&bits: &usize| {
            (quarter.dimension.div_ceil(bits) * lines * 64) << bits <= most_bytes.min(1 << 20)
        };
        let chunk_bits = [8, 6, 4].into_iter().find(fits).unwrap_or(2);
        let mut tables = Vec::new();
        for chunk in 0..quarter.dimension.div_ceil(chunk_bits).max(1) {
            let start = tables.len();
            tables.extend(row_of(&|term| chunk == 0 && term.value < 0));
            for bit in chunk * chunk_bits..(chunk + 1) * chunk_bits {
                let row = row_of(&|term| term.signature >> bit & 1 == 1);
                let half = tables.len();
                tables.extend_from_within(start..);
                let lines = tables[half..].iter_mut().zip(row.iter().cycle());
                lines.for_each(|(to, from)| xor(&mut to.0, &from.0));
            }
        }
        Self { total: quarter.total, chunk_bits, tables, powers: row(&|_, power| power) }
    }

    /// A tag above the state is ignored.
    #[inline(always)]
    pub(super) fn score<S: Simd>(&self, simd: S, state: u64) -> i64 {
        let mut weights = u64x8::splat(simd, 0);
        let lines = self.powers.len();
        for (line, powers) in self.powers.iter().enumerate() {
            let mut presses = u64x8::splat(simd, 0);
            let mut state = state;
            let mut at = line;
            while at < self.tables.len() {
                let entry = state as usize & ((1 << self.chunk_bits) - 1);
                presses ^= u64x8::load_array_ref(simd, &self.tables[at + entry * lines].0);
                state >>= self.chunk_bits;
                at += lines << self.chunk_bits;
            }
            weights += presses.count_ones() << u64x8::load_array_ref(simd, &powers.0);
        }
        self.total - 2 * weights.reduce_sum() as i64
    }
}
