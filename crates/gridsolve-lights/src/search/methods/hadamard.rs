//! Weighs every solution in two colours, in one Walsh–Hadamard transform.

use std::ops::Range;
use std::sync::Mutex;

use grid_core::{BitGrid, lock};

use crate::algebra::kernel::Kernel;
use crate::bound::Bound;
use crate::context::{Context, REACH};
use crate::halt::Halt;
use crate::problem::plan::Plan;
use crate::problem::quiet::Traced;
use crate::problem::tally::Tally;
use crate::problem::terms::{Choice, Terms};
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, Method, Standing, Turn};
use crate::search::transform::{self, Collector, transform};

/// The manual promises a proof up to this dimension, however long it takes.
const ALWAYS_IN_REACH: usize = 40;
/// The most dimensions that the transform can number, whatever the effort.
const MOST_DIMENSIONS: usize = 60;
/// Up to here it is quicker to weigh each solution alone.
const FEW_DIMENSIONS: usize = 3;
/// Allocating and filling the tables.
const START: f64 = 3e3;

#[derive(Default)]
pub(super) struct Hadamard;

/// The least of the lightest solutions so far, and how many those are if that is asked.
#[derive(Clone, Copy)]
pub(super) struct Lightest {
    pub(super) choice: Choice,
    pub(super) tally: Tally,
}

/// Is told the lightest weight so far, and what share of the work is done.
pub(super) type Report<'a> = &'a (dyn Fn(u64, f64) -> Result<(), Halt> + Sync);

/// The work that is left, which before the terms are traced is only a hope.
pub(super) fn work(problem: &Problem) -> Option<f64> {
    let dimension = problem.span()?.patterns;
    let work = match problem.quiet.traced() {
        _ if dimension > MOST_DIMENSIONS => return None,
        Some(traced) => transform::cost(traced.terms.all(), dimension),
        None => transform::cost(std::iter::empty(), dimension) + problem.terms_work()?,
    };
    Some(if dimension <= ALWAYS_IN_REACH { REACH.min(START + work) } else { work })
}

impl Method for Hadamard {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        work(problem).map(Bid::sure)
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let was_hope = problem.quiet.traced().is_none();
        let Traced { terms, plan } = problem.traced(turn.best.solution(), &|| turn.poll())?;
        if was_hope && terms.dimension() > problem.context.thresholds.easy {
            return Ok(());
        }
        // A choice's weight leaves out what every solution costs.
        let fixed = plan.cost(problem.tariff) - terms.current().weight;
        let report = |weight, share| {
            (turn.watch)(Standing { cost: fixed + weight, bound: Bound(fixed), share })
        };
        let (lightest, finished) = weigh_all(terms, problem.ask, problem.context, &report);
        turn.best.offer(chosen(&**problem.kernel()?, terms, plan.bits(), lightest.choice));
        finished.map(|()| turn.best.settle(Some(lightest.tally.plans)))
    }
}

/// The plan of a choice. The `terms` were traced from `plan` over the whole kernel.
pub(super) fn chosen(kernel: &dyn Kernel, terms: &Terms, plan: &BitGrid, choice: Choice) -> Plan {
    Plan::Bits(kernel.changed(plan, &terms.change_to(choice.index).collect::<Vec<_>>()))
}

/// If `report` stops it, it still has the best so far.
pub(super) fn weigh_all(
    terms: &Terms,
    ask: Ask,
    context: Context,
    report: Report,
) -> (Lightest, Result<(), Halt>) {
    let choice = terms.current();
    let dimension = terms.dimension();
    let lightest = Mutex::new(Lightest { choice, tally: Tally::up_to(choice.weight) });
    let keeper = Keeper { lightest, dimension, is_counting: ask == Ask::Count, report };
    let finished = if dimension <= FEW_DIMENSIONS {
        (0..1 << dimension).for_each(|index| keeper.take(&mut [terms.weigh(index)]));
        Ok(())
    } else {
        transform(terms.all(), dimension, context, &keeper)
    };
    (*lock(&keeper.lightest), finished)
}

struct Keeper<'a> {
    lightest: Mutex<Lightest>,
    dimension: usize,
    is_counting: bool,
    report: Report<'a>,
}

impl Collector for Keeper<'_> {
    fn wants_one(&self) -> bool {
        !self.is_counting
    }

    fn ceiling(&self, indices: Range<u64>) -> Option<u64> {
        let best = lock(&self.lightest).choice;
        let wants_ties = self.is_counting || best.index > indices.start.into();
        best.weight.checked_sub((!wants_ties).into())
    }

    fn take(&self, found: &mut [Choice]) {
        let mut lightest = lock(&self.lightest);
        // A small transform is padded with further indices.
        for &choice in found.iter().filter(|choice| choice.index >> self.dimension == 0) {
            lightest.choice = lightest.choice.min(choice);
            lightest.tally.add(choice.weight);
        }
    }

    fn poll(&self, share: f64) -> Result<(), Halt> {
        let weight = lock(&self.lightest).choice.weight;
        (self.report)(weight, share)
    }
}
