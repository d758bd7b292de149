//! Boards as problems. They have an algebra of their own, which works on whole words of cells.

use std::cell::OnceCell;
use std::sync::Arc;

use grid_core::{BitGrid, Run, SolveError};

use crate::algebra::gf2::System;
use crate::algebra::modular::Ring;
use crate::bound::{Bound, Found};
use crate::context::Context;
use crate::exhaustive::{self, Tried};
use crate::problem::plan::Plan;
use crate::problem::quiet::Quiet;
use crate::problem::tariff::Tariff;
use crate::problem::{Ask, Origin, Problem};
use crate::search::best::Best;
use crate::search::methods::PURPOSE_OF_ALGEBRA;
use crate::{Board, Solution, search};

/// One way to end, after its elimination.
pub(super) struct Eliminated<'a> {
    board: &'a Board,
    system: System,
    /// A plan, or else a certificate.
    pub(super) outcome: Result<BitGrid, BitGrid>,
}

impl<'a> Eliminated<'a> {
    pub(super) fn new(board: &'a Board, context: Context) -> Result<Self, SolveError> {
        context.run.only("algebra", PURPOSE_OF_ALGEBRA, || {
            let system = System::new(board, context.run, context.vectors)?;
            Ok(Self { board, outcome: system.solve(board, context.run)?, system })
        })
    }

    pub(super) fn nullity(&self) -> usize {
        self.system.nullity()
    }

    /// Gives `best` the first plan.
    fn quiet(self, best: &Best, ask: Ask, run: &Run) -> Quiet {
        let is_only = self.outcome.is_err() || self.nullity() == 0;
        self.outcome.into_iter().for_each(|plan| best.offer(Plan::Bits(plan)));
        if is_only {
            best.settle(Some(1));
        }
        let kernel = (!is_only && ask != Ask::Any).then(|| self.system.into_kernel(run).ok());
        let cells = self.board.size().cells();
        kernel.flatten().map_or_else(Quiet::default, |kernel| Quiet::of(kernel.into(), 2, cells))
    }
}

/// Searches the ways for one board to end. `known` is a plan for one of them.
pub(super) fn search(
    endings: Vec<Eliminated>,
    tariff: Option<&Arc<Tariff>>,
    known: Option<&BitGrid>,
    ask: Ask,
    context: Context,
) -> Vec<Best> {
    let boards: Vec<_> = endings.iter().map(|ending| (ending.board, OnceCell::new())).collect();
    let bests: Vec<Best> =
        boards.iter().map(|(board, _)| Best::new(tariff, board.least_presses())).collect();
    for ((board, _), best) in boards.iter().zip(&bests) {
        let solving = known.filter(|plan| board.replay(plan).is_ok());
        solving.into_iter().for_each(|plan| best.offer(Plan::Bits(plan.clone())));
    }
    let quiet = |(ending, best): (Eliminated, &Best)| ending.quiet(best, ask, context.run);
    let quiets: Vec<Quiet> = endings.into_iter().zip(&bests).map(quiet).collect();
    let problem = |at: usize| Problem {
        context,
        ask,
        ring: Ring::new(2, context.vectors),
        tariff: tariff.map(Arc::as_ref),
        origin: Origin::Board { board: boards[at].0, links: &boards[at].1 },
        quiet: &quiets[at],
        memory: context.run.memory() / boards.len(),
    };
    search::run(&(0..boards.len()).map(problem).collect::<Vec<_>>(), &bests);
    bests
}

pub(crate) fn solve(board: &Board, ask: Ask, context: Context) -> Result<Solution, SolveError> {
    let eliminated = Eliminated::new(board, context)?;
    let nullity = eliminated.nullity();
    let bests = match eliminated.outcome {
        Err(certificate) => return Ok(Solution::unsolvable(nullity, certificate)),
        Ok(plan) if nullity == 0 => return Ok(Solution::new(nullity, plan, Bound::ALL_MET)),
        Ok(_) => search(vec![eliminated], None, None, ask, context),
    };
    let Some(Found { plan: Plan::Bits(plan), bound, .. }) = Best::of_all(bests, ask) else {
        unreachable!("the elimination gave a plan");
    };
    debug_assert!(board.replay(&plan).is_ok());
    Ok(Solution::new(nullity, plan, bound))
}

/// By the exhaustive method. A stopped one gives some plan.
pub(crate) fn try_all(board: &Board, context: Context) -> Result<Solution, SolveError> {
    let run = context.run;
    let best =
        match run.only(exhaustive::NAME, exhaustive::WHY, || exhaustive::solve(board, run))? {
            Tried::All(solution) => return Ok(solution),
            Tried::Some(best) => best,
        };
    let some = solve(board, Ask::Any, context)?;
    let Some(plan) = best.filter(|plan| Some(plan.count_ones()) < some.answer()) else {
        return Ok(some);
    };
    let bound = Bound::unsearched(plan.count_ones(), board.least_presses());
    Ok(Solution::new(some.nullity(), plan, bound))
}

/// `plan` is one of the shortest.
pub(crate) fn count(board: &Board, plan: &BitGrid, context: Context) -> Option<u64> {
    let eliminated = Eliminated::new(board, context).ok()?;
    Best::count_of_all(&search(vec![eliminated], None, Some(plan), Ask::Count, context))
}
