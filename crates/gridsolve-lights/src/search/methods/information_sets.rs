//! Proves light answers and bounds heavy ones, at any nullity: the Brouwer–Zimmermann bound.
//!
//! An information set is d cells with independent signatures: their presses fix a solution. Round w
//! weighs, on each of m disjoint sets, every solution that presses exactly w of the set's cells.
//! A solution that has not been met by then presses over w cells of each, so over m·w + m − 1 in all.

mod sample;
mod systematic;

use std::sync::Arc;

use fearless_simd::dispatch;
use grid_core::row::ones;
use sample::Sample;
use systematic::Systematic;

use crate::algebra::kernel::{Kernel, Spread};
use crate::bound::Bound;
use crate::context::{Context, SECOND};
use crate::halt::Halt;
use crate::problem::plan::Plan;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, SLIM, Turn};

/// A step takes half the work of all before it, within these.
const LEAST_STEP: f64 = 2e4;
const MOST_STEP: f64 = 2e7;
const WORK_WORTH_THREADS: f64 = 2e5;
const WORK_PER_WORD: f64 = 0.1;
const WORK_PER_SAMPLED_CELL: f64 = 15.0;
/// A light plan shows within so much work. After that the sets only raise the bound.
const PROBE: f64 = 0.1 * SECOND;
/// Keeps laying out the sieve, which cannot be interrupted, to a few milliseconds.
const MAX_SIEVE_BITS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct ByInformationSets(Option<InformationSets>);

struct InformationSets {
    kernel: Arc<dyn Kernel>,
    /// The plan that the sample was taken of.
    base: Arc<Plan>,
    /// It counts presses, so with costs it must weigh many plans that are too dear.
    is_priced: bool,
    least_cost: u64,
    sample: Sample,
    sieve_bits: usize,
    sets: Vec<Vec<u32>>,
    /// The round under way, and how many sets it has finished.
    round: usize,
    done: usize,
    last_offered: Vec<u64>,
    spent: f64,
}

impl Method for ByInformationSets {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let span =
            problem.span().filter(|_| problem.colours() == 2 && problem.ask != Ask::Count)?;
        let share = if problem.is_loose() { SLIM } else { FAIR / 2.0 };
        let Some(sets) = &self.0 else {
            let cells =
                problem.layout().cells().min(sample::MAX_CELLS) * span.patterns.div_ceil(64);
            return Some(Bid::chance(
                problem.kernel_work()? + WORK_PER_SAMPLED_CELL * cells as f64,
                share,
            ));
        };
        let work = Some(sets.cost_of_step(best)).filter(|_| !sets.is_spent())?;
        let bid = match sets.spent < PROBE {
            true => Bid::chance(work, share),
            false => Bid::gain(work, if problem.is_board_like() { LIKELY } else { share }),
        };
        Some(bid.or_proof(Some(sets.cost_to_prove(best))))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let Some(sets) = &mut self.0 else {
            self.0 = Some(InformationSets::new(problem, turn)?);
            return Ok(());
        };
        let stepped = sets.step(problem.context, turn);
        turn.best.raise(Bound(sets.bound().saturating_mul(sets.least_cost)));
        stepped
    }
}

impl InformationSets {
    fn new(problem: &Problem, turn: &Turn) -> Result<Self, Halt> {
        let context = problem.context;
        let kernel = problem.kernel()?.clone();
        // A thread holds a few square matrices of the dimension, and a copy of the sieve.
        let memory = context.memory_share().max(1 << 20) / 2;
        let threads = context.run.threads();
        let matrices = kernel.nullity().saturating_pow(2).saturating_mul(threads) / 2;
        let for_sieves = memory.checked_sub(matrices).ok_or(Halt::TooLarge)?;
        let base = turn.best.solution();
        Ok(Self {
            sample: Sample::take(&*kernel, base.bits(), context, &|| turn.poll())?,
            kernel,
            base,
            is_priced: problem.tariff.is_some(),
            least_cost: problem.least_cost(),
            sieve_bits: MAX_SIEVE_BITS.min(8 * for_sieves / (threads + 1)),
            sets: Vec::new(),
            round: 0,
            done: 0,
            last_offered: Vec::new(),
            spent: 0.0,
        })
    }

    /// No solution that has not been met has fewer presses.
    fn bound(&self) -> u64 {
        match self.round > self.kernel.nullity() && !self.sets.is_empty() {
            true => u64::MAX,
            false => self.sample.fixed_presses + (self.round * self.sets.len() + self.done) as u64,
        }
    }

    /// The most presses of a plan of interest, beyond those that every solution has.
    fn allowed(&self, best: &Best) -> u64 {
        (best.ceiling() / self.least_cost).saturating_sub(self.sample.fixed_presses)
    }

    /// How many more sets must be finished until the bound passes every plan of interest.
    fn sets_to_prove(&self, best: &Best) -> usize {
        let short = (best.ceiling() / self.least_cost + 1).saturating_sub(self.bound());
        usize::try_from(short).unwrap_or(usize::MAX).max(1)
    }

    /// Whether no further step can find or prove anything.
    fn is_spent(&self) -> bool {
        self.round > 0 && self.sets.is_empty()
    }

