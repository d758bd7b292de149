//! Makes one new level after another, each with a wanted answer.

use std::collections::HashSet;
use std::time::Duration;

use grid_core::{Options, Rng, Run};

use crate::algebra::level::Algebra;
use crate::generate::climb::{Climber, climb};
use crate::generate::symmetry::Symmetries;
use crate::level::solution::presses;
use crate::survey::depth_table::DepthTable;
use crate::{GenerateError, Level, LevelSolution, Solver};

/// In buttons solved for: before the table of all boards is tried, and where there can be none.
const SHORT_CLIMB: u64 = 1 << 20;
const LONG_CLIMB: u64 = 1 << 27;

pub(super) struct Maker<'a> {
    like: &'a Level,
    run: &'a Run<'a>,
    options: Options,
    solver: Solver,
    rng: Rng,
    sieve: Sieve,
    /// The table of all boards, once it has been tried.
    boards: Option<Option<DepthTable>>,
}

/// Lets a level through if none like it has come before.
struct Sieve {
    symmetries: Symmetries,
    seen: HashSet<Vec<u8>>,
    wants_unique: bool,
}

impl Sieve {
    fn admits(&mut self, level: &Level, options: &Options) -> bool {
        let is_unique = || {
            level
                .solve_with(options)
                .is_ok_and(|solution| level.count_shortest(&solution, options) == Some(1))
        };
        self.seen.insert(self.symmetries.least_image(&level.lights))
            && (!self.wants_unique || is_unique())
    }
}

impl<'a> Maker<'a> {
    pub(super) fn new(like: &'a Level, seed: u64, wants_unique: bool, run: &'a Run) -> Self {
        Self {
            like,
            run,
            options: run.inner_options().effort(Duration::ZERO),
            solver: Solver::new(),
            rng: Rng::new(seed),
            sieve: Sieve { symmetries: Symmetries::of(like), seen: HashSet::new(), wants_unique },
            boards: None,
        }
    }

    /// `None` if the levels with this answer have run out. Climbing is quick while there are many.
    /// Where it fails, the table has them all.
    pub(super) fn make(&mut self, wanted: u64) -> Result<Option<Level>, GenerateError> {
        if wanted == 0 && self.sieve.wants_unique {
            return Ok(None);
        } else if self.boards.as_ref().is_none_or(Option::is_none) {
            match self.climb(wanted, SHORT_CLIMB) {
                Ok(None) | Err(GenerateError::NotFound { .. }) => {}
                done => return done,
            }
        }
        if self.boards.is_none() {
            let algebra = Algebra::new(self.like, self.like.ring(), self.run)?;
            self.boards = Some(self.like.all_boards(&algebra, self.run));
            self.run.check()?;
        }
        let Some(Some(boards)) = &self.boards else { return self.climb(wanted, LONG_CLIMB) };
        let colours = usize::from(self.like.colours());
        let first = self.rng.below(boards.depths().len());
        let colour = self.rng.below(colours);
        let all = || boards.depths().enumerate();
        for (board, _) in
            all().skip(first).chain(all().take(first)).filter(|&(_, depth)| depth as u64 == wanted)
        {
            self.run.check()?;
            let mut levels = (colour..colour + colours)
                .map(|colour| self.like.solved_by(&boards.plan(board), colour % colours));
            if let Some(level) = levels.find(|level| self.sieve.admits(level, &self.options)) {
                return Ok(Some(level));
            }
        }
        match boards.depths().max().unwrap_or(0) as u64 {
            most if most < wanted => Err(GenerateError::TooHard { wanted, most }),
            _ => Ok(None),
        }
    }

    fn climb(&mut self, wanted: u64, budget: u64) -> Result<Option<Level>, GenerateError> {
        let like = self.like;
        let mut climber = LevelClimber {
            like,
            run: self.run,
            options: &self.options,
            solver: &mut self.solver,
            budget,
            turns: 0,
        };
        let mut has_met_one = false;
        loop {
            let mut plan = vec![0; like.buttons()];
            match climb(&mut climber, &mut plan, wanted, &mut self.rng) {
                Err(GenerateError::NotFound { .. }) if has_met_one => return Ok(None),
                climbed => climbed?,
            }
            has_met_one = true;
            if !climber.takes_turn()? {
                return Ok(None);
            }
            let mut each: Vec<usize> =
                (0..plan.len()).flat_map(|button| vec![button; plan[button].into()]).collect();
            self.rng.shuffle(&mut each);
            each[wanted as usize..].iter().for_each(|&button| plan[button] -= 1);
            let level = like.solved_by(&plan, self.rng.below(like.colours().into()));
            if self.sieve.admits(&level, &self.options) {
                return Ok(Some(level));
            }
        }
    }
}

struct LevelClimber<'a> {
    like: &'a Level,
    run: &'a Run<'a>,
    options: &'a Options,
    solver: &'a mut Solver,
    budget: u64,
    turns: u64,
}

impl Climber for LevelClimber<'_> {
    type Plan = Vec<u8>;

    fn presses(plan: &Vec<u8>) -> u64 {
        presses(plan)
    }

    /// The first few turns are allowed whatever they cost.
    fn takes_turn(&mut self) -> Result<bool, GenerateError> {
        const FREE_TURNS: u64 = 17;
        const COST_OF_A_TURN: u64 = 1024;
        self.run.check()?;
        self.budget = self.budget.saturating_sub(COST_OF_A_TURN + self.like.buttons() as u64);
        self.turns += 1;
        Ok(self.budget > 0 || self.turns <= FREE_TURNS)
    }

    fn solve_with_more(
        &mut self,
        plan: &Vec<u8>,
        more: u64,
        rng: &mut Rng,
    ) -> Result<Option<Vec<u8>>, GenerateError> {
        let level = self.like.solved_by(&self.like.with_more(plan, more, rng), 0);
        let solution = self.solver.solve_level(&level, self.options)?;
        self.run.check()?;
        Ok(Some(solution).filter(LevelSolution::is_least).and_then(LevelSolution::into_plan))
    }
}
