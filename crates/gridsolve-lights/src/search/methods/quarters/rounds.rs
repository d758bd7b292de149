//! Lists the quarters and walks their pairs, with longer lists if the first ones prove too short.
//!
//! Say the lists hold every state that scores over 40, the best state scores 70, and the best
//! solution so far 230. Pairs of scores (a, b) are walked down to a + 3b = 230. A solution with one of
//! its two best states unlisted scores at most 70 + 3 × 40 = 190, the *horizon*, so 230 is proven. Had
//! the best been 180, the lists would be made again down to 36, and only their new pairs walked.

use std::cmp::Reverse;
use std::sync::Mutex;

use fearless_simd::dispatch;
use grid_core::lock;

use super::list::{List, NOTHING, Order};
use super::pairing::Pairing;
use super::scorer::Scorer;
use super::walk::{BucketPair, Scratch, Task, Walk};
use super::{Quarter, Quarters, Report};
use crate::context::Context;
use crate::halt::Halt;
use crate::problem::terms::Choice;

/// Scores are rounded up to steps of at most this share of their standard deviation.
const STEPS_PER_DEVIATION: f64 = 32.0;
/// Past this dimension a smaller share of the states would save nothing beside the transform, and
/// would risk having to repeat it.
const SHORTEST_LISTS_AT: usize = 80;
const WORK_WORTH_THREADS: f64 = 5e4;
/// Each scorer's table may take one part in this many of the memory.
const MEMORY_PER_TABLE: usize = 128;

/// A list that is to be made.
struct Wanted {
    quarter: usize,
    /// It is to hold the states that score more than this.
    above: i64,
}

pub(super) struct Rounds<'a> {
    all: &'a Quarters,
    context: Context<'a>,
    report: Report<'a>,
    step: i64,
    best: Mutex<Choice>,
    /// No solution that has not been met scores more.
    unseen: i64,
    /// The work that is done, that is allowed, and that is expected after the present piece.
    done: f64,
    budget: f64,
    later: f64,
}

impl<'a> Rounds<'a> {
    /// Returns the best choice, and a weight that no unseen solution is under.
    pub(super) fn run(
        all: &'a Quarters,
        best: Choice,
        budget: f64,
        context: Context<'a>,
        report: Report<'a>,
    ) -> (Choice, u64) {
        let step = ((all.spread / STEPS_PER_DEVIATION) as i64).max(1);
        let best = Mutex::new(best);
        let mut search = Self {
            all,
            context,
            report,
            step,
            best,
            unseen: all.total,
            done: 0.0,
            budget,
            later: 0.0,
        };
        // Whatever ends it, the bound says how far it came.
        let _: Result<(), Halt> = search.list_and_walk();
        (*lock(&search.best), search.bound())
    }

    fn list_and_walk(&mut self) -> Result<(), Halt> {
        let all = self.all;
        let table_bytes = self.context.run.memory() / MEMORY_PER_TABLE;
        let scorers: Vec<_> =
            all.quarters.iter().map(|one| Scorer::new(one, table_bytes)).collect();
        let pairings: Vec<_> = all.paired_views().map(|views| Pairing::new(all, views)).collect();
        let mut lists: Vec<_> =
            all.quarters.iter().map(|one| List::empty(one, self.step)).collect();
        let first =
            |quarter: usize| Wanted { quarter, above: self.first_floor(&all.quarters[quarter]) };
        let mut wanted: Vec<Wanted> = (0..lists.len()).map(first).collect();
        self.later = all.cost_of_pairs();
        while !wanted.is_empty() {
            let walked: Vec<i64> = lists.iter().map(|list| list.unlisted).collect();
            self.later += wanted.iter().map(|list| all.quarters[list.quarter].cost()).sum::<f64>();
            for Wanted { quarter: at, above } in wanted {
                // The old list makes room first.
                lists[at] = List::empty(&all.quarters[at], self.step);
                lists[at] = self.list(&all.quarters[at], above)?;
            }
            if lists.iter().zip(&walked).all(|(list, &walked)| list.unlisted >= walked) {
                // No list could grow in its share of the memory.
                return Err(Halt::TooLarge);
            }
            self.walk(&lists, &walked, &pairings, &scorers)?;
            let next = |quarter| Some(Wanted { quarter, above: self.next_floor(&lists, quarter)? });
            wanted = (0..lists.len()).filter_map(next).collect();
        }
        Ok(())
    }

    fn score(&self) -> i64 {
        self.all.score(*lock(&self.best))
    }

    fn bound(&self) -> u64 {
        ((self.all.total - self.unseen).max(0) as u64).div_ceil(2)
    }

    /// `share` of the present piece of `work` is done.
    fn poll(&self, work: f64, share: f64) -> Result<(), Halt> {
        let share = (self.done + share * work) / (self.done + work + self.later);
        let weight = lock(&self.best).weight;
        (self.report)(weight, self.bound(), share)
    }

