//! Linear algebra says which plans solve a level; a search then finds the shortest of them.

use grid_core::{BitGrid, Method, Options, Run, SolveError};
use rustc_hash::FxHashMap;

use super::search::tree::Forest;
use super::search::{TUNED, Thresholds, shortest};
use super::solution::Found;
use super::{Goal, Level, LevelSolution, Wiring, exhaustive};
use crate::modular::{Entry, Ring, Sparse, System};
use crate::{Board, Solution};

impl Level {
    /// Finds the fewest presses, or a certificate that there is no solution.
    ///
    /// Up to 2^32 solutions are proven in seconds, whatever the size. So are trees, and levels with
    /// up to 2^26 boards. Where a proof is out of reach this searches for five seconds, and the
    /// [status](LevelSolution::status) says so.
    ///
    /// # Errors
    /// [`SolveError::PastLimit`] if over 8,192 presses are forced by no others: about one for each
    /// hole, and for each different button beyond the number of lights.
    pub fn solve(&self) -> Result<LevelSolution, SolveError> {
        self.solve_with(&Options::new())
    }

    /// Like [`Level::solve`], with a choice of method, threads, memory, effort, stopping and progress.
    ///
    /// # Errors
    /// As for [`Level::solve`] and for [`solve_with`](crate::solve_with).
    pub fn solve_with(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(options, Some(TUNED))
    }

    /// Finds some solution, or a certificate that there is none, without minimising.
    ///
    /// # Errors
    /// As for [`Level::solve_with`].
    pub fn solve_any(&self, options: &Options) -> Result<LevelSolution, SolveError> {
        self.solve_by(options, None)
    }

    /// A button of the plan that [`Level::solve`] finds, or `None` if the level is solved or cannot be.
    pub fn hint(&self) -> Option<usize> {
        self.solve().ok()?.plan()?.iter().position(|&times| times > 0)
    }

    fn solve_by(
        &self,
        options: &Options,
        search: Option<Thresholds>,
    ) -> Result<LevelSolution, SolveError> {
        let run = Run::new(options);
        if let Some(boards) = self.boards() {
            let solve = if search.is_some() { crate::solve_with } else { crate::solve_any };
            let solutions = boards.iter().map(|board| solve(board, &run.inner_options()));
            return Ok(self.of_boards(&solutions.collect::<Result<Vec<_>, _>>()?));
        }
        match run.method() {
            Method::Exhaustive => exhaustive::solve(self, &run),
            _ => self.solve_at(self.ring(), search, &run),
        }
    }

    pub(super) fn solve_at(
        &self,
        ring: Ring,
        search: Option<Thresholds>,
        run: &Run,
    ) -> Result<LevelSolution, SolveError> {
        // A tree needs its equations only for a certificate.
        if let Some(forest) = Forest::find(self, search.unwrap_or(TUNED).few)
            && let Ok(all) = self
                .changes(ring)
                .map(|changes| forest.shortest(ring, &changes, run))
                .collect::<Result<Vec<_>, _>>()
            && let Some(&(_, dimensions)) = all.iter().flatten().next()
            && let Some(found) =
                all.into_iter().flatten().map(|(plan, _)| Found::proven(plan)).reduce(Found::or)
        {
            return Ok(LevelSolution { nullity: self.nullity(dimensions), outcome: Ok(found) });
        }
        let algebra = Algebra::new(self, ring, run)?;
        let plans: Vec<Vec<u8>> =
            self.changes(ring).filter_map(|changes| algebra.system.solve(changes)).collect();
        let outcome = match plans.is_empty() {
            true => Err(self.certificate(ring, run)?),
            false => Ok(shortest(self, &algebra, plans, search, run)),
        };
        Ok(LevelSolution { nullity: self.nullity(algebra.orders().count()), outcome })
    }

    pub(super) fn nullity(&self, dimensions: usize) -> Option<usize> {
        (2..self.colours())
            .all(|divisor| !self.colours().is_multiple_of(divisor))
            .then_some(dimensions)
    }

