//! Chooses among the methods for a large part by their expected work, and gives up in good time.
//!
//! ```text
//! a probe through the information sets      proves a lightly scrambled board at once
//!   → the quarters or the Hadamard transform     whichever is cheaper, if one is within reach
//!   → the information sets to their end      if that is within reach
//!   → out of reach: the effort goes in turns to a better bound and a better plan
//!   → a descent by the sparse quiet patterns
//! ```
//!
//! A random 79×79 board is one part of 64 dimensions. The probe finds no light plan. The hadamard
//! transform would weigh 2^64 solutions, but the quarters only some 2^32 pairs, so they run, and end
//! with a bound above the best plan. On 159×159, with 128 dimensions, nothing is in reach.

use std::time::Duration;

use grid_core::{BitGrid, Rng};

use super::basis::Index;
use super::information_sets::{Incumbent, InformationSets};
use super::parts::Parts;
use super::quarters::Quarters;
use super::symmetry::Symmetry;
use super::terms::{Choice, Terms};
use super::{Context, Decoded, Standing, hadamard, transform};
use crate::algebra::gf2::kernel::Kernel;
use crate::bound::{Bound, Searched};
use crate::halt;
use crate::halt::{Halt, Poll};
use crate::search::time_split::{Clock, TimeSplit};

/// Work is counted in words handled, of which about this many take a second.
const WORK_PER_SECOND: f64 = 1e10;
/// The most work that a proof is expected to take, unless the effort is longer.
const REACH: f64 = 250.0 * WORK_PER_SECOND;
/// The manual promises a proof up to this dimension, however long it takes.
pub(crate) const ALWAYS_IN_REACH: usize = 40;
/// Work that is spent on a lucky find before a proof is declared out of reach.
const PROBE: f64 = 0.1 * WORK_PER_SECOND;

/// The dimensions of a sub-space that improves an unproven plan.
const SUBSPACE: usize = 24;
/// The same on a board with over `MANY_CELLS`, whose terms must merge to fit the cache.
const SMALL_SUBSPACE: usize = 14;
const MANY_CELLS: usize = 1 << 18;

pub(super) fn reach(context: Context) -> f64 {
    REACH.max(context.run.effort().as_secs_f64() * WORK_PER_SECOND)
}

/// Minimises the parts numbered `which`, one after another.
pub(super) fn minimise(
    kernel: &dyn Kernel,
    parts: &Parts,
    which: &[usize],
    plan: BitGrid,
    floor: u64,
    context: Context,
) -> Decoded {
    if which.is_empty() {
        return Decoded { plan, bound: Bound::ALL_MET };
    }
    let presses = parts.presses(&plan);
    let best = Incumbent::new(plan);
    let unsearched = |&part: &usize| Searched { presses: presses[part], bound: Bound::NONE };
    let mut searched: Vec<Searched> = which.iter().map(unsearched).collect();
    let mut gap_elsewhere: u64 = searched.iter().map(Searched::gap).sum();
    let mut out_of_reach = false;
    let mut time_left = context.run.effort();
    for (at, &part) in which.iter().enumerate().filter(|&(_, &part)| presses[part] > 0) {
        if context.run.check().is_err() {
            break;
        }
        gap_elsewhere -= presses[part];
        let elsewhere = best.presses() - presses[part];
        let watch = Watch { context, best: &best, gap_elsewhere, floor, out_of_reach };
        let mut search =
            Search { kernel, parts, part, watch, elsewhere, bound: Bound(elsewhere), sets: None };
        if search.prove().is_ok() && search.is_worth_persisting() {
            let share = time_left / (which.len() - at) as u32;
            time_left -= share;
            out_of_reach = true;
            let why = format!("a proof in {} dimensions is out of reach", search.patterns().len());
            context.run.only("persist", why, || search.persist(share));
        }
        debug_assert!(best.presses() <= elsewhere + presses[part], "a part's plan has grown");
        searched[at] = Searched {
            presses: best.presses() - elsewhere,
            bound: Bound(search.bound.0 - elsewhere),
        };
        gap_elsewhere += searched[at].gap();
    }
    let mut plan = best.plan();
    let bound = Bound::of_parts(best.presses(), &searched);
    if bound.0.max(floor) < best.presses() {
        let _: Result<(), Halt> =
            kernel.descend(&mut plan, context.cells_in_effort(), &|| halt::check(context.run));
    }
    Decoded { plan, bound }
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
    fn poll(&self, best: u64, bound: u64) -> Result<(), Halt> {
        let bound = bound.min(best).saturating_sub(self.gap_elsewhere).max(self.floor).min(best);
        self.context.run.report(best, bound, self.out_of_reach);
        halt::check(self.context.run)
    }
}

