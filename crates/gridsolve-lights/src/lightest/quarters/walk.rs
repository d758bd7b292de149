//! Weighs the solutions that one diagonal's pairs of states fix.
//!
//! A pair's own weight is known, and the last quarter weighs at least its lightest state. So one
//! population count over the third quarter, 32 pairs at a time, dismisses all but a few in a thousand.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*, u64x8};
use grid_core::internal::{bits, lock};

use super::encoder::{Encoder, Line, Planes};
use super::list::List;
use super::{DIAGONALS, Quarters};
use crate::lightest::Effort;
use crate::lightest::basis::Basis;
use crate::lightest::terms::Choice;

/// States of the first quarter that lie across the lanes of four vectors, and that share a task.
const GROUP: usize = 32;
const TILE: usize = 4 * GROUP;
/// Words handled by one task, at most.
const TASK_WORK: usize = 1 << 24;
const WORK_WORTH_THREADS: f64 = 2e6;

pub(super) struct Diagonal<'a> {
    /// The two quarters walked, the one that sifts, and the last.
    order: [usize; 4],
    sieve: &'a Planes,
    weighers: &'a [Encoder; 4],
    /// For the two quarters and for the bits that they miss, the index that each bit stands for.
    lifts: [Vec<u64>; 3],
    encoders: [Encoder; 3],
}

/// Ranks in the first list and in the second, and a value for the missing bits.
type Task = (Range<usize>, Range<usize>, u64);

#[derive(Default)]
struct Scratch {
    /// By group, word and vector.
    tile: Vec<[Line; 4]>,
    states: Vec<(u64, u64)>,
    row: Vec<[u64; 8]>,
    extra: Vec<[u64; 8]>,
}

impl<'a> Diagonal<'a> {
    pub(super) fn new(
        all: &'a Quarters,
        side: usize,
        weighers: &'a [Encoder; 4],
        table_bytes: usize,
    ) -> Self {
        let ([first, second], [third, last]) = (DIAGONALS[side], DIAGONALS[1 - side]);
        let lifts: [Vec<u64>; 3] = Self::lifts(all, [first, second]).into();
        let sieve = &all.quarters[third].planes;
        let encoders = [0, 1, 2].map(|at| Encoder::new(sieve, &lifts[at], at == 2, table_bytes));
        Self { order: [first, second, third, last], sieve, weighers, lifts, encoders }
    }

    /// A bit of the second quarter that the first already decides stands for nothing.
    pub(super) fn lifts(
        all: &Quarters,
        [first, second]: [usize; 2],
    ) -> (Vec<u64>, Vec<u64>, Vec<u64>) {
        let mut basis = Basis::default();
        let units: Vec<u64> = (0..all.dimension).map(|bit| 1 << bit).collect();
        let numbers =
            [&all.quarters[first].members, &all.quarters[second].members, &units].map(|members| {
                let number = |&member: &u64| basis.add(member).then(|| basis.dimension() - 1);
                members.iter().map(number).collect::<Vec<_>>()
            });
        let lift = |number: Option<usize>| number.map_or(0, |number| basis.index_with(1 << number));
        let [first, second, mut missing]: [Vec<u64>; 3] =
            numbers.map(|n| n.into_iter().map(lift).collect());
        missing.retain(|&index| index != 0);
        (first, second, missing)
    }

    /// How many solutions each pair fixes.
    pub(super) fn repeats(&self) -> f64 {
        (1 << self.lifts[2].len()) as f64
    }

