//! How many plans of a level are the shortest.

pub(crate) mod parts;

use grid_core::{BitGrid, Options, Run, Status};

use super::board;
use super::methods::decoding::Context;
use super::reduced::Reduction;
use super::tally::Tally;
use crate::algebra::level::Algebra;
use crate::{Level, LevelSolution};

impl Level {
    /// How many plans have as few presses, or as low a cost, as `solution`, which is this level's. A level without any
    /// has 0, and one that is fit for a pack of unique solutions has 1.
    ///
    /// It takes about as long as weighing all solutions, and always succeeds up to 2^38 of them. It is `None`
    /// if the answer is not proven, or the count is out of reach, stopped, or 2^64 or more.
    pub fn count_shortest(&self, solution: &LevelSolution, options: &Options) -> Option<u64> {
        let Some(best) = solution.plan() else { return Some(0) };
        self.replay(best).ok().filter(|_| solution.status() == Status::Proven)?;
        let run = Run::new(options);
        run.only("count", "the shortest plans are to be counted", || {
            if !self.is_priced() {
                return self.count_equals(best, &run);
            }
            let reduction = Reduction::new(self);
            reduction.level(self).count_equals(&reduction.plan(best), &run)
        })
    }

    /// For a level that has no locked buttons, and one of its `best` plans.
    fn count_equals(&self, best: &[u8], run: &Run) -> Option<u64> {
        let answer = self.cost_of(best).ok()?;
        let tallies = self.tallies(best, run)?;
        let shortest = tallies.iter().filter(|tally| tally.presses == answer);
        // Without lights, every way to end is the same.
        let endings = if self.lights.is_empty() { 1 } else { tallies.len() };
        shortest.take(endings).try_fold(0u64, |sum, tally| sum.checked_add(tally.plans))
    }

    /// One for each way to end that has a plan. `best` is a plan for one of them.
    fn tallies(&self, best: &[u8], run: &Run) -> Option<Vec<Tally>> {
        let ring = self.ring();
        if let Some(boards) = self.boards() {
            let best = self.arrange(best);
            let best =
                BitGrid::from_fn(boards[0].size(), |pos| best.row(pos.row)[pos.col] == Some(1));
            let mut tallies = Vec::new();
            for board in &boards {
                let plan = match board.replay(&best) {
                    Ok(_) => Some(best.clone()),
                    Err(_) => board::solve_any(board, run).ok()?.into_plan(),
                };
                if let Some(plan) = plan {
                    tallies.push(board::tally(board, &plan, Context::new(run))?);
                }
            }
            return Some(tallies);
        }
        let mut played = self.clone();
        played.press_all(best.iter().map(|&times| times.into()));
        let algebra = Algebra::new(self, ring, run).ok()?;
        let plan = |(ending, changes)| {
            if ending == played.lights { Some(best.to_vec()) } else { algebra.solve(changes) }
        };
        let plans: Vec<Vec<u8>> = self
            .endings()
            .zip(self.changes(ring))
            .filter_map(|pair: (Vec<u8>, _)| plan(pair))
            .collect();
        parts::tallies(self, &algebra, &plans, run).ok()
    }
}
