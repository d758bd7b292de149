//! A quarter's presses as a row of bits, so that its weight is a population count.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use crate::lightest::terms::Term;
use grid_core::row::{is_odd, xor};

/// Eight words, which is the widest vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub(super) [u64; 8]);

impl Line {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }
}

/// Gives each term a bit for every binary digit of its value.
pub(super) struct Planes {
    /// For each word, its terms and the power of two that they count for.
    words: Vec<(Vec<Term>, u32)>,
    /// The words of each plane, highest power first and down to 1.
    pub(super) planes: Vec<Range<usize>>,
}

impl Planes {
    pub(super) fn new(terms: &[Term]) -> Self {
        let all = terms.iter().fold(1, |all, term| all | term.value.unsigned_abs());
        let (mut words, mut planes) = (Vec::new(), Vec::new());
        for power in (0..=all.ilog2()).rev() {
            let counts = |term: &Term| term.value.unsigned_abs() >> power & 1 == 1;
            let (start, plane) =
                (words.len(), terms.iter().copied().filter(counts).collect::<Vec<_>>());
            words.extend(plane.chunks(64).map(|terms| (terms.to_vec(), power)));
            planes.push(start..words.len());
        }
        Self { words, planes }
    }

    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    pub(super) fn lines(&self) -> usize {
        self.words.len().div_ceil(8).max(1)
    }

    fn row(&self, word: impl Fn(&[Term], u32) -> u64) -> Vec<Line> {
        let mut row = vec![Line::default(); self.lines()];
        for (at, (terms, power)) in self.words.iter().enumerate() {
            row[at / 8].0[at % 8] = word(terms, *power);
        }
        row
    }

    fn bits(&self, test: impl Fn(&Term) -> bool) -> Vec<Line> {
        self.row(|terms, _| {
            terms.iter().rev().fold(0, |word, term| word << 1 | u64::from(test(term)))
        })
    }
}

/// Maps a state to its row by looking up a few of its bits at a time.
pub(super) struct Encoder {
    lines: usize,
    chunk_bits: usize,
    tables: Vec<Line>,
    powers: Vec<Line>,
}

impl Encoder {
    /// Bit `i` of a state stands for the index `indices[i]`. Of rows that are to be added together,
    /// exactly one must be `affine`, which includes the presses of index 0.
    pub(super) fn new(planes: &Planes, indices: &[u64], affine: bool, most_bytes: usize) -> Self {
        let lines = planes.lines();
        let fits = |&bits: &usize| {
            (indices.len().div_ceil(bits) * lines * 64) << bits <= most_bytes.min(1 << 20)
        };
        let chunk_bits = [8, 6, 4].into_iter().find(fits).unwrap_or(2);
        let mut tables = Vec::new();
        for chunk in 0..indices.len().div_ceil(chunk_bits).max(1) {
            let start = tables.len();
            tables.extend(planes.bits(|term| affine && chunk == 0 && term.value < 0));
            for bit in 0..chunk_bits {
                let index = indices.get(chunk * chunk_bits + bit).copied().unwrap_or(0);
                let (row, half) =
                    (planes.bits(|term| is_odd(term.signature & index)), tables.len());
                tables.extend_from_within(start..);
                tables[half..]
                    .iter_mut()
                    .zip(row.iter().cycle())
                    .for_each(|(to, from)| xor(&mut to.0, &from.0));
            }
        }
        Self { lines, chunk_bits, tables, powers: planes.row(|_, power| power.into()) }
    }

    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, mut state: u64, line: usize) -> u64x8<S> {
        let mut sum = u64x8::splat(simd, 0);
        let mut at = line;
        while at < self.tables.len() {
            let entry = state as usize & ((1 << self.chunk_bits) - 1);
            sum ^= self.tables[at + entry * self.lines].load(simd);
            state >>= self.chunk_bits;
            at += self.lines << self.chunk_bits;
        }
        sum
    }

    #[inline(always)]
    pub(super) fn encode<S: Simd>(&self, simd: S, state: u64, row: &mut [Line]) {
        for (line, words) in row.iter_mut().enumerate() {
            self.line(simd, state, line).store_array(&mut words.0);
        }
    }

    #[inline(always)]
    pub(super) fn weigh<S: Simd>(&self, simd: S, state: u64) -> u64 {
        let mut sum = u64x8::splat(simd, 0);
        for (line, powers) in self.powers.iter().enumerate() {
            sum += self.line(simd, state, line).count_ones() << powers.load(simd);
        }
        sum.reduce_sum()
    }

    /// The weight of the sum of two rows.
    #[inline(always)]
    pub(super) fn weigh_sum<S: Simd>(&self, simd: S, first: &[Line], second: &[Line]) -> u64 {
        let mut sum = u64x8::splat(simd, 0);
        for ((first, second), powers) in first.iter().zip(second).zip(&self.powers) {
            sum += (first.load(simd) ^ second.load(simd)).count_ones() << powers.load(simd);
        }
        sum.reduce_sum()
    }
}