struct Search<'a> {
    kernel: &'a dyn Kernel,
    parts: &'a Parts,
    part: usize,
    watch: Watch<'a>,
    /// The presses that are known to be outside the part.
    elsewhere: u64,
    /// It holds while the other parts stay as they are.
    bound: Bound,
    sets: Option<InformationSets<'a>>,
}

impl<'a> Search<'a> {
    fn patterns(&self) -> &'a [usize] {
        &self.parts.groups[self.part]
    }

    fn is_proven(&self) -> bool {
        self.bound.settles(self.watch.best.presses())
    }

    /// False where only the tie between plans of one length is open.
    fn may_shorten(&self) -> bool {
        self.watch.best.presses() > self.bound.0.max(self.watch.floor)
    }

    fn effort(&self) -> f64 {
        self.watch.context.run.effort().as_secs_f64() * WORK_PER_SECOND
    }

    /// Not where the count is proven, and the effort could not bring the tie within reach.
    fn is_worth_persisting(&self) -> bool {
        let may_end =
            |sets: &InformationSets| sets.cost_to_prove() <= self.reach_of_sets() + self.effort();
        !self.is_proven() && (self.may_shorten() || self.sets.as_ref().is_some_and(may_end))
    }

    fn reach(&self) -> f64 {
        reach(self.watch.context)
    }

    /// A count that needed no search does not wait minutes for its tie.
    fn reach_of_sets(&self) -> f64 {
        if self.watch.best.presses() <= self.watch.floor { self.effort() } else { self.reach() }
    }

    /// Polls with the bound as it is now.
    fn poller(&self) -> impl Fn() -> Result<(), Halt> + Sync + use<'a> {
        let watch = self.watch;
        let Bound(bound) = self.bound;
        move || watch.poll(watch.best.presses(), bound)
    }

    /// Tries each method that is expected to finish.
    fn prove(&mut self) -> Result<(), Halt> {
        let dimension = self.patterns().len();
        // Below this the exact methods are quicker than a probe for a light plan.
        if dimension > 2 * self.watch.context.thresholds.easy {
            // A small share of what the quarters would take.
            let pairs = 2f64.powi(dimension.div_ceil(2).min(64) as i32);
            let probe = PROBE.min(pairs / 2.0);
            let reach = 10.0 * PROBE.min(4.0 * pairs);
            let why = "a lightly scrambled board is proven at once";
            self.watch
                .context
                .run
                .only("information-sets", why, || self.step_sets(probe, reach))?;
        }
        if dimension < Index::BITS as usize && !self.is_proven() {
            let plan = self.watch.best.plan();
            let context = self.watch.context;
            let which = [self.part];
            match Terms::of_parts(self.kernel, self.parts, &which, &plan, context, &self.poller()) {
                Ok(terms) => self.weigh_terms(&terms[0], &plan)?,
                Err(Halt::TooLarge) => {}
                Err(halt) => return Err(halt),
            }
        }
        if self.is_proven() {
            return Ok(());
        }
        let why = "no transform could finish, but a light plan can be proven";
        self.watch
            .context
            .run
            .only("information-sets", why, || self.step_sets(PROBE, self.reach_of_sets()))
    }

    /// Steps through the information sets for `probe` work, and on while a proof is in `reach`.
    fn step_sets(&mut self, mut probe: f64, reach: f64) -> Result<(), Halt> {
        while !self.is_proven() {
            let poll = self.poller();
            let Watch { context, best, .. } = self.watch;
            poll()?;
            if self.sets.is_none() {
                self.sets = InformationSets::new(
                    self.kernel,
                    self.patterns(),
                    best,
                    self.elsewhere,
                    context,
                )?;
            }
            let Some(sets) = self.sets.as_mut().filter(|sets| !sets.is_spent()) else { break };
            probe -= sets.cost_of_step();
            if probe < 0.0 && sets.cost_to_prove() > reach {
                break;
            }
            self.step(&poll)?;
        }
        Ok(())
    }

    fn step(&mut self, poll: Poll) -> Result<(), Halt> {
        let Some(sets) = &mut self.sets else { return Ok(()) };
        let stepped = sets.step(poll);
        self.bound = self.bound.max(Bound(sets.bound()));
        stepped
    }

    /// Runs the quarters or the Hadamard transform, or the one after the other if the first falls short.
    fn weigh_terms(&mut self, terms: &Terms, plan: &BitGrid) -> Result<(), Halt> {
        let watch = self.watch;
        let context = self.watch.context;
        let dimension = terms.dimension();
        let symmetries = Symmetry::worth_using(
            self.kernel,
            self.patterns(),
            plan,
            terms,
            context,
            &self.poller(),
        )?;
        let quarters = Quarters::new(terms, symmetries, context);
        let hadamard_cost = transform::cost(terms.all(), dimension);
        let quarters_cost = quarters.cost(context);
        let within_hadamard = dimension <= context.thresholds.hadamard
            && (dimension <= ALWAYS_IN_REACH || hadamard_cost <= self.reach());
        let rival_cost = if within_hadamard { hadamard_cost } else { self.reach() };
        let cost = rival_cost.min(quarters_cost);
        if cost > 10.0 * PROBE || plan.size().cells() <= context.thresholds.few_cells {
            let why = "a light plan is proven sooner than a transform ends";
            context
                .run
                .only("information-sets", why, || self.step_sets(PROBE.min(cost / 10.0), cost))?;
        }

        // A choice's weight leaves out the presses that every solution has.
        let mut best = terms.current();
        let fixed = plan.count_ones() - best.weight;
        self.bound = self.bound.max(Bound(fixed));
        let Bound(known) = self.bound;
        let why =
            |cost: f64| format!("{dimension} dimensions, about {:.1e} s", cost / WORK_PER_SECOND);
        let report = |Standing { weight, bound, share }| {
            context.run.expect_proof(Some(share));
            watch.poll(fixed + weight, known.max(fixed + bound))
        };
        if !self.is_proven() && quarters_cost < rival_cost {
            // A proof that has begun is worth finishing late, unless another one is sure to finish.
            let budget = if within_hadamard { hadamard_cost } else { 2.0 * rival_cost };
            // A tie is not, and the quarters overrun where very many plans have one length.
            let for_tie = (self.effort() + 2.0 * quarters_cost) / WORK_PER_SECOND;
            let clock = Clock::new(Duration::try_from_secs_f64(for_tie).unwrap_or(Duration::MAX));
            let report = |standing: Standing| {
                let is_tie = fixed + standing.weight <= known.max(watch.floor);
                if is_tie && !within_hadamard {
                    clock.check()?;
                }
                report(standing)
            };
            let improve = || quarters.improve(&mut best, budget, context, &report);
            self.bound =
                Bound(known.max(fixed + context.run.only("quarters", why(quarters_cost), improve)));
            context.run.expect_proof(None);
            self.offer(terms, plan, self.patterns(), best);
        }
        if within_hadamard && !self.is_proven() {
            context.run.check()?;
            let improve = || hadamard::improve(terms, &mut best, context, &report);
            let weighed = context.run.only("hadamard", why(hadamard_cost), improve);
            context.run.expect_proof(None);
            self.offer(terms, plan, self.patterns(), best);
            self.bound = weighed.map(|()| Bound::ALL_MET)?;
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
        let mut turns = TimeSplit::new(time);
        while self.is_worth_persisting() && self.take_turn(&mut turns).is_ok() {}
    }

    fn take_turn(&mut self, turns: &mut TimeSplit) -> Result<(), Halt> {
        let poll = self.poller();
        let clock = turns.clock();
        let in_time = || poll().and_then(|()| clock.check());
        in_time()?;
        // A step that could not finish in any useful time would only starve the plan.
        let longest_step = 2.0 * WORK_PER_SECOND * clock.time.as_secs_f64();
        let is_useful =
            |sets: &InformationSets| !sets.is_spent() && sets.cost_of_step() < longest_step;
        if turns.is_for_bound() && self.sets.as_ref().is_some_and(is_useful) {
            turns.on_bound(|| self.step(&in_time))?;
        } else {
            self.search_subspace(&mut turns.rng, &in_time)?;
        }
        if self.sets.as_ref().is_some_and(|sets| sets.cost_to_prove() <= self.reach_of_sets()) {
            self.step_sets(0.0, self.reach_of_sets())?;
        }
        Ok(())
    }

    /// Finds the best plan that differs from the present one by some few of the patterns.
    fn search_subspace(&self, rng: &mut Rng, poll: Poll) -> Result<(), Halt> {
        let mut patterns = self.patterns().to_vec();
        let context = self.watch.context;
        rng.shuffle(&mut patterns);
        let plan = self.watch.best.plan();
        patterns.truncate(if plan.size().cells() > MANY_CELLS { SMALL_SUBSPACE } else { SUBSPACE });
        let subspace = Parts::one(patterns);
        let terms = Terms::of_parts(self.kernel, &subspace, &[0], &plan, context, poll)?;
        let mut best = terms[0].current();
        let weighed = hadamard::improve(&terms[0], &mut best, context, &|_| poll());
        self.offer(&terms[0], &plan, &subspace.groups[0], best);
        weighed
    }
}
