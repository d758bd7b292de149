//! Information-set decoding, after Stern. It finds short plans on any wiring, and proves nothing.
//!
//! The quiet patterns are kept so that each presses one button, its *pivot*, which no other does. The
//! pivots are an *information set*, and exactly one solution presses none of them. A short plan is
//! likely to press few, so it is that solution plus a pattern or two. If not, some pivots are swapped
//! for random buttons, and the search goes on.
//!
//! A short plan is also likely to spare a *window* of a few other buttons. So only those pairs of
//! patterns are weighed that cancel the solution there, and a table of the windows finds them.

mod tableau;

use std::sync::Mutex;

use grid_core::lock;
use tableau::Tableau;

use crate::halt::Halt;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, Turn};

/// So many searches go their own ways, however many threads there are.
const WALKERS: usize = 2;
/// A step takes an eighth of the work of all before it, within these.
const LEAST_STEP: f64 = 5e4;
const MOST_STEP: f64 = 1e7;
const WORK_WORTH_THREADS: f64 = 5e5;

#[derive(Default)]
pub(super) struct Isd {
    walkers: Vec<Mutex<Tableau>>,
    spent: f64,
}

impl Isd {
    /// The information sets that each walker tries in the next step, and the work of that.
    fn next(&self, problem: &Problem) -> Option<(usize, f64)> {
        let each = lock(self.walkers.first()?).work(problem.tariff.is_some());
        let sets = ((self.spent / 8.0).clamp(LEAST_STEP, MOST_STEP) / each).ceil();
        Some((sets as usize, sets * each))
    }
}

impl Method for Isd {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        let span = problem.span().filter(|_| problem.ask != Ask::Count)?;
        let pivoting = (span.patterns as f64).powi(2) * span.buttons as f64 / 16.0;
        let work = self.next(problem).map_or(problem.coset_work()? + pivoting, |(_, work)| work);
        let share = match problem.extent() {
            _ if problem.is_board_like() => FAIR,
            Some(extent) if extent.is_sparse && !extent.has_few_lights() => FAIR / 2.0,
            _ => 2.0 * LIKELY,
        };
        Some(Bid::gain(work, share))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let coset = problem.coset(&|| turn.poll())?;
        let plan = turn.best.solution();
        let own = coset.own(&plan);
        let Some((sets, work)) = self.next(problem) else {
            let first = Tableau::new(coset, &own, &|| turn.poll())?;
            self.walkers = (0..WALKERS).map(|seed| first.seeded(seed as u64).into()).collect();
            return Ok(());
        };
        self.spent += work;
        let walk = |_: &mut (), walker: usize| {
            let mut tableau = lock(&self.walkers[walker]);
            let mut lightest = coset.cost(&own);
            for _ in 0..sets {
                if let Some(found) = tableau.try_another_set(coset, lightest) {
                    lightest = coset.cost(&found);
                    turn.best.offer(coset.placed(&found, &plan));
                }
            }
            turn.poll()
        };
        problem.context.run.tasks(WALKERS, work > WORK_WORTH_THREADS, || (), walk)
    }
}