    fn cost_to_prove(&self, best: &Best) -> f64 {
        let sets = self.expected_sets();
        let mut short = self.sets_to_prove(best);
        let mut cost = 0.0;
        let mut open = sets - self.done;
        for round in self.round..=self.kernel.nullity() {
            cost += short.min(open) as f64 * self.cost_of_set(round, best);
            short = short.saturating_sub(open);
            open = sets;
            if short == 0 || cost > f64::from(f32::MAX) {
                break;
            }
        }
        if sets == 0 { f64::INFINITY } else { cost }
    }

    fn cost_of_step(&self, best: &Best) -> f64 {
        let open = (self.expected_sets() - self.done).max(1);
        self.cost_of_set(self.round, best) * self.sets_per_step(best).min(open) as f64
    }

    fn expected_sets(&self) -> usize {
        if self.round == 0 { self.done + self.sample.sets_left() } else { self.sets.len() }
    }

    /// Two at least, for a second thread; but round 0 runs on one thread.
    fn sets_per_step(&self, best: &Best) -> usize {
        let fitting =
            (self.spent / 2.0).clamp(LEAST_STEP, MOST_STEP) / self.cost_of_set(self.round, best);
        (fitting as usize).max(1 + usize::from(self.round > 0)).min(self.sets_to_prove(best))
    }

    fn cost_of_set(&self, round: usize, best: &Best) -> f64 {
        let d = self.kernel.nullity() as f64;
        let sieve = self.sieve_cells(best);
        let words = sieve.div_ceil(64) as f64;
        let choices: f64 =
            (0..round.min(64)).map(|taken| (d - taken as f64) / (taken + 1) as f64).product();
        // The patterns of a plain board are made a word at a time, and others a cell at a time.
        let is_quick = self.kernel.spread() == Spread::Entangled && !self.is_priced;
        let whole_board =
            2000.0 + self.kernel.size().cells() as f64 * if is_quick { 0.25 } else { 100.0 };
        let is_exact = self.sample.is_whole && sieve == self.sample.len() && !self.is_priced;
        let sifts = is_exact || sieve as u64 > 3 * self.allowed(best);
        let each = if sifts { words + 32.0 } else { whole_board };
        WORK_PER_WORD
            * match round {
                0 => d * d * (d / 256.0 + 32.0) + whole_board,
                _ => d * d * (d / 32.0 + words + 32.0) + choices * each,
            }
    }

    /// On this many cells, a typical solution already has more presses than the best has in all.
    fn sieve_cells(&self, best: &Best) -> usize {
        let wanted = 6 * self.allowed(best).min(1 << 20) as usize + 512;
        self.sample.len().min(wanted).min(self.sieve_bits / self.kernel.nullity())
    }

    /// Takes the search on by a few sets.
    fn step(&mut self, context: Context, turn: &Turn) -> Result<(), Halt> {
        let count = self.sets_per_step(turn.best);
        self.spent += self.cost_of_step(turn.best);
        let round_over = match self.round {
            0 => self.find_sets(count, context, turn),
            _ => self.search_sets(count, context, turn),
        }?;
        if round_over {
            self.round += 1;
            self.done = 0;
        }
        turn.poll()
    }

    /// Round 0 finds the sets, and with each the solution that presses none of its cells. Returns
    /// whether the round is over, as the later rounds do.
    fn find_sets(&mut self, count: usize, context: Context, turn: &Turn) -> Result<bool, Halt> {
        for _ in 0..count {
            let found = dispatch!(context.vectors, _ => self.sample.next_set(&|| turn.poll()));
            let Some((cells, sum)) = found? else { return Ok(true) };
            if sum != self.last_offered {
                self.offer(&sum, turn.best);
            }
            self.last_offered = sum;
            self.sets.push(cells);
            self.done += 1;
            if self.bound() > turn.best.ceiling() / self.least_cost {
                break;
            }
        }
        Ok(false)
    }

    fn search_sets(&mut self, count: usize, context: Context, turn: &Turn) -> Result<bool, Halt> {
        let best = turn.best;
        let sets = &self.sets[self.done..self.sets.len().min(self.done + count)];
        let sieve = self.sample.columns(0..self.sieve_cells(best) as u32);
        let worth_threads =
            self.cost_of_set(self.round, best) * sets.len() as f64 > WORK_WORTH_THREADS;
        let poll = &|| turn.poll();
        let allowed = || self.allowed(best);
        let offer = |sum: &[u64]| {
            self.offer(sum, best);
            poll()
        };
        let search = |_: &mut (), set: usize| {
            let cells = self.sample.columns(sets[set].iter().copied());
            dispatch!(context.vectors, simd => {
                Systematic::new(&cells, &sieve, poll)?.search(simd, self.round, &allowed, &offer, poll)
            })
        };
        context.run.tasks(sets.len(), worth_threads, || (), search)?;
        self.done += sets.len();
        Ok(self.done == self.sets.len())
    }

    fn offer(&self, sum: &[u64], best: &Best) {
        let sum: Vec<usize> = ones(sum).collect();
        best.offer(Plan::Bits(self.kernel.changed(self.base.bits(), &sum)));
    }
}