    /// So low that, on a random board, the first list is nearly always long enough.
    fn first_floor(&self, quarter: &Quarter) -> i64 {
        let dimension = self.all.dimension.min(SHORTEST_LISTS_AT) as f64;
        let wanted = self.context.thresholds.first_list * 2f64.powf(-dimension / 4.0);
        let share = wanted.min(self.all.capacity(self.context) as f64 / quarter.states());
        // The normal distribution's tail is about exp(-z² / 2) / (2.5 z).
        let improved = |z: f64, _| (-2.0 * (2.5 * z * share).ln()).max(0.01).sqrt();
        let deviations = (0..4).fold(4.0, improved);
        ((deviations * quarter.spread) as i64).min(quarter.total) - 1
    }

    /// No solution scores more if one of its two best states is missing from list `at`.
    fn horizon(lists: &[List], at: usize) -> i64 {
        lists.iter().map(List::top).fold(NOTHING, i64::max) + 3 * lists[at].unlisted
    }

    /// How far list `at` should reach next, if it is too short.
    fn next_floor(&self, lists: &[List], at: usize) -> Option<i64> {
        let excess = Some(Self::horizon(lists, at) - self.score()).filter(|&excess| excess >= 0)?;
        Some(lists[at].unlisted - (excess / 3).min(self.all.spread as i64) - self.step)
    }

    fn list(&mut self, quarter: &Quarter, above: i64) -> Result<List, Halt> {
        let work = quarter.cost();
        let capacity = self.all.capacity(self.context);
        self.spend(work)?;
        let poll = |share| self.poll(work, share);
        let list = List::new(
            &Order { quarter, above, step: self.step, capacity, poll: &poll },
            self.context,
        );
        self.done += work;
        list
    }

    fn spend(&mut self, work: f64) -> Result<(), Halt> {
        self.later = (self.later - work).max(0.0);
        if self.done + work > self.budget { Err(Halt::Spent) } else { Ok(()) }
    }

    /// Walks the pairs of buckets that might hold the best, but for those that were both listed above
    /// the scores `walked`.
    fn walk(
        &mut self,
        lists: &[List],
        walked: &[i64],
        pairings: &[Pairing],
        scorers: &[Scorer],
    ) -> Result<(), Halt> {
        let horizon = (0..lists.len()).map(|at| Self::horizon(lists, at)).fold(NOTHING, i64::max);
        let pairs = bucket_pairs(lists, walked, pairings);
        let mut rest = &pairs[..];
        for band in pairs.chunk_by(|a, b| a.ceiling() == b.ceiling()) {
            let score = self.score();
            if band[0].ceiling() < score {
                break;
            }
            self.unseen = self.unseen.min(horizon.max(band[0].ceiling()));
            let needed = rest.iter().take_while(|pair| pair.ceiling() >= score);
            let work: f64 = band.iter().map(BucketPair::work).sum();
            self.later = needed.map(BucketPair::work).sum();
            rest = &rest[band.len()..];
            self.spend(work)?;

            let tasks: Vec<Task> = band.iter().flat_map(|pair| pair.tasks()).collect();
            let run = |scratch: &mut Scratch, at: usize| {
                let all = self.all;
                let task = &tasks[at];
                let best = *lock(&self.best);
                let poll = || self.poll(work, at as f64 / tasks.len() as f64);
                let mut walk = Walk { all, lists, scorers, task, poll: &poll, work: 0, best };
                let walked = dispatch!(self.context.vectors, simd => walk.run(simd, scratch));
                let mut best = lock(&self.best);
                *best = walk.best.min(*best);
                drop(best);
                walked.and(poll())
            };
            self.context.run.tasks(
                tasks.len(),
                work > WORK_WORTH_THREADS,
                Scratch::default,
                run,
            )?;
            self.done += work;
        }
        self.unseen = self.unseen.min(horizon.max(self.score() - 1));
        self.later = 0.0;
        Ok(())
    }
}

/// Highest ceiling first.
fn bucket_pairs<'a>(
    lists: &'a [List],
    walked: &[i64],
    pairings: &'a [Pairing],
) -> Vec<BucketPair<'a>> {
    let mut pairs = Vec::new();
    for pairing in pairings {
        let [top, next] = pairing.views.map(|view| view.quarter);
        for first in &lists[top].buckets {
            // Of two equal scores, the earlier list's counts as the better.
            let seconds = lists[next].buckets.iter().filter(|second| {
                (first.score, next) >= (second.score, top)
                    && (first.score <= walked[top] || second.score <= walked[next])
            });
            pairs.extend(seconds.map(|second| BucketPair { pairing, buckets: [first, second] }));
        }
    }
    pairs.sort_by_cached_key(|pair| Reverse(pair.ceiling()));
    pairs
}
