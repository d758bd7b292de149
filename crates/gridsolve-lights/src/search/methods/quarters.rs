//! Turns 2^d steps into about 2^(d/2).
//!
//! Split the cells four ways by the parity of row and column. Often each quarter's presses depend on
//! only about d/2 bits, its *state*, so a small transform lists the states with the best scores. A
//! quarter's *score* is its cells less twice its presses. The states of any two quarters then fix a
//! solution, and if a ≥ b are a solution's two best scores, it scores at most a + 3b in all.
//!
//! ```text
//! 0 1 0 1 0        b ▲     ╱        Pairs are walked from the highest a + 3b down,
//! 2 3 2 3 2          │   ╱▓▓        until that falls below the best solution's score.
//! 0 1 0 1 0          │ ╱░░▒▓▓
//! 2 3 2 3 2          ╱░░░░░░░▒▓     ▓ walked   ▒ next   ░ listed, and never needed
//! 0 1 0 1 0          └──────────► a
//! ```
//!
//! The dimensions are measured, not assumed: where two quarters' spans overlap, only states that
//! agree are paired, and where they fall short, every value of the missing bits is tried.

mod filter;
mod linear;
mod list;
mod pairing;
mod quarter;
mod rounds;
mod scorer;
mod symmetry;

#[cfg(test)]
mod tests;
mod ties;
mod walk;

use std::sync::Mutex;

use pairing::Pairing;
use quarter::{Quarter, View};
use rounds::Rounds;
use symmetry::Symmetry;
use ties::Ties;

use std::time::Duration;

use grid_core::{Instant, lock};

use super::hadamard;
use crate::bound::Bound;
use crate::context::{Context, SECOND};
use crate::halt::Halt;
use crate::problem::quiet::Traced;
use crate::problem::terms::{Choice, Terms, spread, total};
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, Method, SLIM, Standing, Turn};

/// The most dimensions of a quarter, and the most that two together may miss.
const MAX_QUARTER: usize = 48;
const MAX_MISSING: usize = 17;
/// The nanoseconds of looking one pair up.
const WORK_PER_PAIR: f64 = 0.8;
/// The same for each of the 2^(d/2) steps, on a board with every symmetry.
const LEAST_WORK_PER_STEP: f64 = 1.0 / 64.0;

const MEASURING: f64 = 5e4;

#[derive(Default)]
pub(super) struct ByQuarters {
    /// Once they are measured, with their expected work.
    quarters: Option<(Quarters, f64)>,
}

/// Is told the best weight, a weight that no unseen solution is under, and the share that is done.
type Report<'a> = &'a (dyn Fn(u64, u64, f64) -> Result<(), Halt> + Sync);

impl Method for ByQuarters {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        let span = problem.span().filter(|span| span.patterns > problem.context.thresholds.easy)?;
        if let Some((_, work)) = self.quarters {
            return Some(Bid::sure(work));
        }
        // Until they are measured, it hopes for the best.
        let hope = problem.terms_work()? + LEAST_WORK_PER_STEP * span.solutions.sqrt();
        Some(if problem.is_board_like() {
            Bid::sure(hope)
        } else {
            Bid::chance(MEASURING + hope, SLIM)
        })
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let Problem { context, tariff, .. } = *problem;
        let poll = || turn.poll();
        let kernel = &**problem.kernel()?;
        let Traced { terms, plan } = problem.traced(turn.best.solution(), &poll)?;
        // A choice's weight leaves out what every solution costs.
        let fixed = plan.cost(tariff) - terms.current().weight;
        let Some((mut quarters, work)) = self.quarters.take() else {
            turn.best.raise(Bound(fixed));
            let symmetries =
                Symmetry::worth_using(kernel, plan.bits(), terms, tariff, context, &poll)?;
            let quarters = Quarters::new(terms, symmetries, context);
            let work = quarters.cost(context);
            self.quarters = Some((quarters, work));
            return Ok(());
        };
        let mut choice = terms.current();
        let is_counting = problem.ask == Ask::Count;
        quarters.ties = is_counting.then(|| Mutex::new(Ties::up_to(choice.weight)));
        // A proof that has begun is worth finishing late, unless another one is sure to finish sooner.
        let budget = hadamard::work(problem)
            .unwrap_or(f64::INFINITY)
            .clamp(2.0 * work, 2.0 * context.allowance.proof.max(work));
        // A tie is not, and the quarters overrun where very many plans have one cost.
        let for_tie = context
            .run
            .effort()
            .saturating_add(Duration::try_from_secs_f64(2.0 * work / SECOND).unwrap_or_default());
        let start = Instant::now();
        let report = |weight, bound, share| {
            if fixed + weight <= turn.best.bound().0 && start.elapsed() > for_tie {
                return Err(Halt::Spent);
            }
            (turn.watch)(Standing { cost: fixed + weight, bound: Bound(fixed + bound), share })
        };
        let bound = quarters.improve(&mut choice, budget, context, &report);
        turn.best.offer(hadamard::chosen(kernel, terms, plan.bits(), choice));
        let count = quarters.ties.and_then(|ties| lock(&ties).count());
        if bound > choice.weight && count.is_some() == is_counting {
            turn.best.settle(count);
        } else if !is_counting {
            turn.best.raise(Bound(fixed + bound));
        }
        Err(Halt::SeenEnough)
    }
}

