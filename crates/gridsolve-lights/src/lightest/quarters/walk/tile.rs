//! Sifts 32 pairs at a time, with the held states across the vector lanes.

use fearless_simd::{prelude::*, u64x8};
use grid_core::row::bits;

use super::{Diagonal, Line, Scratch, Stretch};

/// States that lie across the lanes of four vectors, and that share a task.
const GROUP: usize = 32;
pub(super) const TILE: usize = 4 * GROUP;

impl Diagonal<'_> {
    #[inline(always)]
    pub(super) fn sift_tile<S: Simd>(&self, simd: S, stretch: &mut Stretch, scratch: &mut Scratch) {
        self.transpose(scratch);
        let (Scratch { states, tile, row, .. }, band) = (scratch, stretch.band);
        let groups = states.chunks(GROUP).zip(tile.chunks(self.sieve.words() + 1));
        let ranks = &stretch.task.streamed;
        for (weight, state) in stretch.streamed.states_from(ranks.start).take(ranks.len()) {
            self.encoders[1].encode(simd, state, row);
            for (states, group) in groups.clone() {
                if states[states.len() - 1].0 + weight < band.start
                    || states[0].0 + weight >= band.end
                {
                    continue;
                }
                let Some(allowed) = stretch.best.weight.checked_sub(weight + stretch.last) else {
                    break;
                };
                let sums = self.first_and_third(simd, group, row);
                let mut passing = 0;
                for (at, sum) in sums.iter().enumerate() {
                    passing |= sum.simd_le(allowed).to_bitmask() << (8 * at);
                }
                for lane in bits(passing) {
                    if band.contains(&(states[lane].0 + weight)) {
                        let known = sums[lane / 8][lane % 8] + weight;
                        self.confirm(simd, stretch, [states[lane].1, state], known);
                    }
                }
            }
        }
    }

    /// After a group's words come its states' weights, which keep unused lanes from passing.
    #[inline(always)]
    fn transpose(&self, Scratch { states, rows, tile, .. }: &mut Scratch) {
        let (words, lines) = (self.sieve.words(), self.sieve.lines());
        tile.resize(TILE / GROUP * (words + 1), Default::default());
        let mut rows = rows.chunks(lines);
        for (states, group) in states.chunks(GROUP).zip(tile.chunks_mut(words + 1)) {
            group[words] = [Line([u64::MAX / 2; 8]); 4];
            for (lane, (&(weight, _), row)) in states.iter().zip(&mut rows).enumerate() {
                for (word, column) in group[..words].iter_mut().enumerate() {
                    column[lane / 8 % 4].0[lane % 8] = row[word / 8].0[word % 8];
                }
                group[words][lane / 8 % 4].0[lane % 8] = weight;
            }
        }
    }

    /// What the first and the third quarter together weigh, for each state of a group:
    /// `weight[lane] + Σ over words of popcount(group[word][lane] ^ row[word]) << the word's power`.
    #[inline(always)]
    fn first_and_third<S: Simd>(
        &self,
        simd: S,
        group: &[[Line; 4]],
        row: &[Line],
    ) -> [u64x8<S>; 4] {
        let mut sums = [u64x8::splat(simd, 0); 4];
        for plane in &self.sieve.planes {
            for sum in &mut sums {
                *sum += *sum;
            }
            for (at, column) in plane.clone().zip(&group[plane.clone()]) {
                let word = row[at / 8].0[at % 8];
                for (sum, line) in sums.iter_mut().zip(column) {
                    *sum += (line.load(simd) ^ word).count_ones();
                }
            }
        }
        for (sum, weights) in sums.iter_mut().zip(&group[group.len() - 1]) {
            *sum += weights.load(simd);
        }
        sums
    }
}
