//! Proves light answers and bounds heavy ones, at any nullity: the Brouwer–Zimmermann bound.
//!
//! An information set is d cells with independent signatures: their presses fix a solution. Round w
//! weighs, on each of m disjoint sets, every solution that presses exactly w of the set's cells.
//! A solution that has not been met by then presses over w cells of each, so over m·w + m − 1 in all.

mod sample;
mod systematic;

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use grid_core::row::ones;
use grid_core::{BitGrid, lock};
use sample::Sample;
use systematic::Systematic;

use super::Context;
use crate::algebra::gf2::kernel::Kernel;
use crate::halt::{Halt, Poll};

/// The work of one step, in words handled.
const STEP_WORK: f64 = 2e8;
/// Keeps laying out the sieve, which cannot be interrupted, to a few milliseconds.
const MAX_SIEVE_BITS: usize = 1 << 24;

/// The best plan of a part, which threads improve.
pub(super) struct Incumbent {
    /// The plan's presses on the whole board.
    presses: AtomicU64,
    plan: Mutex<BitGrid>,
}

impl Incumbent {
    pub(super) fn new(plan: BitGrid) -> Self {
        Self { presses: plan.count_ones().into(), plan: Mutex::new(plan) }
    }

    #[inline]
    pub(super) fn presses(&self) -> u64 {
        self.presses.load(Relaxed)
    }

    pub(super) fn plan(&self) -> BitGrid {
        lock(&self.plan).clone()
    }

    pub(super) fn offer(&self, plan: BitGrid) {
        let presses = plan.count_ones();
        let mut best = lock(&self.plan);
        if (presses, &plan) < (self.presses(), &best) {
            self.presses.store(presses, Relaxed);
            *best = plan;
        }
    }
}

pub(super) struct InformationSets<'a> {
    kernel: &'a dyn Kernel,
    patterns: &'a [usize],
    /// The plan that the sample was taken of.
    base: BitGrid,
    best: &'a Incumbent,
    /// Presses that every solution of this part has.
    fixed: u64,
    context: Context<'a>,
    sample: Sample,
    sieve_bits: usize,
    sets: Vec<Vec<u32>>,
    /// The round under way, and how many sets it has finished.
    round: usize,
    done: usize,
    last_offered: Vec<u64>,
}

impl<'a> InformationSets<'a> {
    /// `elsewhere` counts presses that are known to be outside the part. `None` if the sets would not
    /// fit the memory.
    pub(super) fn new(
        kernel: &'a dyn Kernel,
        patterns: &'a [usize],
        best: &'a Incumbent,
        elsewhere: u64,
        context: Context<'a>,
    ) -> Result<Option<Self>, Halt> {
        // A thread holds a few square matrices of the dimension, and a copy of the sieve.
        let memory = context.memory_share().max(1 << 20) / 2;
        let threads = context.run.threads();
        let Some(for_sieves) = memory.checked_sub(threads * patterns.len().pow(2) / 2) else {
            return Ok(None);
        };
        let sieve_bits = MAX_SIEVE_BITS.min(8 * for_sieves / (threads + 1));
        let base = best.plan();
        let Some(sample) = Sample::take(kernel, patterns, &base, context)? else { return Ok(None) };
        let fixed = elsewhere.max(sample.fixed_presses);
        let (sets, last_offered) = Default::default();
        Ok(Some(Self {
            kernel,
            sieve_bits,
            patterns,
            base,
            best,
            fixed,
            context,
            sample,
            sets,
            round: 0,
            done: 0,
            last_offered,
        }))
    }

    /// No solution that has not been met has fewer presses on the whole board.
    pub(super) fn bound(&self) -> u64 {
        match self.round > self.patterns.len() && !self.sets.is_empty() {
            true => u64::MAX,
            false => self.fixed + (self.round * self.sets.len() + self.done) as u64,
        }
    }

    /// Whether no further step can find or prove anything.
    pub(super) fn is_spent(&self) -> bool {
        self.round > 0 && self.sets.is_empty()
    }

    /// The work left until the bound passes the best plan, in words handled.
    pub(super) fn cost_to_prove(&self) -> f64 {
        let sets = self.expected_sets();
        let mut short = (self.best.presses() + 1).saturating_sub(self.bound()) as usize;
        let mut cost = 0.0;
        let mut open = sets - self.done;
        for round in self.round..=self.patterns.len() {
            cost += short.min(open) as f64 * self.cost_of_set(round);
            short = short.saturating_sub(open);
            open = sets;
        }
        if sets == 0 || cost.is_nan() { f64::INFINITY } else { cost }
    }