struct Quarters {
    dimension: usize,
    /// A solution's score is this, less twice its weight.
    total: i64,
    /// The standard deviation of a quarter's score, if all four were alike.
    spread: f64,
    symmetries: Vec<Symmetry>,
    /// One for each set of quarters that the symmetries take to each other.
    quarters: Vec<Quarter>,
    views: Vec<View>,
    /// Where the lightest solutions are to be counted.
    ties: Option<Mutex<Ties>>,
}

impl Quarters {
    /// `symmetries` must be a group, with the identity first.
    fn new(terms: &Terms, symmetries: Vec<Symmetry>, context: Context) -> Self {
        let mut quarters = Vec::new();
        let mut views = Vec::<View>::new();
        for (place, terms) in terms.quarters.iter().enumerate() {
            if views.iter().all(|view| view.place != place) {
                let (quarter, own) =
                    Quarter::new(terms, place, quarters.len(), &symmetries, context);
                quarters.push(quarter);
                views.extend(own);
            }
        }
        let total = total(terms.all()) as i64;
        let spread = spread(terms.all()) / 2.0;
        Self {
            dimension: terms.dimension(),
            total,
            spread,
            symmetries,
            quarters,
            views,
            ties: None,
        }
    }

    /// The expected nanoseconds, which are infinite where the split does not apply, or
    /// where lists that fit in the memory would be too short.
    fn cost(&self, context: Context) -> f64 {
        let fits = |quarter: &Quarter| {
            let needed = quarter.states() * 2f64.powf(-(self.dimension as f64) / 4.0);
            quarter.dimension <= MAX_QUARTER && needed <= self.capacity(context) as f64
        };
        if !self.quarters.iter().all(fits) {
            return f64::INFINITY;
        }
        self.quarters.iter().map(Quarter::cost).sum::<f64>() + self.cost_of_pairs()
    }

    /// On a random board, about a fifteenth of the square root of all solutions for each pairing.
    fn cost_of_pairs(&self) -> f64 {
        let cost = |views: [&View; 2]| {
            let [first, second] = views.map(|view| self.quarters[view.quarter].states());
            let pairs = first * second * 2f64.powf(-(self.dimension as f64) / 2.0) / 15.0;
            pairs * Pairing::work_per_pair(self.dimension, views)
        };
        self.paired_views().map(cost).sum()
    }

    /// The lists take three eighths of the memory, and their filters two.
    fn capacity(&self, context: Context) -> usize {
        context.run.memory() / 8 * 3 / size_of::<u64>() / self.quarters.len()
    }

    /// The view that stands for a place: the first.
    fn view_of(&self, place: usize) -> &View {
        self.views.iter().find(|view| view.place == place).expect("each place has a view")
    }

    /// Some image of any solution has its best score in a listed quarter's own view.
    fn paired_views(&self) -> impl Iterator<Item = [&View; 2]> {
        self.quarters.iter().flat_map(|quarter| {
            let others = self.views.iter().filter(|view| view.place != quarter.place);
            others.map(|other| [self.view_of(quarter.place), other])
        })
    }

    /// Improves `best`, and returns a weight that no unseen solution is under. The search is complete
    /// if that exceeds the best; it ends early if stopped, or out of `budget` or memory.
    fn improve(&self, best: &mut Choice, budget: f64, context: Context, report: Report) -> u64 {
        let (found, bound) = Rounds::run(self, *best, budget, context, report);
        *best = found;
        bound
    }

    fn score(&self, choice: Choice) -> i64 {
        self.total - 2 * choice.weight as i64
    }
}
