//! Tries every sum of the few patterns that join many small parts, and under each weighs those alone.

use std::sync::Mutex;

use grid_core::lock;
use grid_core::row::bits;

use super::parts::Small;
use crate::bound::Bound;
use crate::halt::Halt;
use crate::problem::Problem;
use crate::problem::plan::Plan;
use crate::problem::tally::Tally;
use crate::search::best::Best;
use crate::search::method::{Bid, Method, Standing, Turn};

const WORK_PER_CELL_VISIT: f64 = 8.0;
const CELLS_WORTH_THREADS: usize = 4096;

#[derive(Default)]
pub(super) struct Hubs;

impl Method for Hubs {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        let parts = problem.quiet.parts().filter(|parts| !parts.hubs.is_empty())?;
        let visits =
            parts.cost(problem.layout().cells() as f64, problem.context.thresholds.values_per_cell);
        Some(Bid::sure(WORK_PER_CELL_VISIT * visits))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let small = Small::of(problem, problem.parts(&|| turn.poll())?)?;
        let all: Vec<usize> = (0..small.parts.groups.len()).collect();
        let plan = turn.best.solution();
        let choices = 1 << small.parts.hubs.len();
        let tally = Mutex::new(Some(Tally::up_to(turn.best.cost())));
        let try_hubs = |_: &mut (), choice: usize| {
            let share = choice as f64 / choices as f64;
            let poll =
                || (turn.watch)(Standing { cost: turn.best.cost(), bound: Bound::NONE, share });
            let hubs: Vec<usize> = bits(choice as u64).map(|hub| small.parts.hubs[hub]).collect();
            let (found, count) =
                small.minimise(&all, &small.kernel.changed(plan.bits(), &hubs), &poll)?;
            let found = Plan::Bits(found);
            let cost = found.cost(small.tariff);
            turn.best.offer(found);
            let mut tally = lock(&tally);
            *tally = tally.and_then(|tally| tally.with(cost, count?));
            poll()
        };
        let is_large = plan.bits().size().cells() > CELLS_WORTH_THREADS;
        problem.context.run.tasks(choices, is_large, || (), try_hubs)?;
        turn.best.settle(lock(&tally).map(|tally| tally.plans));
        Ok(())
    }
}
