//! Linear algebra says which plans solve a level; a search then finds the shortest of them.

use std::sync::Arc;

use grid_core::{BitGrid, Options, Run, SolveError};

use super::methods::exhaustive::level;
use super::methods::listing::Listing;
use super::methods::tree::Forest;
use super::methods::words::Shortest;
use super::methods::{listing, words};
use super::reduced::Reduction;
use super::schedule::{Algorithm, FEW_SOLUTIONS};
use super::tariff::{Tariff, is_legal};
use super::turns::{self, Ask};
use crate::algebra::level::Algebra;
use crate::algebra::modular::Ring;
use crate::halt::Halt;
use crate::level::rules::{LevelRules, packed, unpacked};
use crate::level::solution::Found;
use crate::{Board, Level, LevelSolution, Solution, Wiring};

/// What solving a level has worked out about its wiring.
pub(crate) struct PreparedLevel {
    rules: Arc<LevelRules>,
    /// A listing pays only if it is used again, so the first level on a wiring gets none.
    is_repeat: bool,
    listing: Option<Option<Box<Listing>>>,
    algebra: Option<Box<Algebra>>,
    /// Where there are costs or limits. The other fields are then for the reduced level.
    reduction: Option<Box<Reduction>>,
}

impl PreparedLevel {
    #[inline]
    fn new(level: &Level) -> Self {
        Self {
            rules: level.rules.clone(),
            is_repeat: false,
            listing: None,
            algebra: None,
            reduction: None,
        }
    }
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
    /// no order of the buttons keeps few lights open. [`SolveError::Stopped`] if the effort runs out
    /// before any plan is found that keeps the [limits](Level::with_limits).
    pub fn solve(&self) -> Result<LevelSolution, SolveError> {
        self.solve_with(&Options::new())
    }

    /// Like [`Level::solve`], with a choice of method, threads, memory, effort, stopping and progress.
    ///
    /// # Errors
    /// As for [`Level::solve`] and for [`solve_with`](crate::solve_with).
    pub fn solve_with(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(options, Ask::Shortest, &mut PreparedLevel::new(self))
    }