    /// For each way to end, how far each light must move.
    pub(super) fn changes(&self, ring: Ring) -> impl Iterator<Item = Vec<u8>> + '_ {
        self.endings().map(move |mut ending| {
            ring.add_scaled(&mut ending, &self.lights, ring.negative(1));
            ending
        })
    }

    /// Weights that every button takes to 0, and the changes to K / p for some prime p.
    fn certificate(&self, ring: Ring, run: &Run) -> Result<Vec<u8>, SolveError> {
        let mut equations = self.rules.moves.clone();
        if *self.goal() == Goal::Uniform {
            equations.push_dense(&vec![1; self.lights.len()]);
        }
        self.changes(ring).take(1).for_each(|changes| equations.push_dense(&changes));
        let system = System::new(ring, &equations, &equations.transposed(self.lights.len()), run)?;
        let weights = ring.prime_powers().find_map(|(prime, _)| {
            let mut right = vec![0; equations.len()];
            right[equations.len() - 1] = ring.modulus() / prime;
            system.solve(right)
        });
        Ok(weights.expect("the Fredholm alternative holds modulo any number"))
    }

    /// A board for each way to end, where the level is a rectangle in two colours.
    fn boards(&self) -> Option<Vec<Board>> {
        let (2, Wiring::Grid { .. }) = (self.colours(), self.wiring()) else { return None };
        self.endings().map(|ending| self.board(Some(&self.arrange(&ending)))).collect()
    }

    fn of_boards(&self, solutions: &[Solution]) -> LevelSolution {
        let values =
            |bits: &BitGrid| self.rules.blank.positions().map(|pos| bits[pos].into()).collect();
        let found = |solution: &Solution| {
            let unmet = solution.bound()? + u64::from(solution.is_optimal());
            Some(Found { plan: values(solution.plan()?), unmet })
        };
        let outcome = solutions.iter().filter_map(found).reduce(Found::or).ok_or_else(|| {
            // One with an even number of cells serves for both colours. So does the sum of two odd ones.
            let all: Vec<&BitGrid> = solutions.iter().filter_map(Solution::certificate).collect();
            match all.iter().find(|cells| all.len() == 1 || cells.count_ones() % 2 == 0) {
                Some(cells) => values(cells),
                None => values(&(all[0] ^ all[1])),
            }
        });
        LevelSolution { nullity: Some(solutions[0].nullity()), outcome }
    }
}

/// A level's equations. Of buttons that do the same only the last is an unknown, since the least
/// plan presses no other.
pub(super) struct Algebra {
    pub(super) ring: Ring,
    pub(super) system: System,
    /// The button that each unknown is, if any are left out.
    kept: Option<Vec<u32>>,
    /// Each button that is left out, with the one that does the same.
    pub(super) twins: Vec<(u32, u32)>,
}

impl Algebra {
    pub(super) fn new(level: &Level, ring: Ring, run: &Run) -> Result<Self, SolveError> {
        let moves = &level.rules.moves;
        let mut twins = Vec::new();
        if let Wiring::Buttons(_) = level.wiring() {
            let mut last = FxHashMap::with_capacity_and_hasher(moves.len(), Default::default());
            let twin = |(button, row): (usize, _)| {
                (button as u32, *last.entry(row).or_insert(button as u32))
            };
            twins.extend(
                moves.rows().enumerate().rev().map(twin).filter(|(button, last)| button != last),
            );
            twins.reverse();
        }
        let system = |columns: &Sparse| {
            System::new(ring, &columns.transposed(level.lights.len()), columns, run)
        };
        if twins.is_empty() {
            return Ok(Self { ring, system: system(moves)?, kept: None, twins });
        }
        let is_kept = |button: &u32| twins.binary_search_by_key(button, |twin| twin.0).is_err();
        let kept: Vec<u32> = (0..moves.len() as u32).filter(is_kept).collect();
        let mut columns = Sparse::default();
        kept.iter().for_each(|&button| columns.push(moves.row(button as usize).iter().copied()));
        Ok(Self { ring, system: system(&columns)?, kept: Some(kept), twins })
    }

    pub(super) fn button(&self, unknown: usize) -> usize {
        self.kept.as_ref().map_or(unknown, |kept| kept[unknown] as usize)
    }

    /// The plan that presses each unknown's button so often.
    pub(super) fn plan(&self, unknowns: Vec<u8>) -> Vec<u8> {
        let Some(kept) = &self.kept else { return unknowns };
        let mut plan = vec![0; kept.len() + self.twins.len()];
        kept.iter().zip(unknowns).for_each(|(&button, times)| plan[button as usize] = times);
        plan
    }

    /// The system's kernel, over the buttons.
    pub(super) fn kernel(&self, run: &Run) -> Result<Sparse, grid_core::Stopped> {
        let own = self.system.kernel(run)?;
        let mut kernel = Sparse::default();
        if self.kept.is_none() {
            return Ok(own);
        }
        own.rows().for_each(|row| {
            kernel.push(row.iter().map(|entry| Entry::new(self.button(entry.at()), entry.value)))
        });
        Ok(kernel)
    }

    /// The numbers whose product is how many plans change nothing.
    pub(super) fn orders(&self) -> impl Iterator<Item = u8> + '_ {
        self.system.orders().chain(self.twins.iter().map(|_| self.ring.modulus()))
    }
}