    /// Weighs every pair whose sum is in `band`. Returns false if stopped.
    pub(super) fn walk(
        &self,
        lists: &[List],
        band: Range<u64>,
        work: f64,
        best: &Mutex<Choice>,
        effort: Effort,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> bool {
        let (first, second) = (&lists[self.order[0]], &lists[self.order[1]]);
        let weight_at = |rank| first.states_from(rank).next().map_or(0, |(weight, _)| weight);
        let count = first.count_below(band.end - second.lightest());
        let stretch = (TASK_WORK / (TILE * 8 * self.sieve.lines())).max(1);
        let mut tasks: Vec<Task> = Vec::new();
        for start in (0..count).step_by(TILE) {
            let tile = start..count.min(start + TILE);
            let from = second.count_below(band.start.saturating_sub(weight_at(tile.end - 1)));
            let to = second.count_below(band.end - weight_at(start));
            for from in (from..to).step_by(stretch) {
                let choices = 0..1 << self.lifts[2].len();
                tasks.extend(
                    choices.map(|extra| (tile.clone(), from..to.min(from + stretch), extra)),
                );
            }
        }
        effort.run.tasks(
            tasks.len(),
            work > WORK_WORTH_THREADS,
            Scratch::default,
            |scratch, task| {
                dispatch!(effort.level, simd => {
                    self.fill_tile(simd, first, &tasks[task], scratch);
                    self.sift(simd, lists, &band, &tasks[task], scratch, best);
                });
                go_on()
            },
        )
    }

    #[inline(always)]
    fn fill_tile<S: Simd>(
        &self,
        simd: S,
        first: &List,
        (ranks, _, extra): &Task,
        scratch: &mut Scratch,
    ) {
        let words = self.sieve.words();
        scratch.states.clear();
        scratch.states.extend(first.states_from(ranks.start).take(ranks.len()));
        // After a group's words come its states' weights.
        scratch.tile.resize(TILE / GROUP * (words + 1), Default::default());
        scratch.row.resize(self.sieve.lines(), [0; 8]);
        scratch.extra.resize(self.sieve.lines(), [0; 8]);
        self.encoders[2].encode(simd, *extra, &mut scratch.extra);
        for (states, group) in scratch.states.chunks(GROUP).zip(scratch.tile.chunks_mut(words + 1))
        {
            group[words] = [Line([u64::MAX / 2; 8]); 4];
            for (lane, &(weight, state)) in states.iter().enumerate() {
                self.encoders[0].encode(simd, state, &mut scratch.row);
                let row = scratch.row.as_flattened().iter().zip(scratch.extra.as_flattened());
                for (column, (word, extra)) in group[..words].iter_mut().zip(row) {
                    column[lane / 8 % 4].0[lane % 8] = word ^ extra;
                }
                group[words][lane / 8 % 4].0[lane % 8] = weight;
            }
        }
    }

    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        lists: &[List],
        band: &Range<u64>,
        (_, ranks, extra): &Task,
        scratch: &mut Scratch,
        shared: &Mutex<Choice>,
    ) {
        let (words, mut best) = (self.sieve.words(), *lock(shared));
        let last = lists[self.order[3]].lightest();
        for (weight, state) in lists[self.order[1]].states_from(ranks.start).take(ranks.len()) {
            self.encoders[1].encode(simd, state, &mut scratch.row);
            for (states, group) in scratch.states.chunks(GROUP).zip(scratch.tile.chunks(words + 1))
            {
                if states[states.len() - 1].0 + weight < band.start
                    || states[0].0 + weight >= band.end
                {
                    continue;
                }
                let Some(allowed) = best.weight.checked_sub(weight + last) else { break };
                let sums = self.first_and_third(simd, group, scratch.row.as_flattened());
                let mut passing = 0;
                for (at, sum) in sums.iter().enumerate() {
                    passing |= sum.simd_le(allowed).to_bitmask() << (8 * at);
                }
                for lane in bits(passing) {
                    if band.contains(&(states[lane].0 + weight)) {
                        let index = self.index([states[lane].1, state, *extra]);
                        let known = sums[lane / 8][lane % 8] + weight;
                        best =
                            best.min(self.weigh(simd, index, known, best.weight).unwrap_or(best));
                    }
                }
            }
        }
        let mut shared = lock(shared);
        *shared = best.min(*shared);
    }

    /// What the first and the third quarter together weigh, for each state of a group.
    #[inline(always)]
    fn first_and_third<S: Simd>(&self, simd: S, group: &[[Line; 4]], row: &[u64]) -> [u64x8<S>; 4] {
        let mut sums = [u64x8::splat(simd, 0); 4];
        for plane in &self.sieve.planes {
            for sum in &mut sums {
                *sum += *sum;
            }
            for (column, &word) in group[plane.clone()].iter().zip(&row[plane.clone()]) {
                for (sum, line) in sums.iter_mut().zip(column) {
                    *sum += (u64x8::load_array_ref(simd, &line.0) ^ word).count_ones();
                }
            }
        }
        for (sum, weights) in sums.iter_mut().zip(&group[group.len() - 1]) {
            *sum += u64x8::load_array_ref(simd, &weights.0);
        }
        sums
    }

    #[inline(always)]
    fn index(&self, states: [u64; 3]) -> u64 {
        let mut index = 0;
        for (lifts, state) in self.lifts.iter().zip(states) {
            for (bit, lift) in lifts.iter().enumerate() {
                index ^= lift & (state >> bit & 1).wrapping_neg();
            }
        }
        index
    }

    /// The solution's weight, unless the `known` weight of three quarters puts it over `most`.
    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, index: u64, known: u64, most: u64) -> Option<Choice> {
        if known + self.weighers[self.order[3]].weigh(simd, index) > most {
            return None;
        }
        // Where the two states contradict each other, `known` is not this solution's.
        let mut weight = 0;
        for weigher in self.weighers {
            weight += weigher.weigh(simd, index);
        }
        Some(Choice { weight, index })
    }
}
