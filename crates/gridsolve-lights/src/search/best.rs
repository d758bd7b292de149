//! The best plan so far, and what is proven about it. The methods meet only here.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use grid_core::lock;

use crate::bound::{Bound, Found};
use crate::problem::Ask;
use crate::problem::plan::Plan;
use crate::problem::tariff::{Tariff, most_legal};

/// A step's threads may share it.
pub(crate) struct Best {
    tariff: Option<Arc<Tariff>>,
    kept: Mutex<Kept>,
    /// Above every plan's, until there is one.
    cost: AtomicU64,
    ceiling: AtomicU64,
    bound: AtomicU64,
}

#[derive(Default)]
struct Kept {
    plan: Option<Arc<Plan>>,
    count: Option<u64>,
}

impl Best {
    /// Every plan has at least so many `presses`.
    pub(crate) fn new(tariff: Option<&Arc<Tariff>>, presses: u64) -> Self {
        Self {
            tariff: tariff.cloned(),
            kept: Mutex::default(),
            cost: u64::MAX.into(),
            ceiling: most_legal(tariff.map(Arc::as_ref)).into(),
            bound: (presses * tariff.map_or(1, |tariff| tariff.least_cost)).into(),
        }
    }

    /// For another problem under the same tariff, of which this `plan` is a solution.
    pub(super) fn of_part(&self, plan: Plan) -> Self {
        let best = Self::new(self.tariff.as_ref(), 0);
        best.offer(plan);
        best
    }

    /// # Panics
    /// Before the elimination, which always gives a plan.
    pub(super) fn solution(&self) -> Arc<Plan> {
        self.plan().expect("there are quiet patterns only beside a plan")
    }

    /// It solves the problem, but may go over a limit.
    pub(crate) fn plan(&self) -> Option<Arc<Plan>> {
        lock(&self.kept).plan.clone()
    }

    #[inline]
    pub(crate) fn cost(&self) -> u64 {
        self.cost.load(Relaxed)
    }

    /// The most that a plan of interest costs.
    #[inline]
    pub(crate) fn ceiling(&self) -> u64 {
        self.ceiling.load(Relaxed)
    }

    #[inline]
    pub(crate) fn bound(&self) -> Bound {
        Bound(self.bound.load(Relaxed))
    }

    /// How many plans cost as little as this one, if that is known and under 2^64.
    pub(crate) fn count(&self) -> Option<u64> {
        if self.cost() == 0 { Some(1) } else { lock(&self.kept).count }
    }

    /// Whether no plan of interest is left to find.
    pub(crate) fn is_settled(&self) -> bool {
        self.bound().settles(self.ceiling())
    }

    /// Whether only plans that tie are left.
    pub(crate) fn is_cost_proven(&self) -> bool {
        self.is_settled()
            || (self.bound().0 >= self.ceiling()
                && self.ceiling() < most_legal(self.tariff.as_deref()))
    }

    /// Keeps a solution if it is cheaper, or as cheap and less.
    pub(crate) fn offer(&self, plan: Plan) {
        let cost = plan.cost(self.tariff.as_deref());
        debug_assert!(cost >= self.bound().fewest(self.ceiling()), "a plan undercuts the bound");
        let mut kept = lock(&self.kept);
        if kept.plan.as_deref().is_none_or(|best| (cost, &plan) < (self.cost(), best)) {
            kept.plan = Some(Arc::new(plan));
            self.cost.store(cost, Relaxed);
            self.rival(cost);
        }
    }

    /// Some other plan costs so much, so no dearer one is of interest.
    pub(crate) fn rival(&self, cost: u64) {
        self.ceiling.fetch_min(cost, Relaxed);
    }

    /// Every plan that costs less than `bound` has been offered, or is of no interest.
    pub(crate) fn raise(&self, bound: Bound) {
        self.bound.fetch_max(bound.0.min(self.ceiling() + 1), Relaxed);
    }

    /// Every plan of interest has been met, and the least of the cheapest has been offered. Those are
    /// `count` in number, which only matters where that is asked.
    pub(crate) fn settle(&self, count: Option<u64>) {
        lock(&self.kept).count = count;
        self.bound.store(Bound::ALL_MET.0, Relaxed);
    }

    /// The cheapest plan of them all, with the lowest of their bounds.
    pub(crate) fn of_all(bests: Vec<Self>, ask: Ask) -> Option<Found<Plan>> {
        let mut bound = bests.iter().map(Self::bound).min()?;
        let found = bests.into_iter().filter_map(|best| Some((best.cost(), best.plan()?)));
        let (cost, plan) = found.min()?;
        if ask == Ask::Any && bound != Bound::ALL_MET {
            bound = Bound::unsearched(cost, bound.0);
        }
        Some(Found { plan: Arc::unwrap_or_clone(plan), cost, bound })
    }

    /// How many plans of them all are the cheapest.
    pub(crate) fn count_of_all(bests: &[Self]) -> Option<u64> {
        let cost =
            bests.iter().map(Self::cost).min().filter(|_| bests.iter().all(Self::is_settled))?;
        let mut cheapest = bests.iter().filter(|best| best.cost() == cost);
        cheapest.try_fold(0u64, |sum, best| sum.checked_add(best.count()?))
    }
}
