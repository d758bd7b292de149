//! Gaussian elimination over GF(2), one equation at a time, on rows that keep only their span.

use grid_core::row::{bit, bits, dot, flip, xor};

/// Words of bits, with those before `start` and after the end being 0.
#[derive(Clone, Default)]
pub(crate) struct Span {
    start: usize,
    words: Vec<u64>,
}

impl Span {
    pub(crate) fn of(words: &[u64]) -> Self {
        Self::at(0, words)
    }

    fn at(start: usize, words: &[u64]) -> Self {
        let mut span = Self::default();
        span.append(start, words);
        span
    }

    /// Sets the words from `at` on, which must lie past all that were set before.
    #[inline]
    pub(crate) fn append(&mut self, at: usize, words: &[u64]) {
        let Some(last) = words.iter().rposition(|&word| word != 0) else { return };
        let first = words.iter().position(|&word| word != 0).unwrap_or(last);
        if self.words.is_empty() {
            self.start = at + first;
        }
        self.words.resize(at + first - self.start, 0);
        self.words.extend_from_slice(&words[first..=last]);
    }

    #[inline(always)]
    pub(crate) fn dot(&self, words: &[u64]) -> bool {
        dot(&self.words, &words[self.start..])
    }

    /// The bits that are set both here and in `words`.
    pub(crate) fn shared<'a>(&'a self, words: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        let pairs = (self.start..).zip(&self.words);
        pairs.flat_map(|(at, own)| bits(own & words[at]).map(move |bit| 64 * at + bit))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + 8 * self.words.len()
    }

    #[inline(always)]
    pub(crate) fn add_to(&self, words: &mut [u64]) {
        xor(&mut words[self.start..], &self.words);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Added {
    Independent,
    Redundant,
    Contradictory,
}

/// Independent equations, each filed under its highest unknown.
pub(crate) struct Echelon {
    rows: Vec<Option<(Span, bool)>>,
    rank: usize,
    /// For each word, the highest unknown whose equation spans it.
    reach: Vec<usize>,
    /// All 0 between calls.
    scratch: Vec<u64>,
}

impl Echelon {
    pub(crate) fn new(unknowns: usize) -> Self {
        let words = unknowns.div_ceil(64);
        Self { rows: vec![None; unknowns], rank: 0, reach: vec![0; words], scratch: vec![0; words] }
    }

    pub(crate) fn nullity(&self) -> usize {
        self.rows.len() - self.rank
    }

    /// The unknowns that the equations leave open.
    pub(crate) fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&unknown| self.rows[unknown].is_none())
    }

    /// Adds the equation `row · x = value`.
    #[inline(always)]
    pub(crate) fn add(&mut self, row: &Span, mut value: bool) -> Added {
        row.add_to(&mut self.scratch);
        let mut start = row.start;
        let mut end = row.start + row.words.len();
        while end > start {
            let Some(top) = self.scratch[end - 1].checked_ilog2() else {
                end -= 1;
                continue;
            };
            let highest = 64 * (end - 1) + top as usize;
            match &mut self.rows[highest] {
                Some((earlier, earlier_value)) => {
                    earlier.add_to(&mut self.scratch);
                    value ^= *earlier_value;
                    start = start.min(earlier.start);
                }
                slot => {
                    let reduced = Span::at(start, &self.scratch[start..end]);
                    self.scratch[start..end].fill(0);
                    self.reach[reduced.start..end].iter_mut().for_each(|at| *at = highest.max(*at));
                    *slot = Some((reduced, value));
                    self.rank += 1;
                    return Added::Independent;
                }
            }
        }
        if value { Added::Contradictory } else { Added::Redundant }
    }

    /// A homogeneous solution `x` with `row · x = 1`, if there is one.
    #[inline(always)]
    pub(crate) fn null_vector_meeting(&self, row: &Span) -> Option<Vec<u64>> {
        let mut words = vec![0; self.scratch.len()];
        row.add_to(&mut words);
        // The equations are 0 on every such x, so they may be taken out of `row`.
        let free = (0..self.rows.len()).rev().find(|&unknown| {
            bit(&words, unknown)
                && self.rows[unknown].as_ref().map(|(row, _)| row.add_to(&mut words)).is_none()
        })?;
        words.fill(0);
        self.null_vector(free).add_to(&mut words);
        Some(words)
    }

    /// The solution whose free unknowns are all 0.
    #[inline(always)]
    pub(crate) fn solution(&self) -> Vec<u64> {
        let mut values = vec![0; self.scratch.len()];
        for (unknown, row) in self.rows.iter().enumerate() {
            if row.as_ref().is_some_and(|(row, value)| row.dot(&values) != *value) {
                flip(&mut values, unknown);
            }
        }
        values
    }

    /// The homogeneous solution whose only set free unknown is `free`. Most are local, and then
    /// only a few words of a few rows are read.
    #[inline(always)]
    pub(crate) fn null_vector(&self, free: usize) -> Span {
        let mut values = vec![0; self.scratch.len()];
        flip(&mut values, free);
        let start = free / 64;
        let mut end = free / 64 + 1;
        let mut last = self.reach[free / 64];
        for (unknown, row) in self.rows.iter().enumerate().skip(free) {
            if unknown > last {
                break;
            }
            let Some((row, _)) = row.as_ref().filter(|(row, _)| row.start < end) else { continue };
            let from = start.max(row.start);
            if dot(&row.words[from - row.start..], &values[from..end]) {
                flip(&mut values, unknown);
                end = unknown / 64 + 1;
                last = last.max(self.reach[unknown / 64]);
            }
        }
        Span::at(start, &values[start..end])
    }
}
