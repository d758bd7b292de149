//! A level as a problem for each way to end. A rectangle in two colours goes by the algebra of boards.

use std::sync::Arc;

use grid_core::{BitGrid, SolveError};

use crate::algebra::level::Algebra;
use crate::algebra::modular::Ring;
use crate::bound::{Bound, Found};
use crate::context::Context;
use crate::level::solution::{Outcome, presses};
use crate::problem::equations::Equations;
use crate::problem::plan::button;
use crate::problem::quiet::Quiet;
use crate::problem::tariff::{Tariff, most_legal};
use crate::problem::{Ask, Origin, Problem};
use crate::search::best::Best;
use crate::solver::board::{self, Eliminated};
use crate::{Board, Level, LevelSolution, Solution, exhaustive, search};

/// The nullity, and the best plan or the certificate.
type Solved = (Option<usize>, Outcome);

/// `known` holds the equations from an earlier level with the same rules.
pub(super) fn solve(
    level: &Level,
    known: &mut Option<Box<Equations>>,
    ask: Ask,
    context: Context,
) -> Result<LevelSolution, SolveError> {
    let equations = match known {
        Some(equations) => equations,
        None => known.insert(Box::new(Equations::new(level, ring(level, context), ask)?)),
    };
    let in_own_unit = |Found { plan, cost, bound }: Found| Found {
        plan,
        cost: cost * equations.unit,
        bound: Bound(bound.0.saturating_mul(equations.unit)),
    };
    let (nullity, outcome) = match level.boards() {
        Some(boards) => solve_boards(level, &boards, equations, ask, context),
        None => solve_wiring(level, equations, ask, context),
    }?;
    Ok(level.solution(nullity, outcome.map(in_own_unit)))
}

/// By the exhaustive method. A stopped one gives some plan.
pub(super) fn try_all(level: &Level, context: Context) -> Result<LevelSolution, SolveError> {
    let Some(boards) = level.boards().filter(|_| !level.is_priced()) else {
        let run = context.run;
        let tried =
            run.only(exhaustive::NAME, exhaustive::WHY, || exhaustive::level::solve(level, run))?;
        return tried.map_or_else(|| solve(level, &mut None, Ask::Any, context), Ok);
    };
    let solutions =
        boards.iter().map(|board| board::try_all(board, context)).collect::<Result<Vec<_>, _>>()?;
    let all: Vec<(u64, Bound, &BitGrid)> = solutions.iter().filter_map(Solution::found).collect();
    let best = all.iter().map(|&(cost, _, plan)| (cost, plan)).min();
    let outcome =
        match best.zip(all.iter().map(|found| found.1).min()) {
            Some(((cost, plan), bound)) => Ok(Found { plan: level.values_of(plan), cost, bound }),
            None => Err(Some(level.certificate_of(&Vec::from_iter(
                solutions.iter().filter_map(Solution::certificate),
            )))),
        };
    Ok(level.solution(Some(solutions[0].nullity()), outcome))
}

/// `best` is one of the cheapest plans.
pub(super) fn count(level: &Level, best: &[u8], context: Context) -> Option<u64> {
    // Without lights every way to end is the same, and they must not each count this plan.
    if presses(best) == 0 {
        return Some(1);
    }
    let equations = Equations::new(level, ring(level, context), Ask::Count).ok()?;
    let Some(boards) = level.boards() else {
        return Best::count_of_all(
            &search_wiring(level, &equations, Some(best), Ask::Count, context).0,
        );
    };
    let mut known = BitGrid::new(boards[0].size());
    level.blank().positions().zip(best).for_each(|(pos, &times)| known.set(pos, times == 1));
    let tariff = by_cell(level, &boards[0], &equations);
    let endings = eliminate(&boards, context).ok()?;
    Best::count_of_all(&board::search(endings, tariff.as_ref(), Some(&known), Ask::Count, context))
}

fn ring(level: &Level, context: Context) -> Ring {
    Ring::new(level.colours(), context.vectors)
}

