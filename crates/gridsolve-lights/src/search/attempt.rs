//! The search for one way to end: its best plan so far, and what a part's coset does to it.

use std::sync::Arc;

use grid_core::Run;

use super::coset::Coset;
use super::methods::fourier;
use super::schedule::Algorithm;
use super::tariff::{Tariff, weigh};
use crate::bound::Bound;
use crate::halt::{Halt, Poll};
use crate::level::solution::presses;

/// A step of the descent, in nanoseconds: its own cost, and that of each button.
const WORK_PER_STEP: f64 = 10.0;
const WORK_PER_BUTTON: f64 = 1.0 / 24.0;

pub(crate) struct Attempt {
    /// How far each light must move.
    pub(crate) changes: Vec<u8>,
    pub(crate) plan: Vec<u8>,
    pub(crate) tariff: Option<Arc<Tariff>>,
    /// The plan's presses, or its weight under the tariff. The other figures are in the same unit.
    pub(crate) cost: u64,
    /// While a part is searched, it holds as long as the other parts stay as they are.
    pub(crate) bound: Bound,
    /// The presses that are known to be outside that part.
    pub(crate) elsewhere: u64,
    pub(crate) deepening: Deepening,
    /// Where there are several parts, how far each has come.
    pub(crate) parts: Vec<Standing>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    /// On the part's own presses.
    pub(crate) bound: u64,
    deepening: Deepening,
}

/// The work of the depths so far, from which that of the next is guessed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deepening {
    pub(crate) spent: f64,
    last: f64,
    /// The presses of the last depth. Another method may have ruled out those since.
    last_bound: u64,
    next: f64,
}

impl Deepening {
    /// What it will have used after another depth.
    pub(crate) fn due_at(&self) -> f64 {
        self.spent + self.next
    }
}

impl Attempt {
    pub(crate) fn new(
        changes: Vec<u8>,
        plan: Vec<u8>,
        tariff: Option<Arc<Tariff>>,
        bound: Bound,
    ) -> Self {
        let cost = weigh(tariff.as_deref(), &plan);
        Self {
            changes,
            plan,
            tariff,
            cost,
            bound,
            elsewhere: 0,
            deepening: Deepening::default(),
            parts: Vec::new(),
        }
    }

    pub(crate) fn weigh(&self, plan: &[u8]) -> u64 {
        weigh(self.tariff.as_deref(), plan)
    }

    /// For a coset's share of a plan.
    fn tariff_of(&self, coset: &Coset) -> Option<Tariff> {
        self.tariff.as_ref().map(|tariff| tariff.only(coset.members()))
    }

    /// Takes another plan, unless it is dearer.
    pub(crate) fn offer(&mut self, plan: Vec<u8>) {
        let cost = self.weigh(&plan);
        debug_assert!(cost >= self.bound.fewest(self.cost), "a plan undercuts the bound");
        if cost <= self.cost && plan != self.plan {
            // A part that had its least plan may no longer have it.
            self.parts.clear();
            self.cost = cost;
            self.plan = plan;
        }
    }

    /// Takes the least of the shortest plans.
    pub(crate) fn settle(&mut self, plan: Vec<u8>) {
        debug_assert!((self.bound.fewest(self.cost)..=self.cost).contains(&self.weigh(&plan)));
        self.cost = self.weigh(&plan);
        self.plan = plan;
        self.bound = Bound::ALL_MET;
    }

    /// Turns to one part. Without its coset, all presses count as the part's.
    pub(crate) fn resume(&mut self, coset: Option<&Coset>, standing: Standing) {
        let own = |coset: &Coset| weigh(self.tariff_of(coset).as_ref(), &coset.own(&self.plan));
        self.elsewhere = coset.map_or(0, |coset| self.cost - own(coset));
        self.bound = Bound(standing.bound.saturating_add(self.elsewhere));
        self.deepening = standing.deepening;
    }

    pub(crate) fn standing(&self) -> Standing {
        Standing { bound: self.bound.0 - self.elsewhere, deepening: self.deepening }
    }

    /// Lets `change` alter the coset's share of the plan. It is also given the presses outside that.
    pub(crate) fn within<T>(
        &mut self,
        coset: &Coset,
        change: impl FnOnce(&mut Vec<u8>, u64) -> T,
    ) -> T {
        let mut own = coset.own(&self.plan);
        let tariff = self.tariff_of(coset);
        let elsewhere = self.cost - weigh(tariff.as_ref(), &own);
        let result = change(&mut own, elsewhere);
        coset.put(&own, &mut self.plan);
        self.cost = elsewhere + weigh(tariff.as_ref(), &own);
        result
    }

    /// Makes the presses in a coset the least, or the least so far. `watch` is told those of the best plan.
    pub(crate) fn weigh_all(
        &mut self,
        coset: &Coset,
        method: Algorithm,
        run: &Run,
        watch: &(dyn Fn(u64) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        let tariff = self.tariff_of(coset);
        self.within(coset, |own, elsewhere| {
            if method == Algorithm::Fourier {
                return fourier::improve(coset, own, tariff.as_ref(), run, &|best| {
                    watch(elsewhere + best)
                });
            }
            debug_assert!(tariff.is_none(), "the descent counts presses");
            let most = presses(own);
            coset.descend(own, most, &mut { u64::MAX }, &|| watch(elsewhere + most)).map(drop)
        })
    }

    /// Looks at the plans with as many presses as the bound, unless that takes over `allowance`.
    pub(crate) fn deepen(&mut self, coset: &Coset, allowance: f64, poll: Poll) -> Result<(), Halt> {
        if self.deepening.next >= allowance {
            return Err(Halt::Spent);
        }
        let per_step = WORK_PER_STEP + WORK_PER_BUTTON * coset.buttons() as f64;
        let allowed = (allowance / per_step) as u64;
        let mut left = allowed;
        let Bound(bound) = self.bound;
        let found = self
            .within(coset, |own, elsewhere| coset.descend(own, bound - elsewhere, &mut left, poll));

        let work = (allowed - left) as f64 * per_step;
        let Deepening { spent, last, last_bound, next } = &mut self.deepening;
        *spent += work;
        // A depth that was cut short is not begun again until there is room for twice as much.
        *next = 2.0 * work;
        self.bound = if found? > 0 { Bound::ALL_MET } else { Bound(bound + 1) };
        // Each depth grows by a little less than the one before did.
        let depths = bound.saturating_sub(*last_bound).max(1) as f64;
        *next = if *last > 0.0 { 0.7 * work * (work / *last).powf(1.0 / depths) } else { work };
        *last = work;
        *last_bound = bound;
        Ok(())
    }
}

pub(crate) fn fewest_found(attempts: &[Attempt]) -> u64 {
    attempts.iter().map(|attempt| attempt.cost).min().unwrap_or(0)
}

pub(crate) fn lowest_bound(attempts: &[Attempt]) -> Bound {
    attempts.iter().map(|attempt| attempt.bound).min().unwrap_or(Bound::ALL_MET)
}

pub(crate) fn is_settled(attempts: &[Attempt]) -> bool {
    lowest_bound(attempts).settles(fewest_found(attempts))
}

pub(crate) fn is_count_proven(attempts: &[Attempt]) -> bool {
    lowest_bound(attempts).0 >= fewest_found(attempts)
}
