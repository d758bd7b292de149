//! Chooses among the methods for a large part by their expected work, and gives up in good time.
//!
//! ```text
//! a glance through the information sets      proves a lightly scrambled board at once
//!   → the quarters or the flat transform     whichever is cheaper, if one is within reach
//!   → the information sets to their end      if that is within reach
//!   → out of reach: the effort goes in turns to a better bound and a better plan
//!   → a descent by the sparse quiet patterns
//! ```

use std::time::Duration;

use grid_core::{BitGrid, Instant, Rng, Stopped};

use super::basis::Index;
use super::parts::Parts;
use super::quarters::Quarters;
use super::sets::{Incumbent, Sets};
use super::symmetry::Symmetry;
use super::terms::{Choice, Terms};
use super::{Context, Kernel, Lightest, Poll, Standing, flat, transform};

/// Work is counted in words handled, of which about this many take a second.
const WORK_PER_SECOND: f64 = 1e10;
/// The most work that a proof is expected to take, unless the effort is longer.
const REACH: f64 = 250.0 * WORK_PER_SECOND;
/// The manual promises a proof up to this dimension, however long it takes.
const ALWAYS_IN_REACH: usize = 40;
/// Work that is spent on a lucky find before a proof is declared out of reach.
const GLANCE: f64 = 0.1 * WORK_PER_SECOND;
/// The dimensions of the sub-spaces that improve an unproven plan: on most boards, and on those
/// with so many cells that their terms must merge to fit the cache.
const SUBSPACE: [usize; 2] = [24, 14];

/// Minimises the parts numbered `which`, one after another.
pub(super) fn minimise(
    kernel: &dyn Kernel,
    parts: &Parts,
    which: &[usize],
    plan: BitGrid,
    floor: u64,
    context: Context,
) -> Lightest {
    if which.is_empty() {
        return Lightest { plan, gap: 0 };
    }
    let presses = parts.presses(&plan);
    let best = Incumbent::new(plan);
    // A part that has not been searched might lose all of its presses.
    let mut gap: u64 = which.iter().map(|&part| presses[part]).sum();
    let mut out_of_reach = false;
    let mut time_left = context.run.effort();
    for (at, &part) in which.iter().enumerate().filter(|&(_, &part)| presses[part] > 0) {
        if context.run.check().is_err() {
            break;
        }
        gap -= presses[part];
        let elsewhere = best.presses() - presses[part];
        let watch = Watch { context, best: &best, gap_elsewhere: gap, floor, out_of_reach };
        let mut search =
            Search { kernel, parts, part, watch, elsewhere, bound: elsewhere, sets: None };
        if search.prove().is_ok() && !search.is_proven() {
            let share = time_left / (which.len() - at) as u32;
            time_left -= share;
            out_of_reach = true;
            search.persist(share);
        }
        if !search.is_proven() {
            gap += (best.presses() - search.bound).max(1);
        }
    }
    // Whatever the descent gains comes out of the gap, which stays open.
    let mut plan = best.plan();
    let bound = best.presses().saturating_sub(gap);
    if gap > 0 {
        let _: Result<(), Stopped> =
            kernel.descend(&mut plan, context.cells_in_effort(), &|| context.run.check());
        gap = plan.count_ones().saturating_sub(bound).max(1);
    }
    Lightest { plan, gap }
}

/// Reports one part's figures as the whole board's.
#[derive(Clone, Copy)]
struct Watch<'a> {
    context: Context<'a>,
    best: &'a Incumbent,
    gap_elsewhere: u64,
    floor: u64,
    out_of_reach: bool,
}

impl Watch<'_> {
    /// `bound` holds while the other parts stay as they are.
    fn poll(&self, best: u64, bound: u64) -> Result<(), Stopped> {
        let bound = bound.min(best).saturating_sub(self.gap_elsewhere).max(self.floor).min(best);
        self.context.run.report(best, bound, self.out_of_reach);
        self.context.run.check()
    }
}

