//! The rounds of one component, and the best that they have found.

use super::ascent::Ascent;
use super::dual::{Dual, UNIT};
use super::viterbi::Limits;
use super::{Graph, ascent, viterbi};
use crate::bound::{Bound, Searched};
use crate::halt::{Halt, Poll};

/// Each round's beam is so many times the last. The earlier rounds then cost a third of the last.
const WIDENING: usize = 4;
/// The states that the first round keeps. It is enough to prove most lightly scrambled levels.
const FIRST_BEAM: usize = 16;
/// With states of more words than this, a pass takes far longer than the ascent.
const NARROW_WORDS: usize = 4;
/// The ascent alone may prove a plan, while so many more rounds like its last would reach that.
const ROUNDS_TO_CLOSE: f64 = 2.0;
/// The passes of the ascent double with each round, from the first of these to the second.
const FIRST_PASSES: usize = 4;
const MOST_PASSES: usize = 512;
/// The temperature halves with each round, from the first of these to the second.
const HOTTEST: f32 = 0.25;
const COLDEST: f32 = 0.005;

pub(super) struct Component {
    graph: Graph,
    /// By the frontier's lights.
    changes: Vec<u8>,
    ascent: Option<Ascent>,
    passes: usize,
    /// The last two dual bounds, the latest first.
    duals: [f64; 2],
    has_tried_tie: bool,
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

impl Component {
    pub(super) fn new(graph: Graph, changes: &[u8]) -> Self {
        let frontier = graph.frontier.clone();
        Self {
            graph,
            changes: frontier.lights.iter().map(|&light| changes[light as usize]).collect(),
            ascent: None,
            passes: FIRST_PASSES,
            duals: [0.0; 2],
            has_tried_tie: false,
            temperature: HOTTEST,
            beam: FIRST_BEAM,
            states: FIRST_BEAM * frontier.sections.len(),
            best: None,
            bound: Bound::NONE,
        }
    }

    pub(super) fn offer(&mut self, whole: &[u8]) {
        let buttons = self.graph.frontier.sections.iter().map(|section| section.button);
        let cost_of =
            |button: usize| u64::from(whole[button]) * u64::from(self.graph.prices[button].cost);
        if buttons.clone().any(|button| whole[button] > self.graph.prices[button].limit) {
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
            self.graph.frontier.sections.iter().zip(&self.best.as_ref()?.plan)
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
        self.graph.colours().saturating_pow(self.graph.frontier.width as u32)
    }

    /// A beam that holds every state needs no bound.
    fn next_passes(&self) -> usize {
        if self.widest() <= self.beam { 0 } else { self.passes }
    }

    /// Whether the next round leaves its pass out, since the bound alone might reach the best plan.
    fn only_ascends(&self) -> bool {
        let words = viterbi::key_words(&self.graph);
        let [last, before] = self.duals;
        let hope = last + ROUNDS_TO_CLOSE * (last - before);
        let may_close =
            self.ascent.is_none() || words.is_none() || hope + 1.0 > self.best_cost() as f64;
        let is_wide = words.is_none_or(|words| words > NARROW_WORDS);
        is_wide && may_close && !self.has_tried_tie && self.passes < MOST_PASSES
    }

    /// It is infinite once the ascent is over, if the frontier is too wide for a state.
    pub(super) fn next_work(&self) -> f64 {
        let pass = if self.only_ascends() { 0.0 } else { viterbi::work(&self.graph, self.states) };
        self.next_passes() as f64 * ascent::work(&self.graph) + pass
    }

    pub(super) fn most_work(&self, memory: usize) -> Option<f64> {
        let states = self.widest().checked_mul(self.graph.frontier.sections.len())?;
        let fits = viterbi::bytes(&self.graph, self.widest()) <= memory;
        fits.then(|| self.next_work() + viterbi::work(&self.graph, states))
    }

    pub(super) fn round(&mut self, ceiling: u64, memory: usize, poll: Poll) -> Result<(), Halt> {
        let graph = &self.graph;
        let only_ascends = self.only_ascends();
        let is_tie = self.least_cost() == self.best_cost();
        let passes = self.next_passes();
        let ascent = self.ascent.get_or_insert_with(|| Ascent::new(graph));
        // Without a pass to guide, nothing is gained by cooling slowly.
        let colder = self.temperature / if only_ascends { 6.0 } else { 2.0 };
        let cooling = self.temperature - colder.max(COLDEST);
        for _ in 0..passes {
            self.temperature -= cooling / passes as f32;
            ascent.pass(graph, &self.changes, self.temperature, poll)?;
        }
        let Some(dual) = Dual::new(graph, &self.changes, ascent.shares()) else {
            self.bound = Bound::ALL_MET;
            return Ok(());
        };
        self.passes = (2 * self.passes).min(MOST_PASSES);
        self.has_tried_tie |= is_tie;
        self.duals = [dual.bound as f64 / UNIT as f64, self.duals[0]];
        if only_ascends {
            self.bound = self.bound.max(Bound(dual.least_cost(0)));
            if let Some(best) = self.best.as_mut().filter(|best| self.bound.0 >= best.cost)
                && dual.leaves_one_plan(graph, &self.changes, best.cost)
            {
                best.count = Some(1);
                self.bound = Bound::ALL_MET;
            }
            return Ok(());
        }

        let limits = Limits { ceiling: ceiling.min(self.best_cost()), beam: self.beam, memory };
        let found = viterbi::pass(graph, &self.changes, &dual, limits, poll)?;
        debug_assert!(
            found
                .paths
                .as_ref()
                .is_none_or(|paths| paths.cost >= self.bound.fewest(limits.ceiling))
        );
        self.bound = self.bound.max(found.bound);
        if let Some(paths) = found.paths {
            debug_assert!(paths.cost <= limits.ceiling);
            let plan = paths.least(&graph.frontier);
            self.best = Some(Best { plan, cost: paths.cost, is_own: true, count: paths.count() });
        }
        self.beam = self.beam.saturating_mul(WIDENING);
        self.states = found.states.saturating_mul(WIDENING);
        if self.is_settled() {
            self.ascent = None;
        }
        Ok(())
    }
}
