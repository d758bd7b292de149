//! Adds sparse quiet patterns, such as two whole rows under `lines`, while one shortens the plan.

use crate::halt::Halt;
use crate::problem::plan::Plan;
use crate::problem::quiet::WORK_PER_TRACED_CELL;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, Method, Turn};

/// How much of what is left it may take to look for sparse patterns.
const MOST_OF_ALLOWANCE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Greedy {
    /// The cost of the plan that it last left.
    left_at: Option<u64>,
}

fn work(problem: &Problem) -> Option<f64> {
    let all = problem.tracing_work(problem.span()?.patterns)?;
    let most = problem.kernel_work()? + MOST_OF_ALLOWANCE * problem.context.allowance.step;
    Some(all.min(most))
}

impl Method for Greedy {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let applies = problem.colours() == 2 && problem.ask != Ask::Count;
        let is_new = self.left_at != Some(best.cost());
        work(problem).filter(|_| applies && is_new).map(|work| Bid::gain(work, FAIR))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let kernel = problem.kernel()?;
        let cells = (work(problem).unwrap_or(0.0) / WORK_PER_TRACED_CELL) as usize;
        let mut plan = turn.best.solution().bits().clone();
        let descended = kernel.descend(&mut plan, cells, &|| turn.poll());
        turn.best.offer(Plan::Bits(plan));
        self.left_at = Some(turn.best.cost());
        descended
    }
}