struct Search<'a> {
    kernel: &'a dyn Kernel,
    parts: &'a Parts,
    part: usize,
    watch: Watch<'a>,
    /// The presses that are known to be outside the part.
    elsewhere: u64,
    /// With the other parts as they are, no plan that has not been met has fewer presses.
    bound: u64,
    sets: Option<Sets<'a>>,
}

impl<'a> Search<'a> {
    fn patterns(&self) -> &'a [usize] {
        &self.parts.groups[self.part]
    }

    fn is_proven(&self) -> bool {
        self.bound > self.watch.best.presses()
    }

    fn reach(&self) -> f64 {
        REACH.max(self.watch.context.run.effort().as_secs_f64() * WORK_PER_SECOND)
    }

    /// Polls with the bound as it is now.
    fn poller(&self) -> impl Fn() -> Result<(), Stopped> + Sync + use<'a> {
        let watch = self.watch;
        let bound = self.bound;
        move || watch.poll(watch.best.presses(), bound)
    }

    /// Tries each method that is expected to finish.
    fn prove(&mut self) -> Result<(), Stopped> {
        let dimension = self.patterns().len();
        // Below this the exact methods are quicker than a glance for a light plan.
        if dimension > 2 * self.watch.context.thresholds.easy {
            // A small share of what the quarters would take.
            let glance = GLANCE.min(4.0 * 2f64.powi(dimension.div_ceil(2).min(64) as i32));
            self.step_sets(glance, 10.0 * glance)?;
        }
        if dimension < Index::BITS as usize && !self.is_proven() {
            let plan = self.watch.best.plan();
            let context = self.watch.context;
            // The terms also end early where they would not fit the memory.
            match Terms::of_parts(
                self.kernel,
                self.parts,
                &[self.part],
                &plan,
                context,
                &self.poller(),
            ) {
                Ok(terms) => self.weigh_terms(&terms[0], &plan)?,
                Err(Stopped) => context.run.check()?,
            }
        }
        self.step_sets(GLANCE, self.reach())
    }

    /// Steps through the information sets for `glance` work, and on while a proof is in `reach`.
    fn step_sets(&mut self, mut glance: f64, reach: f64) -> Result<(), Stopped> {
        while !self.is_proven() {
            let poll = self.poller();
            let Watch { context, best, .. } = self.watch;
            poll()?;
            if self.sets.is_none() {
                self.sets = Sets::new(self.kernel, self.patterns(), best, self.elsewhere, context)?;
            }
            let Some(sets) = self.sets.as_mut().filter(|sets| !sets.is_spent()) else { break };
            glance -= sets.cost_of_step();
            if glance < 0.0 && sets.cost_to_prove() > reach {
                break;
            }
            self.step(&poll)?;
        }
        Ok(())
    }

    fn step(&mut self, poll: Poll) -> Result<(), Stopped> {
        let Some(sets) = &mut self.sets else { return Ok(()) };
        let stepped = sets.step(poll);
        self.bound = self.bound.max(sets.bound());
        stepped
    }

    /// Runs the quarters or the flat transform, or the one after the other if the first falls short.
    fn weigh_terms(&mut self, terms: &Terms, plan: &BitGrid) -> Result<(), Stopped> {
        let watch = self.watch;
        let context = self.watch.context;
        let dimension = terms.dimension();
        // A symmetry saves nothing until a quarter has more than one block.
        let symmetries = match dimension > 2 * context.thresholds.unlabelled + 4 {
            true => Symmetry::all(self.kernel, self.patterns(), plan, terms, &self.poller())?,
            false => vec![Symmetry::identity(dimension)],
        };
        let quarters = Quarters::new(terms, symmetries, context);
        let flat_cost = transform::cost(terms.all(), dimension);
        let quarters_cost = quarters.cost(context);
        let within_flat = dimension <= context.thresholds.flat
            && (dimension <= ALWAYS_IN_REACH || flat_cost <= self.reach());
        let rival_cost = if within_flat { flat_cost } else { self.reach() };
        if rival_cost.min(quarters_cost) > 10.0 * GLANCE {
            self.step_sets(GLANCE, rival_cost.min(quarters_cost))?;
        }

        // A choice's weight leaves out the presses that every solution has.
        let mut best = terms.current();
        let fixed = plan.count_ones() - best.weight;
        self.bound = self.bound.max(fixed);
        let known = self.bound;
        let report = |Standing { weight, bound, share }| {
            context.run.expect_proof(Some(share));
            watch.poll(fixed + weight, known.max(fixed + bound))
        };
        if !self.is_proven() && quarters_cost < rival_cost {
            // A proof that has begun is worth finishing late, unless another one is sure to finish.
            let budget = if within_flat { flat_cost } else { 2.0 * rival_cost };
            self.bound = known.max(fixed + quarters.improve(&mut best, budget, context, &report));
            context.run.expect_proof(None);
            self.offer(terms, plan, self.patterns(), best);
        }
        if within_flat && !self.is_proven() {
            context.run.check()?;
            let weighed = flat::improve(terms, &mut best, context, &report);
            context.run.expect_proof(None);
            self.offer(terms, plan, self.patterns(), best);
            self.bound = weighed.map(|()| u64::MAX)?;
        }
        Ok(())
    }

    /// `terms` were traced from `plan` over `patterns`.
    fn offer(&self, terms: &Terms, plan: &BitGrid, patterns: &[usize], choice: Choice) {
        let sum: Vec<usize> = terms.change_to(choice.index).map(|at| patterns[at]).collect();
        self.watch.best.offer(self.kernel.changed(plan, &sum));
    }

    /// Spends `time` in turns on a better plan and a better bound, or longer if that brings a proof
    /// within reach.
    fn persist(&mut self, time: Duration) {
        self.watch.out_of_reach = true;
        let start = Instant::now();
        let mut on_bound = Duration::ZERO;
        let mut rng = Rng::new(0);
        let mut take_turn = |search: &mut Self| {
            let poll = search.poller();
            let in_time = || poll().and(if start.elapsed() < time { Ok(()) } else { Err(Stopped) });
            in_time()?;
            // A step that could not finish in any useful time would only starve the plan.
            let is_useful = |sets: &Sets| {
                !sets.is_spent() && sets.cost_of_step() < 2.0 * WORK_PER_SECOND * time.as_secs_f64()
            };
            if on_bound <= start.elapsed() / 2 && search.sets.as_ref().is_some_and(is_useful) {
                let before = Instant::now();
                search.step(&in_time)?;
                on_bound += before.elapsed();
            } else {
                search.search_subspace(&mut rng, &in_time)?;
            }
            match search.sets.as_ref().is_some_and(|sets| sets.cost_to_prove() <= search.reach()) {
                true => search.step_sets(0.0, search.reach()),
                false => Ok(()),
            }
        };
        while !self.is_proven() && take_turn(self).is_ok() {}
    }

    /// Finds the best plan that differs from the present one by some few of the patterns.
    fn search_subspace(&self, rng: &mut Rng, poll: Poll) -> Result<(), Stopped> {
        let mut patterns = self.patterns().to_vec();
        let context = self.watch.context;
        rng.shuffle(&mut patterns);
        let plan = self.watch.best.plan();
        patterns.truncate(SUBSPACE[usize::from(plan.size().cells() > 1 << 18)]);
        let subspace = Parts::one(patterns);
        let terms = Terms::of_parts(self.kernel, &subspace, &[0], &plan, context, poll)?;
        let mut best = terms[0].current();
        let weighed = flat::improve(&terms[0], &mut best, context, &|_| poll());
        self.offer(&terms[0], &plan, &subspace.groups[0], best);
        weighed
    }
}
