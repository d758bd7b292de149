//! Chooses among the methods for a large part by their expected work, and gives up in good time.

use std::time::{Duration, Instant};

use grid_core::BitGrid;
use grid_core::internal::Rng;

use super::parts::Parts;
use super::quarters::Quarters;
use super::sets::{Incumbent, Sets};
use super::terms::Terms;
use super::{Effort, Watch, changed, flat};
use crate::Board;
use crate::linear::Kernel;

/// The most work that a proof is expected to take, in words handled: a few minutes' worth.
const REACH: f64 = 2e12;
/// Work that is spent on a lucky find before a proof is declared out of reach.
const GLANCE: f64 = 1e9;
/// The dimensions of the sub-spaces that improve an unproven plan: on most boards, and on those
/// with so many cells that their terms must merge to fit the cache.
const SUBSPACE: [usize; 2] = [24, 14];

/// Minimises the parts numbered `which`, one after another. Returns the plan and its gap.
pub(super) fn settle(
    board: &Board,
    kernel: &dyn Kernel,
    parts: &Parts,
    which: &[usize],
    plan: BitGrid,
    effort: Effort,
) -> (BitGrid, u64) {
    if which.is_empty() {
        return (plan, 0);
    }
    let presses = parts.presses(&plan);
    let best = Incumbent::new(plan);
    let mut gaps: u64 = which.iter().map(|&part| presses[part]).sum();
    let (mut out_of_reach, mut time_left) = (false, effort.run.effort());
    for (at, &part) in which.iter().enumerate() {
        if effort.run.stopped() {
            break;
        }
        gaps -= presses[part];
        let other_presses = best.presses() - presses[part];
        let (other_bound, least_presses) =
            (other_presses.saturating_sub(gaps), board.least_presses());
        let watch = Watch { effort, other_presses, other_bound, least_presses, out_of_reach };
        let mut search = Search { kernel, parts, part, best: &best, watch, bound: other_presses };
        let mut sets = None;
        if presses[part] > 0 && !search.prove(&mut sets) && !effort.run.stopped() {
            let share = time_left / (which.len() - at) as u32;
            (time_left, out_of_reach) = (time_left - share, true);
            search.persist(sets, share);
        }
        if presses[part] > 0 && !search.is_proven() {
            gaps += (best.presses() - search.bound).max(1);
        }
    }
    (best.plan(), gaps)
}

struct Search<'a> {
    kernel: &'a dyn Kernel,
    parts: &'a Parts,
    part: usize,
    best: &'a Incumbent,
    watch: Watch<'a>,
    /// With the other parts as they are, no plan that has not been met has fewer presses.
    bound: u64,
}