    pub(super) fn cost_of_step(&self) -> f64 {
        let open = (self.expected_sets() - self.done).max(1);
        self.cost_of_set(self.round) * self.sets_per_step().min(open) as f64
    }

    fn expected_sets(&self) -> usize {
        if self.round == 0 { self.done + self.sample.sets_left() } else { self.sets.len() }
    }

    /// Two at least, for a second thread; but round 0 runs on one thread.
    fn sets_per_step(&self) -> usize {
        ((STEP_WORK / self.cost_of_set(self.round)) as usize).max(1 + usize::from(self.round > 0))
    }

    fn cost_of_set(&self, round: usize) -> f64 {
        let d = self.patterns.len() as f64;
        let words = self.sieve_cells().div_ceil(64) as f64;
        let choices: f64 =
            (0..round.min(64)).map(|taken| (d - taken as f64) / (taken + 1) as f64).product();
        let whole_board = self.base.words().len() as f64 * 16.0;
        let sifts = (self.sample.is_whole && self.sieve_cells() == self.sample.len())
            || self.sieve_cells() as u64 > 3 * (self.best.presses() - self.fixed);
        let each = if sifts { words + 32.0 } else { whole_board };
        match round {
            0 => d * d * (d / 256.0 + 32.0) + whole_board,
            _ => d * d * (d / 32.0 + words + 32.0) + choices * each,
        }
    }

    /// On this many cells, a typical solution already has more presses than the best has in all.
    fn sieve_cells(&self) -> usize {
        let wanted = 6 * (self.best.presses() - self.fixed).min(1 << 20) as usize + 512;
        self.sample.len().min(wanted).min(self.sieve_bits / self.patterns.len())
    }

    /// Takes the search on by a few sets.
    pub(super) fn step(&mut self, poll: Poll) -> Result<(), Halt> {
        let wanted = (self.best.presses() + 1).saturating_sub(self.bound()) as usize;
        let count = self.sets_per_step().min(wanted);
        let round_over = match self.round {
            0 => self.find_sets(count, poll),
            _ => self.search_sets(count, poll),
        }?;
        if round_over {
            self.round += 1;
            self.done = 0;
        }
        Ok(())
    }

    /// Round 0 finds the sets, and with each the solution that presses none of its cells. Returns
    /// whether the round is over, as the later rounds do.
    fn find_sets(&mut self, count: usize, poll: Poll) -> Result<bool, Halt> {
        for _ in 0..count {
            let found = dispatch!(self.context.vectors, _ => self.sample.next_set(poll));
            let Some((cells, sum)) = found? else { return Ok(true) };
            if sum != self.last_offered {
                self.offer(&sum);
            }
            self.last_offered = sum;
            self.sets.push(cells);
            self.done += 1;
            if self.bound() > self.best.presses() {
                break;
            }
        }
        Ok(false)
    }

    fn search_sets(&mut self, count: usize, poll: Poll) -> Result<bool, Halt> {
        let sets = &self.sets[self.done..self.sets.len().min(self.done + count)];
        let vectors = self.context.vectors;
        let sieve = self.sample.columns(0..self.sieve_cells() as u32);
        let worth_threads = self.cost_of_set(self.round) * sets.len() as f64 > 2e6;
        let allowed = || self.best.presses() - self.fixed;
        let offer = |sum: &[u64]| {
            self.offer(sum);
            poll()
        };
        let search = |_: &mut (), set: usize| {
            let cells = self.sample.columns(sets[set].iter().copied());
            dispatch!(vectors, simd => Systematic::new(&cells, &sieve, poll)?.search(simd, self.round, &allowed, &offer, poll))
        };
        self.context.run.tasks(sets.len(), worth_threads, || (), search)?;
        self.done += sets.len();
        Ok(self.done == self.sets.len())
    }

    fn offer(&self, sum: &[u64]) {
        let sum: Vec<usize> = ones(sum).map(|at| self.patterns[at]).collect();
        self.best.offer(self.kernel.changed(&self.base, &sum));
    }
}
