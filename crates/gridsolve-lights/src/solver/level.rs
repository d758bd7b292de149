//! The calls that solve a level, and the short cuts that they try first.

mod problems;

use std::sync::Arc;

use grid_core::{Method, Options, Run, SolveError, Status};

use crate::algebra::modular::Ring;
use crate::bound::Found;
use crate::context::Context;
use crate::level::rules::{LevelRules, packed, unpacked};
use crate::problem::Ask;
use crate::problem::equations::Equations;
use crate::short_cuts::listing::{self, Listing};
use crate::short_cuts::words::{self, Shortest};
use crate::{Level, LevelSolution};

/// The rules that a solver last saw.
pub(super) struct PreparedLevel {
    rules: Arc<LevelRules>,
    worked: Worked,
}

/// What has been worked out about some rules.
#[derive(Default)]
struct Worked {
    /// A listing pays only if it is used again, so the first level on a wiring gets none.
    is_repeat: bool,
    listing: Option<Option<Box<Listing>>>,
    equations: Option<Box<Equations>>,
}

impl Level {
    /// Finds the fewest presses or the least cost, or a certificate that there is no solution.
    ///
    /// Up to 2^32 solutions are proven in seconds, whatever the size. So are trees, and most
    /// wirings in which a button moves a few lights that lie together, however many solutions they have. Where a proof is out of reach this searches for five seconds, and the
    /// [status](LevelSolution::status) says so.
    ///
    /// # Errors
    /// [`SolveError::PastLimit`] if over 8,192 presses are forced by no others: about one for each
    /// hole, and for each different button beyond the number of lights. That limit holds only where
    /// no order of the buttons keeps few lights open, and no plan is found without elimination. [`SolveError::Stopped`] if the effort runs out
    /// before any plan is found that keeps the [limits](Level::with_limits).
    pub fn solve(&self) -> Result<LevelSolution, SolveError> {
        self.solve_with(&Options::new())
    }

    /// Like [`Level::solve`], with a choice of method, threads, memory, effort, stopping and progress.
    ///
    /// # Errors
    /// As for [`Level::solve`] and for [`solve_with`](crate::solve_with).
    pub fn solve_with(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(Ask::Cheapest, &mut Worked::default(), Context::new(&Run::new(options)))
    }

    /// Finds some solution, or a certificate that there is none, without minimising.
    ///
    /// # Errors
    /// As for [`Level::solve_with`].
    pub fn solve_any(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(Ask::Any, &mut Worked::default(), Context::new(&Run::new(options)))
    }

    /// A button of the plan that [`Level::solve`] finds, or `None` if the level is solved or cannot be.
    pub fn hint(&self) -> Option<usize> {
        self.solve().ok()?.plan()?.iter().position(|&times| times > 0)
    }

    /// Whether there is any plan.
    ///
    /// # Errors
    /// As for [`Level::solve`].
    #[inline]
    pub fn is_solvable(&self) -> Result<bool, SolveError> {
        if !self.is_priced() && self.in_words().is_some() {
            return Ok(true);
        }
        Ok(self.solve_any(&Options::new())?.plan().is_some())
    }

    /// How many plans have as few presses, or as low a cost, as `solution`, which is this level's. A level without any
    /// has 0, and one that is fit for a pack of unique solutions has 1.
    ///
    /// It takes about as long as weighing all solutions, and always succeeds up to 2^38 of them. It is `None`
    /// if the answer is not proven, or the count is out of reach, stopped, or 2^64 or more.
    pub fn count_shortest(&self, solution: &LevelSolution, options: &Options) -> Option<u64> {
        let Some(best) = solution.plan() else { return Some(0) };
        self.replay(best).ok().filter(|_| solution.status() == Status::Proven)?;
        let run = Run::new(options);
        problems::count(self, best, Context::new(&run))
    }

    /// Uses what is `prepared` if that is for the same wiring, and otherwise prepares anew.
    #[inline]
    pub(super) fn solve_after(
        &self,
        prepared: &mut Option<Box<PreparedLevel>>,
        context: Context,
    ) -> Result<LevelSolution, SolveError> {
        // Masks are eliminated in less time than it takes to compare them.
        if self.rules.is_only_masks() {
            return self.solve_by(Ask::Cheapest, &mut Worked::default(), context);
        }
        prepared.take_if(|last| !last.rules.has_wiring_of(&self.rules));
        let Some(last) = prepared else {
            let first = PreparedLevel { rules: self.rules.clone(), worked: Worked::default() };
            return self.solve_by(
                Ask::Cheapest,
                &mut prepared.insert(Box::new(first)).worked,
                context,
            );
        };
        last.worked.is_repeat = true;
        let mut twin = Self::under(last.rules.with_goal(self.goal()), self.lights.clone());
        twin.name.clone_from(&self.name);
        twin.solve_by(Ask::Cheapest, &mut last.worked, context)
    }

    /// Without the short cuts.
    #[cfg(test)]
    pub(crate) fn search(&self, ask: Ask, context: Context) -> Result<LevelSolution, SolveError> {
        problems::solve(self, &mut None, ask, context)
    }

    #[cfg(test)]
    pub(crate) fn count(&self, best: &[u8], context: Context) -> Option<u64> {
        problems::count(self, best, context)
    }

    #[inline]
    fn solve_by(
        &self,
        ask: Ask,
        worked: &mut Worked,
        context: Context,
    ) -> Result<LevelSolution, SolveError> {
        let run = context.run;
        if run.method() == Method::Exhaustive {
            return problems::try_all(self, context);
        }
        let has_short_cuts = ask == Ask::Cheapest && !self.is_priced();
        if has_short_cuts
            && context.allows(words::NAME)
            && self.rules.masks().is_some()
            && let Some(Shortest { plan, nullity }) =
                run.only(words::NAME, words::WHY, || self.in_words())
        {
            return Ok(
                self.solution(Some(nullity), Ok(Found::proven(unpacked(plan, self.buttons()))))
            );
        }
        let new_listing =
            || Listing::new(self, Ring::new(self.colours(), context.vectors)).map(Box::new);
        if has_short_cuts
            && worked.is_repeat
            && context.allows(listing::NAME)
            && let Some(listing) = worked.listing.get_or_insert_with(new_listing)
            && let Some(found) = run.only(listing::NAME, listing::WHY, || listing.solve(self))
        {
            return Ok(self.solution(self.nullity(listing.dimensions), Ok(found)));
        }
        problems::solve(self, &mut worked.equations, ask, context)
    }

    #[inline]
    fn in_words(&self) -> Option<Shortest> {
        self.rules.masks()?.shortest(packed(self.lights.iter().copied()))
    }
}