impl<'a> Search<'a> {
    fn patterns(&self) -> &'a [usize] {
        &self.parts.groups[self.part]
    }

    fn is_proven(&self) -> bool {
        self.bound > self.best.presses()
    }

    fn go_on(&self) -> bool {
        let others = self.watch.other_presses;
        self.watch.go_on(self.best.presses() - others, self.bound.min(self.best.presses()) - others)
    }

    /// Tries each method that is expected to finish. Returns whether one did.
    fn prove(&mut self, sets: &mut Option<Sets<'a>>) -> bool {
        let dimension = self.patterns().len();
        // Below this the exact methods are quicker than a glance for a light plan.
        if dimension > 2 * self.watch.effort.thresholds.easy {
            // A small share of what the quarters would take.
            let glance = GLANCE.min(32.0 * flat::cost(dimension.div_ceil(2)));
            self.advance(sets, glance, 10.0 * glance);
        }
        if dimension <= 64 && !self.is_proven() {
            self.by_terms(sets);
        }
        self.advance(sets, GLANCE, REACH);
        self.is_proven()
    }

    /// Steps through the information sets for `glance` work, and on while a proof is in `reach`.
    fn advance(&mut self, sets: &mut Option<Sets<'a>>, mut glance: f64, reach: f64) {
        while !self.is_proven() && self.go_on() {
            if sets.is_none() {
                let Watch { other_presses, effort, .. } = self.watch;
                *sets = Sets::new(self.kernel, self.patterns(), self.best, other_presses, effort);
            }
            let Some(sets) = sets.as_mut().filter(|sets| !sets.is_spent()) else { return };
            glance -= sets.cost_of_step();
            if glance < 0.0 && sets.cost_to_prove() > reach {
                return;
            }
            sets.step(&|| self.go_on());
            self.bound = self.bound.max(sets.bound());
        }
    }

    fn by_terms(&mut self, sets: &mut Option<Sets<'a>>) {
        let (plan, effort) = (self.best.plan(), self.watch.effort);
        let Some(terms) =
            Terms::of_parts(self.kernel, self.parts, &[self.part], &plan, &|| self.go_on())
        else {
            return;
        };
        let (terms, quarters) = (&terms[0], Quarters::new(&terms[0]));
        let within_flat = terms.dimension() <= effort.thresholds.flat;
        let flat_cost = if within_flat { flat::cost(terms.dimension()) } else { REACH };
        let quarters_cost = quarters.cost(effort.run.memory());
        let cheapest = flat_cost.min(quarters_cost);
        if cheapest > 10.0 * GLANCE {
            self.advance(sets, GLANCE, cheapest);
        }

        // Weights here leave out the presses that every solution has.
        let mut best = terms.current();
        let fixed = plan.count_ones() - best.weight;
        let shared = fixed - self.watch.other_presses;
        let watch = Watch {
            other_presses: fixed,
            other_bound: self.watch.other_bound + shared,
            ..self.watch
        };
        self.bound = self.bound.max(fixed);
        if !self.is_proven() && quarters_cost < flat_cost {
            let bound;
            (best, bound) = quarters.lightest(best, flat_cost, watch);
            self.bound = self.bound.max(fixed + bound);
        }
        if within_flat
            && !self.is_proven()
            && self.bound <= fixed + best.weight
            && !effort.run.stopped()
        {
            let found = flat::lightest(terms, best, effort, &|weight| {
                watch.go_on(weight, self.bound - fixed)
            });
            best = found.unwrap_or_else(|so_far| so_far);
            self.bound = if found.is_ok() { u64::MAX } else { self.bound };
        }
        let sum: Vec<usize> = terms.change_to(best.index).map(|at| self.patterns()[at]).collect();
        self.best.offer(changed(self.kernel, &plan, &sum));
    }

    /// Spends `time` in turns on a better plan and a better bound, or longer if that brings a proof
    /// within reach.
    fn persist(&mut self, mut sets: Option<Sets<'a>>, time: Duration) {
        self.watch.out_of_reach = true;
        let (start, mut on_bound) = (Instant::now(), Duration::ZERO);
        let mut rng = Rng::new(0);
        while self.go_on() && !self.is_proven() && start.elapsed() < time {
            let in_time = || start.elapsed() < time && self.go_on();
            match sets.as_mut().filter(|sets| !sets.is_spent() && on_bound <= start.elapsed() / 2) {
                // A step that could not finish in any useful time would only starve the plan.
                Some(open) if open.cost_of_step() < 2e10 * time.as_secs_f64() => {
                    let before = Instant::now();
                    open.step(&in_time);
                    on_bound += before.elapsed();
                    self.bound = self.bound.max(open.bound());
                }
                _ => self.improve(&mut rng, &in_time),
            }
            if sets.as_ref().is_some_and(|sets| sets.cost_to_prove() <= REACH) {
                self.advance(&mut sets, 0.0, REACH);
            }
        }
    }

    /// Finds the best plan that differs from the present one by some few of the patterns.
    fn improve(&self, rng: &mut Rng, go_on: &(dyn Fn() -> bool + Sync)) {
        let (mut patterns, effort) = (self.patterns().to_vec(), self.watch.effort);
        rng.shuffle(&mut patterns);
        let plan = self.best.plan();
        patterns.truncate(SUBSPACE[usize::from(plan.size().cells() > 1 << 18)]);
        let subspace = Parts::one(patterns);
        let Some(terms) = Terms::of_parts(self.kernel, &subspace, &[0], &plan, go_on) else {
            return;
        };
        let best = flat::lightest(&terms[0], terms[0].current(), effort, &|_| go_on());
        let change = terms[0].change_to(best.unwrap_or_else(|so_far| so_far).index);
        self.best.offer(changed(
            self.kernel,
            &plan,
            &change.map(|at| subspace.groups[0][at]).collect::<Vec<_>>(),
        ));
    }
}