/// Also returns the nullity, if a method has told it without the algebra.
fn search_wiring(
    level: &Level,
    equations: &Equations,
    known: Option<&[u8]>,
    ask: Ask,
    context: Context,
) -> (Vec<Best>, Option<usize>) {
    let ring = equations.ring;
    let endings: Vec<(Vec<u8>, Quiet)> =
        level.changes(ring).map(|changes| (changes, Quiet::default())).collect();
    // One press moves the lights only so far.
    let reach = level.rules.longest_reach().max(1);
    let unsearched = |(changes, _): &(Vec<u8>, _)| {
        Best::new(equations.tariff.as_ref(), presses(changes).div_ceil(reach))
    };
    let bests: Vec<Best> = endings.iter().map(unsearched).collect();
    let problem = |at: usize| Problem {
        context,
        ask,
        ring,
        tariff: equations.tariff.as_deref(),
        origin: Origin::Level { level, equations, changes: &endings[at].0 },
        quiet: &endings[at].1,
        memory: context.run.memory() / endings.len(),
    };
    let problems: Vec<Problem> = (0..endings.len()).map(problem).collect();
    if let Some(known) = known {
        let mut played = level.clone();
        played.press_all(known.iter().map(|&times| times.into()));
        let solved = level.endings().position(|ending| ending == played.lights);
        solved.into_iter().for_each(|at| bests[at].offer(problems[at].plan(known.to_vec())));
    }
    search::run(&problems, &bests);
    (bests, endings.iter().find_map(|(_, quiet)| quiet.nullity.get()))
}

fn solve_wiring(
    level: &Level,
    equations: &Equations,
    ask: Ask,
    context: Context,
) -> Result<Solved, SolveError> {
    let run = context.run;
    let (bests, nullity) = search_wiring(level, equations, None, ask, context);
    let is_settled = bests.iter().all(Best::is_settled);
    let nullity_of = |algebra: &Algebra| algebra.orders().count();
    let legal = most_legal(equations.tariff.as_deref());
    if let Some(Found { plan, cost, bound }) =
        Best::of_all(bests, ask).filter(|found| found.cost <= legal)
    {
        let nullity = nullity.or(equations.eliminated().map(nullity_of));
        let plan = plan.into_times(level.buttons());
        return Ok((
            nullity.and_then(|nullity| level.nullity(nullity)),
            Ok(Found { plan, cost, bound }),
        ));
    }
    let algebra = equations.algebra(level, run)?;
    let certificate =
        match level.changes(equations.ring).any(|changes| algebra.solve(changes).is_some()) {
            // The equations have solutions, but each goes over a limit.
            true if is_settled => None,
            true => return Err(SolveError::Stopped),
            false => Some(run.only("certificate", "there is no plan", || {
                Algebra::certificate(level, equations.ring, run)
            })?),
        };
    Ok((level.nullity(nullity_of(algebra)), Err(certificate)))
}

fn eliminate<'a>(boards: &'a [Board], context: Context) -> Result<Vec<Eliminated<'a>>, SolveError> {
    boards.iter().map(|board| Eliminated::new(board, context)).collect()
}

/// The tariff for a board, which has a button on each cell. No plan presses those on the holes.
fn by_cell(level: &Level, board: &Board, equations: &Equations) -> Option<Arc<Tariff>> {
    let tariff = equations.tariff.clone()?;
    if board.holes().is_none() {
        return Some(tariff);
    }
    let mut buttons = vec![0; board.size().cells()];
    level
        .blank()
        .positions()
        .zip(0..)
        .for_each(|(pos, own)| buttons[button(pos, board.size())] = own);
    Some(Arc::new(tariff.only(&buttons)))
}

fn solve_boards(
    level: &Level,
    boards: &[Board],
    equations: &Equations,
    ask: Ask,
    context: Context,
) -> Result<Solved, SolveError> {
    let endings = eliminate(boards, context)?;
    let nullity = Some(endings[0].nullity());
    let certificates: Option<Vec<&BitGrid>> =
        endings.iter().map(|ending| ending.outcome.as_ref().err()).collect();
    if let Some(all) = certificates {
        return Ok((nullity, Err(Some(level.certificate_of(&all)))));
    }
    let tariff = by_cell(level, &boards[0], equations);
    let bests = board::search(endings, tariff.as_ref(), None, ask, context);
    let Found { plan, cost, bound } =
        Best::of_all(bests, ask).expect("the elimination gave a plan");
    Ok((nullity, Ok(Found { plan: level.values_of(plan.bits()), cost, bound })))
}
