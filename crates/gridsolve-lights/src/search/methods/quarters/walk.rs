//! Tries every pair of states from two buckets.
//!
//! With scores a ≥ b, the other two quarters must make up what is missing to the best solution. So
//! the better of them scores half of that, and each scores all of it but b. Each of their states is a
//! sum of two words, so a look-up in a filter of such states dismisses all but a few pairs in a
//! thousand. Pairs are taken in the order of the filter's regions, so that the look-ups stay in the
//! cache.

use fearless_simd::prelude::*;

use super::Quarters;
use super::filter::Filter;
use super::linear::sum;
use super::list::{Bucket, List};
use super::pairing::Pairing;
use super::scorer::Scorer;
use crate::halt::{Halt, Poll};
use crate::problem::terms::Choice;

/// A task takes up to this many states of each bucket.
const TASK_STATES: usize = 1 << 14;
/// The nanoseconds of one task, at most.
const TASK_WORK: f64 = 2e8;
/// A region of a filter is worth its own pass while a state has this many partners for each.
const PARTNERS_PER_REGION: f64 = 64.0;
/// One pass is quicker than two until its filter is this many times the size of theirs.
const SIZE_WORTH_A_PASS: f64 = 8.0;
const WORK_PER_SCORE: usize = 100;
const WORK_PER_POLL: usize = 1 << 22;

/// The solutions whose best score is on the first bucket, and whose next best is on the second.
#[derive(Clone, Copy)]
pub(super) struct BucketPair<'a> {
    pub(super) pairing: &'a Pairing<'a>,
    pub(super) buckets: [&'a Bucket; 2],
}

/// Some of the states from each bucket.
pub(super) struct Task<'a> {
    of: BucketPair<'a>,
    states: [&'a [u64]; 2],
}

impl<'a> BucketPair<'a> {
    /// None of them scores more.
    pub(super) fn ceiling(&self) -> i64 {
        self.buckets[0].score + 3 * self.buckets[1].score
    }

    pub(super) fn work(&self) -> f64 {
        let [first, second] = self.buckets.map(|bucket| bucket.states.len() as f64);
        first * second * self.pairing.work_per_pair
    }

    pub(super) fn tasks(self) -> impl Iterator<Item = Task<'a>> {
        let length = TASK_WORK / TASK_STATES as f64 / self.pairing.work_per_pair;
        self.buckets[0].states.chunks(TASK_STATES).flat_map(move |firsts| {
            let seconds = self.buckets[1].states.chunks((length as usize).clamp(1, TASK_STATES));
            seconds.map(move |seconds| Task { of: self, states: [firsts, seconds] })
        })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    /// The pairing's key, and below it a region of the filter.
    key: u64,
    state: u64,
    /// The state's part of the other two.
    parts: [u64; 2],
}

/// A task's states, by key.
#[derive(Default)]
pub(super) struct Scratch {
    entries: [Vec<Entry>; 2],
    /// The part that is looked up, of each of the first entries.
    parts: Vec<u64>,
}

impl Scratch {
    /// Readies the states for the filter of the `other` state, and returns the number of regions.
    fn lay_out(&mut self, task: &Task, other: usize, filter: Option<&Filter>) -> u64 {
        let pairing = task.of.pairing;
        let partners = task.states[0].len() as f64 * pairing.share_of_partners;
        let worthwhile = (partners / PARTNERS_PER_REGION).max(1.0).log2() as u32;
        let bits = filter.map_or(0, Filter::region_bits).min(worthwhile);
        for ((entries, states), map) in self.entries.iter_mut().zip(task.states).zip(&pairing.maps)
        {
            entries.clear();
            entries.extend(states.iter().map(|&state| {
                let [third, fourth, key] = map.map(state);
                let region = filter.map_or(0, |filter| filter.region([third, fourth][other], bits));
                Entry { key: key << bits | region, state, parts: [third, fourth] }
            }));
        }
        let sorted = if bits > 0 { 2 } else { 1 };
        self.entries[..sorted]
            .iter_mut()
            .for_each(|all| all.sort_unstable_by_key(|entry| entry.key));
        self.parts.clear();
        self.parts.extend(self.entries[0].iter().map(|entry| entry.parts[other]));
        1 << bits
    }

