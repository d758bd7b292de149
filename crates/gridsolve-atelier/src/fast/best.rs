//! The best plan so far, which the threads share.
//!
//! A root is a choice of the last placement. The order of roots, and of everything under one, does
//! not depend on timing, and a tie goes to the earlier plan in that order. So the plan is the same
//! at any thread count.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use grid_core::lock;

use super::ranked::Ranked;
use crate::{Placement, Solution};

pub(super) struct Best<'a> {
    roots: &'a [Ranked],
    finished: Vec<AtomicBool>,
    /// The plan's score and root as a `Ranked`, or 0 before there is a plan.
    rank: AtomicU32,
    plan: Mutex<Vec<Placement>>,
}

impl<'a> Best<'a> {
    pub(super) fn new(roots: &'a [Ranked]) -> Self {
        let finished = roots.iter().map(|_| AtomicBool::new(false)).collect();
        Self { roots, finished, rank: AtomicU32::new(0), plan: Mutex::default() }
    }

    /// The least score with which a plan under `root` would become the best.
    #[inline(always)]
    pub(super) fn needed(&self, root: usize) -> i16 {
        let best = Ranked(self.rank.load(Relaxed));
        best.bound() + i16::from(best.index() <= root)
    }

    /// Whether a plan under `root` could still become the best. If not, none under a later root can.
    #[inline(always)]
    pub(super) fn is_open(&self, root: usize) -> bool {
        self.roots[root].bound() >= self.needed(root)
    }

    pub(super) fn offer(&self, score: i16, root: usize, steps: impl Iterator<Item = Placement>) {
        let mut plan = lock(&self.plan);
        if score >= self.needed(root) {
            self.rank.store(Ranked::new(score, root).0, Relaxed);
            plan.clear();
            plan.extend(steps);
        }
    }

    pub(super) fn has_plan(&self) -> bool {
        self.rank.load(Relaxed) != 0
    }

    pub(super) fn finish(&self, root: usize) {
        self.finished[root].store(true, Relaxed);
    }

    /// The best score, and a bound that exceeds it while any root could still change the plan.
    pub(super) fn score_and_bound(&self) -> (u64, u64) {
        let open = self.finished.iter().position(|finished| !finished.load(Relaxed));
        let open = open.filter(|&root| self.is_open(root));
        let score = Ranked(self.rank.load(Relaxed)).bound();
        let bound = open.map_or(score, |root| self.roots[root].bound().max(score + 1));
        (score as u64, bound as u64)
    }

    pub(super) fn solution(&self, evaluated: u64) -> Solution {
        let (answer, bound) = self.score_and_bound();
        Solution { plan: std::mem::take(&mut lock(&self.plan)), answer, bound, evaluated }
    }
}
