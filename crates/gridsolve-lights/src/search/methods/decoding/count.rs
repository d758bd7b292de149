//! Counts the lightest solutions. The parts do not affect each other, so their counts multiply.

use std::ops::Range;
use std::sync::Mutex;

use grid_core::{BitGrid, lock};

use super::basis::Index;
use super::parts::Parts;
use super::quarters::{Quarters, Ties};
use super::strategy::{ALWAYS_IN_REACH, reach};
use super::symmetry::Symmetry;
use super::terms::{Choice, Terms};
use super::transform::{Collector, transform};
use super::{Context, transform};
use crate::algebra::gf2::kernel::Kernel;
use crate::halt;
use crate::halt::Halt;
use crate::search::tally::Tally;

struct Counter<'a> {
    tally: Mutex<Tally>,
    /// A small transform is padded with further indices.
    end: Index,
    context: Context<'a>,
}

impl Collector for Counter<'_> {
    fn wants_one(&self) -> bool {
        false
    }

    fn ceiling(&self, _: Range<u64>) -> Option<u64> {
        Some(lock(&self.tally).presses)
    }

    fn take(&self, found: &mut [Choice]) {
        let mut tally = lock(&self.tally);
        found
            .iter()
            .filter(|choice| choice.index < self.end)
            .for_each(|choice| tally.add(choice.weight));
    }

    fn poll(&self, _: f64) -> Result<(), Halt> {
        halt::check(self.context.run)
    }
}

/// `plan` is any solution, though a light one saves work.
pub(crate) fn tally(kernel: &dyn Kernel, plan: &BitGrid, context: Context) -> Result<Tally, Halt> {
    let mut whole = Tally { presses: plan.count_ones(), plans: 1 };
    if kernel.nullity() == 0 {
        return Ok(whole);
    }
    let mut parts = Parts::find(kernel, context)?;
    if !parts.hubs.is_empty() {
        parts = Parts::one((0..kernel.nullity()).collect());
    }
    if parts.groups.iter().any(|group| group.len() >= Index::BITS as usize) {
        return Err(Halt::TooLarge);
    }
    let all: Vec<usize> = (0..parts.groups.len()).collect();
    let terms = Terms::of_parts(kernel, &parts, &all, plan, context, &|| halt::check(context.run))?;
    for (patterns, terms) in parts.groups.iter().zip(&terms) {
        let own = match by_quarters(kernel, patterns, plan, terms, context)? {
            Some(own) => own,
            None => hadamard(terms, context)?,
        };
        debug_assert!(own.plans > 0 && own.presses <= terms.current().weight);
        whole.presses -= terms.current().weight - own.presses;
        whole.plans = whole.plans.checked_mul(own.plans).ok_or(Halt::TooLarge)?;
    }
    Ok(whole)
}

/// `None` where the Hadamard transform is quicker, or the quarters fall short.
fn by_quarters(
    kernel: &dyn Kernel,
    patterns: &[usize],
    plan: &BitGrid,
    terms: &Terms,
    context: Context,
) -> Result<Option<Tally>, Halt> {
    if terms.dimension() <= context.thresholds.easy {
        return Ok(None);
    }
    let poll = || halt::check(context.run);
    let symmetries = Symmetry::worth_using(kernel, patterns, plan, terms, context, &poll)?;
    let mut quarters = Quarters::new(terms, symmetries, context);
    let budget = transform::cost(terms.all(), terms.dimension()).min(reach(context));
    if quarters.cost(context) >= budget {
        return Ok(None);
    }
    let mut best = terms.current();
    quarters.ties = Some(Mutex::new(Ties::up_to(best.weight)));
    let bound = quarters.improve(&mut best, 2.0 * budget, context, &|_| poll());
    let plans = quarters.ties.as_ref().and_then(|ties| lock(ties).count());
    Ok(plans.filter(|_| bound > best.weight).map(|plans| Tally { presses: best.weight, plans }))
}

fn hadamard(terms: &Terms, context: Context) -> Result<Tally, Halt> {
    const FEW_DIMENSIONS: usize = 5;
    let dimension = terms.dimension();
    let mut tally = Tally::up_to(terms.current().weight);
    if dimension <= FEW_DIMENSIONS {
        (0..1 << dimension).for_each(|index| tally.add(terms.weigh(index).weight));
        return Ok(tally);
    }
    let is_in_reach =
        dimension <= ALWAYS_IN_REACH || transform::cost(terms.all(), dimension) <= reach(context);
    if !is_in_reach || dimension > context.thresholds.hadamard {
        return Err(Halt::TooLarge);
    }
    let counter = Counter { tally: Mutex::new(tally), end: 1 << dimension, context };
    transform(terms.all(), dimension, context, &counter)?;
    Ok(*lock(&counter.tally))
}
