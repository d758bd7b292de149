//! One information set's solutions with a given number of presses on it.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use grid_core::row::{bit, flip, xor};

use super::sample::Columns;
use crate::halt::{Halt, Poll};

/// A row for each cell of the set: the quiet pattern that presses that cell alone of the set. Then
/// the solution that presses none. A row is the sieve's cells, the set's, and its sum of patterns.
pub(super) struct Systematic {
    rows: Vec<Vec<u64>>,
    sieve_words: usize,
    sum_start: usize,
}

impl Systematic {
    #[inline(always)]
    pub(super) fn new(set: &Columns, sieve: &Columns, poll: Poll) -> Result<Self, Halt> {
        let dimension = set.len() - 1;
        let sieve_words = sieve[0].len().next_multiple_of(8);
        let sum_start = sieve_words + set[0].len();
        let row = |(pattern, (set, sieve)): (usize, (&Vec<u64>, &Vec<u64>))| {
            let mut row = vec![0; sum_start + set.len()];
            xor(&mut row, sieve);
            xor(&mut row[sieve_words..], set);
            if pattern < dimension {
                flip(&mut row[sum_start..], pattern);
            }
            row
        };
        let mut rows: Vec<Vec<u64>> = set.iter().zip(sieve).enumerate().map(row).collect();
        for cell in 0..dimension {
            let presses = |row: &[u64]| bit(&row[sieve_words..], cell);
            let found =
                (cell..dimension).find(|&at| presses(&rows[at])).expect("the set is independent");
            rows.swap(cell, found);
            let pivot = std::mem::take(&mut rows[cell]);
            for row in &mut rows {
                if !row.is_empty() && presses(row) {
                    xor(row, &pivot);
                }
            }
            rows[cell] = pivot;
            poll()?;
        }
        Ok(Self { rows, sieve_words, sum_start })
    }

    /// Offers each solution that presses exactly `presses` of the set, and at most `allowed` of the
    /// sieve.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &self,
        simd: S,
        presses: usize,
        allowed: &dyn Fn() -> u64,
        offer: &dyn Fn(&[u64]) -> Result<(), Halt>,
        poll: Poll,
    ) -> Result<(), Halt> {
        let (solution, cells) = self.rows.split_last().expect("the solution's row is there");
        // All but the last press, in increasing order, and the solution with those.
        let mut chosen: Vec<usize> = (0..presses - 1).collect();
        let mut partial = solution.clone();
        chosen.iter().for_each(|&cell| xor(&mut partial, &cells[cell]));
        for turn in 0u64.. {
            let allowed = allowed();
            for last in &cells[chosen.last().map_or(0, |cell| cell + 1)..] {
                if self.weigh(simd, &partial, last) <= allowed {
                    let mut sum = partial[self.sum_start..].to_vec();
                    xor(&mut sum, &last[self.sum_start..]);
                    offer(&sum)?;
                }
            }
            if turn % 16 == 0 {
                poll()?;
            }
            let has_room = |&at: &usize| chosen[at] + (presses - at) < cells.len();
            let Some(moving) = (0..chosen.len()).rev().find(has_room) else { break };
            for at in moving..chosen.len() {
                xor(&mut partial, &cells[chosen[at]]);
                chosen[at] = if at == moving { chosen[at] } else { chosen[at - 1] } + 1;
                xor(&mut partial, &cells[chosen[at]]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, a: &[u64], b: &[u64]) -> u64 {
        let a = a[..self.sieve_words].as_chunks().0;
        let b = b[..self.sieve_words].as_chunks().0;
        let mut sum = u64x8::splat(simd, 0);
        for (a, b) in a.iter().zip(b) {
            sum += (u64x8::load_array_ref(simd, a) ^ u64x8::load_array_ref(simd, b)).count_ones();
        }
        sum.reduce_sum()
    }
}
