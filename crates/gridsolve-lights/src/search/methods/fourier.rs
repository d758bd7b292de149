//! Weighs every solution of a part by a transform over its group, in integers.
//!
//! The last few patterns are *inner*. Buttons that they press alike, up to a unit, form a class, and
//! a table says what each class costs for each value that those patterns may give it. Choosing one
//! pattern's multiple shifts each class's costs, and merges the classes that only it told apart:
//!
//! ```text
//! table[class without the pattern][v] += table[class][v + multiple * the class's press]
//! ```
//!
//! In three colours, say the one inner pattern is `1 2 1 0` and the plan so far `2 2 0 1`. The first
//! three buttons are one class, as 2 is a unit. Adding the pattern 0, 1 or 2 times makes them `2 2 0`,
//! `0 1 1` or `1 0 2`, so their costs are 4, 2 and 3. The last button is a class that always costs 1.
//! The three weights, 5, 3 and 4, now take two additions each, and would if the class had a thousand buttons.
//!
//! The last table has one entry, the weight. That is about K additions for each inner pattern and
//! solution, whatever the number of buttons. Vector lanes hold different choices of the outer patterns.

mod scale;
mod transform;

use scale::Presses;
use transform::{SOLUTIONS_WORTH_THREADS, Transform};

use super::hadamard::Report;
use crate::bound::Bound;
use crate::halt::Halt;
use crate::problem::coset::Coset;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, Method, Standing, Turn};

/// Allocating and filling the tables.
const START: f64 = 2e4;
/// Each button becomes a term with a table of K × K weights.
const WORK_PER_TERM: f64 = 500.0;
const WORK_PER_WEIGHT: f64 = 40.0;
/// On one thread. With costs or limits a weight has 64 bits, so a vector holds half as many.
const WORK_PER_SOLUTION: f64 = 0.6;
const WIDE_LANES: f64 = 2.0;

#[derive(Default)]
pub(super) struct Fourier;

/// For a coset that is made.
pub(super) fn work(problem: &Problem, buttons: usize, solutions: f64) -> f64 {
    let threads = if solutions > SOLUTIONS_WORTH_THREADS { 2.0 } else { 1.0 };
    let lanes = if problem.tariff.is_some() { WIDE_LANES } else { 1.0 };
    let per_button = WORK_PER_TERM + WORK_PER_WEIGHT * f64::from(problem.colours()).powi(2);
    START + buttons as f64 * per_button + solutions * WORK_PER_SOLUTION * lanes / threads
}

impl Method for Fourier {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        // In two colours the transform is Walsh and Hadamard's, which takes far fewer additions.
        let span = problem.span().filter(|_| problem.colours() > 2)?;
        Some(Bid::sure(problem.coset_work()? + work(problem, span.buttons, span.solutions)))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let count = weigh_all(problem.coset(&|| turn.poll())?, problem, turn)?;
        turn.best.settle(Some(count));
        Ok(())
    }
}

/// Offers the least of the lightest plans that the coset makes of the best, and counts those if asked.
pub(super) fn weigh_all(coset: &Coset, problem: &Problem, turn: &Turn) -> Result<u64, Halt> {
    let plan = turn.best.solution();
    let start = coset.own(&plan);
    let elsewhere = turn.best.cost() - coset.cost(&start);
    let report: Report = &|weight, share| {
        (turn.watch)(Standing { cost: elsewhere + weight, bound: Bound::NONE, share })
    };
    let run = problem.context.run;
    let is_counting = problem.ask == Ask::Count;
    let mut own = start.clone();
    let count =
        match &coset.tariff {
            Some(tariff) => Transform::new(tariff, coset, &start, is_counting, run)
                .improve(&mut own, run, report),
            None => Transform::new(&Presses, coset, &start, is_counting, run)
                .improve(&mut own, run, report),
        };
    turn.best.offer(coset.placed(&own, &plan));
    count
}