    /// Finds some solution, or a certificate that there is none, without minimising.
    ///
    /// # Errors
    /// As for [`Level::solve_with`].
    pub fn solve_any(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(options, Ask::Any, &mut PreparedLevel::new(self))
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

    /// Solves by the named method alone, where that applies. It is for the benchmarks, and is no
    /// part of the API.
    #[doc(hidden)]
    pub fn solve_forced(
        &self,
        method: &str,
        options: &Options,
    ) -> Result<LevelSolution, SolveError> {
        let ask = Algorithm::named(method).map_or(Ask::Shortest, Ask::By);
        self.solve_at(self.ring(), ask, &Run::new(options))
    }

    /// Uses what is `prepared` if that is for the same wiring, and otherwise prepares anew.
    #[inline]
    pub(crate) fn solve_after(
        &self,
        prepared: &mut Option<Box<PreparedLevel>>,
        options: &Options,
    ) -> Result<LevelSolution, SolveError> {
        // Masks are eliminated in less time than it takes to compare them.
        if self.rules.is_only_masks() {
            return self.solve_with(options);
        }
        prepared.take_if(|last| !last.rules.has_wiring_of(&self.rules));
        let Some(last) = prepared else {
            let first = prepared.insert(Box::new(PreparedLevel::new(self)));
            return self.solve_by(options, Ask::Shortest, first);
        };
        last.is_repeat = true;
        let mut twin = Self::under(last.rules.with_goal(self.goal()), self.lights.clone());
        twin.name.clone_from(&self.name);
        twin.solve_by(options, Ask::Shortest, last)
    }

    #[inline]
    fn solve_by(
        &self,
        options: &Options,
        ask: Ask,
        prepared: &mut PreparedLevel,
    ) -> Result<LevelSolution, SolveError> {
        let run = Run::new(options);
        if !self.is_priced() {
            return self.solve_reduced(ask, prepared, &run);
        } else if run.method() == grid_core::Method::Exhaustive {
            return self.try_every_plan(&run);
        }
        let reduction = prepared.reduction.take().unwrap_or_else(|| Box::new(Reduction::new(self)));
        let solved = reduction.level(self).solve_reduced(ask, prepared, &run);
        let reduction = prepared.reduction.insert(reduction);
        Ok(reduction.restore(self, solved?))
    }

    fn try_every_plan(&self, run: &Run) -> Result<LevelSolution, SolveError> {
        let tried = run.only("exhaustive", "it was asked for", || level::solve(self, run))?;
        tried.map_or_else(|| self.solve_at(self.ring(), Ask::Any, run), Ok)
    }

    /// For a level that has no locked buttons.
    #[inline]
    fn solve_reduced(
        &self,
        ask: Ask,
        prepared: &mut PreparedLevel,
        run: &Run,
    ) -> Result<LevelSolution, SolveError> {
        let is_exhaustive = run.method() == grid_core::Method::Exhaustive;
        let has_short_cuts = ask == Ask::Shortest && !is_exhaustive && !self.is_priced();
        if has_short_cuts
            && self.rules.masks().is_some()
            && let Some(Shortest { plan, nullity }) =
                run.only("words", words::WHY, || self.in_words())
        {
            let found = Found::proven(unpacked(plan, self.buttons()));
            return Ok(self.solution(Some(nullity), Ok(found)));
        }
        if let Some(boards) = self.boards() {
            let solve = if ask == Ask::Any { crate::solve_any } else { crate::solve_with };
            let solutions = boards.iter().map(|board| solve(board, &run.inner_options()));
            return Ok(self.of_boards(&solutions.collect::<Result<Vec<_>, _>>()?));
        } else if is_exhaustive {
            return self.try_every_plan(run);
        }
        if has_short_cuts
            && prepared.is_repeat
            && let Some(listing) = prepared
                .listing
                .get_or_insert_with(|| Listing::new(self, self.ring()).map(Box::new))
            && let Some(found) = run.only("listing", listing::WHY, || self.listed(listing))
        {
            return Ok(self.solution(self.nullity(listing.dimensions), Ok(found)));
        }
        self.solve_by_algebra(&mut prepared.algebra, self.ring(), ask, run)
    }

    #[inline]
    fn in_words(&self) -> Option<Shortest> {
        self.rules.masks()?.shortest(packed(self.lights.iter().copied()))
    }

    pub(crate) fn listed(&self, listing: &Listing) -> Option<Found> {
        let plans =
            self.changes(listing.algebra.ring).filter_map(|changes| listing.shortest(changes));
        plans.map(Found::proven).reduce(Found::or)
    }

    pub(crate) fn solve_at(
        &self,
        ring: Ring,
        ask: Ask,
        run: &Run,
    ) -> Result<LevelSolution, SolveError> {
        if !self.is_priced() {
            return self.solve_by_algebra(&mut None, ring, ask, run);
        }
        let reduction = Reduction::new(self);
        Ok(reduction
            .restore(self, reduction.level(self).solve_by_algebra(&mut None, ring, ask, run)?))
    }

    fn solve_by_algebra(
        &self,
        known: &mut Option<Box<Algebra>>,
        ring: Ring,
        ask: Ask,
        run: &Run,
    ) -> Result<LevelSolution, SolveError> {
        let forest = match ask {
            _ if self.is_priced() => None,
            Ask::Any | Ask::Shortest => Forest::find(self, FEW_SOLUTIONS),
            Ask::By(Algorithm::Tree) => Forest::find(self, 0.0),
            Ask::By(_) => None,
        };
        // A tree needs its equations only for a certificate.
        if let Some(forest) = forest
            && let Ok(Some(solution)) =
                run.only(Algorithm::Tree.name(), "the links form no cycle", || {
                    self.through(&forest, ring, run)
                })
        {
            return Ok(solution);
        }
        let why = "it gives a first plan, or shows that there is none";
        let algebra = match known {
            Some(algebra) => algebra,
            None => {
                known.insert(run.only("algebra", why, || Algebra::new(self, ring, run))?.into())
            }
        };
        let tariff = Tariff::of(self)?.map(Arc::new);
        let certify = || {
            run.only("certificate", "there is no plan", || Algebra::certificate(self, ring, run))
        };
        let outcome = match turns::best(self, algebra, tariff.as_ref(), ask, run) {
            Some(found) if is_legal(tariff.as_deref(), found.cost) => Ok(found),
            Some(found) if is_legal(tariff.as_deref(), found.bound.0) => {
                return Err(SolveError::Stopped);
            }
            // The equations have solutions, but each goes over a limit.
            Some(_) => Err(None),
            None => Err(Some(certify()?)),
        };
        Ok(self.solution(self.nullity(algebra.orders().count()), outcome))
    }

    fn through(
        &self,
        forest: &Forest,
        ring: Ring,
        run: &Run,
    ) -> Result<Option<LevelSolution>, Halt> {
        let mut nullity = None;
        let mut plans = Vec::new();
        for changes in self.changes(ring) {
            if let Some(best) = forest.shortest(ring, &changes, run)? {
                nullity = self.nullity(best.dimensions);
                plans.push(Found::proven(best.plan));
            }
        }
        Ok(plans.into_iter().reduce(Found::or).map(|found| self.solution(nullity, Ok(found))))
    }

    /// A board for each way to end, where the level is a rectangle in two colours.
    pub(crate) fn boards(&self) -> Option<Vec<Board>> {
        let (2, Wiring::Grid { .. }, false) = (self.colours(), self.wiring(), self.is_priced())
        else {
            return None;
        };
        self.endings().map(|ending| self.board(Some(&self.arrange(&ending)))).collect()
    }

    fn of_boards(&self, solutions: &[Solution]) -> LevelSolution {
        let values =
            |bits: &BitGrid| self.blank().positions().map(|pos| bits[pos].into()).collect();
        let found = |solution: &Solution| {
            let (plan, bound) = solution.found()?;
            Some(Found { plan: values(plan), cost: solution.answer()?, bound })
        };
        let outcome = solutions.iter().filter_map(found).reduce(Found::or).ok_or_else(|| {
            // One with an even number of cells serves for both colours. So does the sum of two odd ones.
            let all: Vec<&BitGrid> = solutions.iter().filter_map(Solution::certificate).collect();
            match all.iter().find(|cells| all.len() == 1 || cells.count_ones() % 2 == 0) {
                Some(cells) => values(cells),
                None => values(&(all[0] ^ all[1])),
            }
        });
        self.solution(Some(solutions[0].nullity()), outcome.map_err(Some))
    }
}
