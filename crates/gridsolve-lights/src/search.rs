//! Which of a problem's solutions is the cheapest.
//!
//! Every one of the `methods` bids for a step. The driver here gives it to the lowest bid, and goes
//! on until the `best` plan is proven or the `budget` is spent. It knows no method by name.

pub(crate) mod best;
mod bidders;
mod budget;
mod method;
pub(crate) mod methods;
mod transform;

use best::Best;
use bidders::{Bidders, Choice};
use budget::Budget;
use method::Standing;

use crate::bound::Bound;
use crate::context::Context;
use crate::halt::Halt;
use crate::problem::tariff::most_legal;
use crate::problem::{Ask, Problem};

/// The ways for one puzzle to end, which are rivals: only the cheapest plan of them all is wanted.
struct Search<'a> {
    problems: &'a [Problem<'a>],
    bests: &'a [Best],
    bidders: Vec<Bidders>,
    budget: Budget,
    /// Whether some method is sure to finish in time, and the work that it has done towards that.
    has_proof: bool,
    towards_proof: f64,
}

/// Searches each problem, as far as it might have the cheapest plan. However that ends, each of the
/// `bests` holds a true bound.
pub(crate) fn run<'a>(problems: &'a [Problem<'a>], bests: &'a [Best]) {
    let Some(Problem { context: Context { run, .. }, .. }) = problems.first() else { return };
    let mut search = Search {
        problems,
        bests,
        bidders: problems.iter().map(|_| Bidders::default()).collect(),
        budget: Budget::new(run.effort()),
        has_proof: false,
        towards_proof: 0.0,
    };
    let mut next = search.choose();
    while let Some((_, first)) = next {
        next = run.only(first.name(), first, || search.take_turn(next?));
    }
    run.expect_proof(None);
}

fn cheapest(bests: &[Best]) -> u64 {
    bests.iter().map(Best::cost).min().unwrap_or(u64::MAX)
}

impl<'a> Search<'a> {
    fn problem(&self, at: usize) -> Problem<'a> {
        let problem = self.problems[at];
        Problem {
            context: Context { allowance: self.budget.allowance(), ..problem.context },
            ..problem
        }
    }

    /// The problem and the method for the next step, unless the search is over.
    fn choose(&mut self) -> Option<(usize, Choice)> {
        let Problem { ask, tariff, .. } = self.problems[0];
        let cost = cheapest(self.bests);
        self.bests.iter().for_each(|best| best.rival(cost));
        let is_legal = cost <= most_legal(tariff);
        if (ask == Ask::Any && is_legal) || self.bests.iter().all(Best::is_settled) {
            return None;
        }
        let is_tie = ask == Ask::Cheapest && self.bests.iter().all(Best::is_cost_proven);
        self.budget.update(cost < u64::MAX, is_tie);
        let mut lowest: Option<(usize, Choice)> = None;
        self.has_proof = true;
        for at in (0..self.problems.len()).filter(|&at| !self.bests[at].is_settled()) {
            let problem = self.problem(at);
            let choice = self.bidders[at].choose(&problem, &self.bests[at]);
            self.has_proof &= choice.is_some_and(|choice| choice.proof.is_some());
            match choice {
                Some(choice) if choice.is_at_once() => return Some((at, choice)),
                Some(choice) if lowest.is_none_or(|(_, lowest)| choice.rank < lowest.rank) => {
                    lowest = Some((at, choice));
                }
                _ => {}
            }
        }
        // What takes no time is done even after a stop, so that a small puzzle always has its answer.
        lowest.filter(|_| self.problems[0].context.run.check().is_ok())
    }

    /// Takes steps for as long as they are of one method, and returns the first that is not.
    fn take_turn(&mut self, (mut at, mut choice): (usize, Choice)) -> Option<(usize, Choice)> {
        let name = choice.name();
        while choice.name() == name {
            self.step(at, choice).ok()?;
            (at, choice) = self.choose()?;
        }
        Some((at, choice))
    }

    fn step(&mut self, at: usize, choice: Choice) -> Result<(), Halt> {
        let problem = self.problem(at);
        let Problem { context: Context { run, .. }, tariff, .. } = problem;
        let (bests, budget) = (self.bests, &self.budget);
        let has_proof = self.has_proof;
        let proof = choice.proof.filter(|&proof| choice.is_proof && proof > 0.0);
        let done = if proof.is_some() { self.towards_proof } else { 0.0 };
        let watch = |standing: Standing| {
            let cost = cheapest(bests).min(standing.cost);
            let bound = |(own, best): (usize, &Best)| {
                best.bound().max(if own == at { standing.bound } else { Bound::NONE })
            };
            let bound = bests.iter().enumerate().map(bound).min().unwrap_or(Bound::NONE);
            run.expect_proof(proof.map(|left| (done + standing.share * left) / (done + left)));
            if cost <= most_legal(tariff) {
                run.report(cost, bound.fewest(cost), !has_proof && budget.has_probed());
            }
            run.check()?;
            if choice.is_proof { Ok(()) } else { budget.check() }
        };
        let stepped = self.bidders[at].step(choice, &problem, &bests[at], &watch);
        self.towards_proof = if choice.is_proof { done + choice.work } else { 0.0 };
        self.budget.spend(choice.work);
        stepped
    }
}