    /// The first entries with this key, and their parts.
    #[inline(always)]
    fn partners(&self, key: u64) -> (&[Entry], &[u64]) {
        let start = self.entries[0].partition_point(|entry| entry.key < key);
        let count = self.entries[0][start..].partition_point(|entry| entry.key == key);
        (&self.entries[0][start..][..count], &self.parts[start..][..count])
    }
}

pub(super) struct Walk<'a> {
    pub(super) all: &'a Quarters,
    pub(super) lists: &'a [List],
    pub(super) scorers: &'a [Scorer],
    pub(super) task: &'a Task<'a>,
    pub(super) poll: Poll<'a>,
    /// Since the last poll, in look-ups.
    pub(super) work: usize,
    pub(super) best: Choice,
}

impl<'a> Walk<'a> {
    /// Which of the other two states each pass looks up, and where. With no filter, it scores each.
    fn passes(&self) -> Vec<(usize, Option<&'a Filter>)> {
        let BucketPair { pairing, buckets } = self.task.of;
        let missing = self.all.score(self.best) - buckets[0].score - buckets[1].score;
        let filters = |score| [0, 1].map(|at| (at, self.lists[pairing.others[at]].filter(score)));
        let size =
            |(_, filter): (usize, Option<&Filter>)| filter.map_or(f64::INFINITY, Filter::size);
        let [third, fourth] = filters(missing - buckets[1].score);
        let single = if size(third) <= size(fourth) { third } else { fourth };
        let both = filters((missing + 1).div_euclid(2));
        let is_quicker = size(single) <= SIZE_WORTH_A_PASS * (size(both[0]) + size(both[1]));
        if is_quicker { vec![single] } else { both.into() }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, scratch: &mut Scratch) -> Result<(), Halt> {
        for (other, filter) in self.passes() {
            for region in 0..scratch.lay_out(self.task, other, filter) {
                for seconds in scratch.entries[1].chunk_by(|a, b| a.key == b.key) {
                    let partners = scratch.partners(seconds[0].key ^ region);
                    if !partners.0.is_empty() {
                        self.cross(simd, partners, seconds, other, filter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Tries each of the first entries with each of the second, under each value of the missing bits.
    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        (firsts, parts): (&[Entry], &[u64]),
        seconds: &[Entry],
        other: usize,
        filter: Option<&Filter>,
    ) -> Result<(), Halt> {
        for (extra, &added) in self.task.of.pairing.extras.iter().enumerate() {
            for second in seconds {
                let added = sum(second.parts, added);
                let mut at = 0;
                loop {
                    at += filter.map_or(0, |filter| filter.refused(&parts[at..], added[other]));
                    let Some(first) = firsts.get(at) else { break };
                    self.score(
                        simd,
                        [first.state, second.state],
                        extra,
                        sum(first.parts, added),
                        other,
                    );
                    at += 1;
                    self.work += WORK_PER_SCORE;
                }
                self.work += firsts.len() + 1;
                if self.work > WORK_PER_POLL {
                    self.work = 0;
                    (self.poll)()?;
                }
            }
        }
        Ok(())
    }

    /// Scores a solution for as long as it might be the best, from the other state `likely`.
    #[inline(always)]
    fn score<S: Simd>(
        &mut self,
        simd: S,
        states: [u64; 2],
        extra: usize,
        others: [u64; 2],
        likely: usize,
    ) {
        let BucketPair { pairing, buckets } = self.task.of;
        let quarters = [
            (pairing.others[likely], others[likely], buckets[1].score),
            (pairing.others[1 - likely], others[1 - likely], buckets[1].score),
            (pairing.views[1].quarter, states[1], buckets[1].score),
            (pairing.views[0].quarter, states[0], buckets[0].score),
        ];
        let mut score = self.task.of.ceiling();
        for (quarter, state, assumed) in quarters {
            score += self.scorers[quarter].score(simd, state) - assumed;
            if score < self.all.score(self.best) {
                return;
            }
        }
        let index = pairing.index(states, extra);
        let weight = (self.all.total - score) as u64 / 2;
        for symmetry in &self.all.symmetries {
            let choice = Choice { weight, index: symmetry.image(index) };
            self.best = self.best.min(choice);
            if let Some(ties) = &self.all.ties {
                grid_core::lock(ties).add(choice);
            }
        }
    }
}
