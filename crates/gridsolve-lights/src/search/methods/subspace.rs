//! Finds the best plan that differs from the present one by a few random quiet patterns.

use grid_core::Rng;

use super::{fourier, hadamard};
use crate::algebra::kernel::Subspace;
use crate::halt::Halt;
use crate::problem::coset::Coset;
use crate::problem::terms::Terms;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, Turn};

/// The patterns of a step in two colours.
const DIMENSIONS: usize = 24;
/// The same among so many buttons that their terms must merge to fit the cache.
const FEWER_DIMENSIONS: usize = 14;
const MANY_BUTTONS: usize = 1 << 18;
/// The solutions of a step in more colours.
const SOLUTIONS: f64 = 1e6;
/// In two colours: the transform, and making a button's term.
const WORK_OF_TRANSFORM: f64 = 1e6;
const WORK_PER_TERM: f64 = 100.0;

#[derive(Default)]
pub(super) struct Subspaces {
    steps: u64,
}

impl Method for Subspaces {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        let span = problem.span().filter(|_| problem.ask != Ask::Count)?;
        let weighing = match problem.colours() {
            2 => WORK_OF_TRANSFORM + WORK_PER_TERM * span.buttons.min(MANY_BUTTONS) as f64,
            _ => fourier::work(problem, span.buttons, SOLUTIONS),
        };
        let share = if problem.is_board_like() { LIKELY } else { FAIR / 2.0 };
        Some(Bid::gain(problem.tracing_work(DIMENSIONS)? + weighing, share))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let whole = problem.kernel()?.clone();
        let mut patterns: Vec<usize> = (0..whole.nullity()).collect();
        self.steps += 1;
        Rng::new(self.steps).shuffle(&mut patterns);
        patterns.truncate(match problem.colours() {
            2 if whole.size().cells() > MANY_BUTTONS => FEWER_DIMENSIONS,
            2 => DIMENSIONS,
            colours => SOLUTIONS.log(colours.into()) as usize,
        });
        let subspace = Subspace { whole, patterns };
        let poll = || turn.poll();
        if problem.colours() > 2 {
            let coset = Coset::new(problem.ring, &subspace, problem.tariff, &poll)?;
            return fourier::weigh_all(&coset, problem, turn).map(drop);
        }
        let plan = turn.best.solution();
        let terms = Terms::of(&subspace, plan.bits(), problem.tariff, problem.context, &poll)?;
        let (lightest, finished) =
            hadamard::weigh_all(&terms, problem.ask, problem.context, &|_, _| poll());
        turn.best.offer(hadamard::chosen(&subspace, &terms, plan.bits(), lightest.choice));
        finished
    }
}
