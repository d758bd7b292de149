//! Elimination: it gives a first plan or shows that there is none, and tells of the quiet patterns.
//!
//! It goes first, unless the wiring is so wide that another method may well be done sooner.

use crate::algebra::level;
use crate::context::REACH;
use crate::halt::Halt;
use crate::problem::quiet::Span;
use crate::problem::{Origin, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, Method, Turn};

pub(crate) const PURPOSE: &str = "it gives a first plan, or shows that there is none";
/// Up to so much work in all and for each link, nothing is gained by waiting.
const QUICK: f64 = 5e6;
const QUICK_PER_LINK: f64 = 500.0;

#[derive(Default)]
pub(super) struct Algebra {
    /// Where it has found itself to be slow.
    work: Option<f64>,
}

impl Method for Algebra {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let (Origin::Level { .. }, None) = (problem.origin, problem.quiet.span.get()) else {
            return None;
        };
        let work = self.work.unwrap_or(0.0);
        let is_needed = self.work.is_none() || best.plan().is_none();
        Some(if is_needed { Bid::sure(work.min(REACH)) } else { Bid::chance(work, FAIR) })
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let Origin::Level { level, equations, changes } = problem.origin else { return Ok(()) };
        let run = problem.context.run;
        if self.work.is_none() && equations.eliminated().is_none() {
            let work = level::Algebra::work(level, &equations.usable, run)?;
            if work > QUICK && work > QUICK_PER_LINK * level.rules.links() as f64 {
                self.work = Some(work);
                return Ok(());
            }
        }
        // The equations keep the error, which matters only if no other method finds a plan.
        let algebra = equations.algebra(level, run).map_err(|_| Halt::TooLarge)?;
        let Some(plan) = algebra.solve(changes.to_vec()) else {
            turn.best.settle(None);
            return Ok(());
        };
        turn.best.offer(problem.plan(plan));
        let (patterns, solutions) = (algebra.patterns(), algebra.solutions());
        problem.quiet.span.set(Some(Span { patterns, solutions, buttons: level.buttons() }));
        if patterns == 0 {
            turn.best.settle(Some(1));
        }
        Ok(())
    }
}
