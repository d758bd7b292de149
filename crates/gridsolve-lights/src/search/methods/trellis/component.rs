//! The rounds of one component, and the best that they have found.

use super::ascent::Ascent;
use super::dual::Dual;
use super::viterbi::Limits;
use super::{FIRST_BEAM, Problem, ascent, viterbi};
use crate::bound::{Bound, Searched};
use crate::halt::{Halt, Poll};

/// Each round's beam is so many times the last. The earlier rounds then cost a third of the last.
pub(crate) const WIDENING: usize = 4;
/// The passes of the ascent double with each round, from the first of these to the second.
const FIRST_PASSES: usize = 4;
const MOST_PASSES: usize = 512;
/// The temperature halves with each round, from the first of these to the second.
const HOTTEST: f32 = 0.25;
const COLDEST: f32 = 0.005;

pub(super) struct Component<'a> {
    problem: Problem<'a>,
    /// By the frontier's lights.
    changes: Vec<u8>,
    ascent: Option<Ascent>,
    passes: usize,
    temperature: f32,
    pub(super) beam: usize,
    /// The states that the next pass is expected to go through.
    states: usize,
    best: Option<Best>,
    bound: Bound,
}

struct Best {
    /// By section.
    plan: Vec<u8>,
    cost: u64,
    /// Whether a pass found it, and with how many equals, if those are fewer than 2^64.
    is_own: bool,
    count: Option<u64>,
}

impl<'a> Component<'a> {
    /// `None` if the frontier is too wide for a state.
    pub(super) fn new(problem: Problem<'a>, changes: &[u8]) -> Option<Self> {
        viterbi::key_words(&problem)?;
        let frontier = problem.frontier;
        Some(Self {
            problem,
            changes: frontier.lights.iter().map(|&light| changes[light as usize]).collect(),
            ascent: None,
            passes: FIRST_PASSES,
            temperature: HOTTEST,
            beam: FIRST_BEAM,
            states: FIRST_BEAM * frontier.sections.len(),
            best: None,
            bound: Bound::NONE,
        })
    }

    pub(super) fn offer(&mut self, whole: &[u8]) {
        let buttons = self.problem.frontier.sections.iter().map(|section| section.button);
        let cost_of =
            |button: usize| u64::from(whole[button]) * u64::from(self.problem.prices[button].cost);
        if buttons.clone().any(|button| whole[button] > self.problem.prices[button].limit) {
            return;
        }
        let cost = buttons.clone().map(cost_of).sum();
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            let plan = buttons.map(|button| whole[button]).collect();
            self.best = Some(Best { plan, cost, is_own: false, count: (cost == 0).then_some(1) });
        }
    }

    pub(super) fn put(&self, whole: &mut [u8]) -> Option<()> {
        for (section, &presses) in
            self.problem.frontier.sections.iter().zip(&self.best.as_ref()?.plan)
        {
            whole[section.button] = presses;
        }
        Some(())
    }

    fn best_cost(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.cost)
    }

    pub(super) fn least_cost(&self) -> u64 {
        self.bound.fewest(self.best_cost())
    }

    pub(super) fn searched(&self) -> Option<Searched> {
        Some(Searched { presses: self.best.as_ref()?.cost, bound: self.bound })
    }

    pub(super) fn is_settled(&self) -> bool {
        self.bound == Bound::ALL_MET || self.bound.settles(self.best_cost())
    }

    pub(super) fn leads(&self) -> bool {
        self.best.as_ref().is_none_or(|best| best.is_own)
    }

    pub(super) fn count(&self) -> Option<u64> {
        self.best.as_ref().map_or(Some(0), |best| best.count).filter(|_| self.is_settled())
    }

    /// The states of the widest section, if nothing is pruned.
    fn widest(&self) -> usize {
        self.problem.colours().saturating_pow(self.problem.frontier.width as u32)
    }

    /// A beam that holds every state needs no bound.
    fn next_passes(&self) -> usize {
        if self.widest() <= self.beam { 0 } else { self.passes }
    }

    pub(super) fn next_work(&self) -> f64 {
        self.next_passes() as f64 * ascent::work(&self.problem)
            + viterbi::work(&self.problem, self.states)
    }

    pub(super) fn most_work(&self, memory: usize) -> Option<f64> {
        let states = self.widest().checked_mul(self.problem.frontier.sections.len())?;
        let fits = viterbi::bytes(&self.problem, self.widest()) <= memory;
        fits.then(|| self.next_work() + viterbi::work(&self.problem, states))
    }

    pub(super) fn round(&mut self, ceiling: u64, memory: usize, poll: Poll) -> Result<f64, Halt> {
        let problem = self.problem;
        let passes = self.next_passes();
        let ascent = self.ascent.get_or_insert_with(|| Ascent::new(&problem));
        let cooling = self.temperature - (self.temperature / 2.0).max(COLDEST);
        for _ in 0..passes {
            self.temperature -= cooling / passes as f32;
            ascent.pass(&problem, &self.changes, self.temperature, poll)?;
        }
        let Some(dual) = Dual::new(&problem, &self.changes, ascent.shares()) else {
            self.bound = Bound::ALL_MET;
            return Ok(0.0);
        };

        let limits = Limits { ceiling: ceiling.min(self.best_cost()), beam: self.beam, memory };
        let found = viterbi::pass(&problem, &self.changes, &dual, limits, poll)?;
        debug_assert!(
            found
                .paths
                .as_ref()
                .is_none_or(|paths| paths.cost >= self.bound.fewest(limits.ceiling))
        );
        self.bound = self.bound.max(found.bound);
        if let Some(paths) = found.paths {
            debug_assert!(paths.cost <= limits.ceiling);
            let plan = paths.least(problem.frontier);
            self.best = Some(Best { plan, cost: paths.cost, is_own: true, count: paths.count() });
        }
        self.passes = (2 * self.passes).min(MOST_PASSES);
        self.beam = self.beam.saturating_mul(WIDENING);
        self.states = found.states.saturating_mul(WIDENING);
        if self.is_settled() {
            self.ascent = None;
        }
        Ok(passes as f64 * ascent::work(&problem) + viterbi::work(&problem, found.states))
    }
}
