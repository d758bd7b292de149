//! Makes one new level after another, each with a wanted answer.

use std::collections::HashSet;
use std::time::Duration;

use grid_core::{Options, Rng, Run, SolveError};

use crate::algebra::level::Algebra;
use crate::generate::climb::{Climber, climb};
use crate::generate::symmetry::Symmetries;
use crate::survey::depth_table::DepthTable;
use crate::{GenerateError, Level, LevelSolution, Solver};

/// In buttons solved for: before the table of all boards is tried, and where there can be none.
const SHORT_CLIMB: u64 = 1 << 20;
const LONG_CLIMB: u64 = 1 << 27;
/// With costs, many answers have few levels or none, and each of those takes a whole climb.
const PRICED_CLIMB: u64 = 1 << 23;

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
        self.run.check()?;
        if (wanted == 0 && self.sieve.wants_unique) || !could_cost(self.like, wanted) {
            return Ok(None);
        } else if self.like.is_priced() {
            // The table of all boards counts presses.
            return self.climb(wanted, PRICED_CLIMB);
        } else if self.boards.as_ref().is_none_or(Option::is_none) {
            match self.climb(wanted, SHORT_CLIMB) {
                Ok(None) | Err(GenerateError::NotFound { .. }) => {}
                done => return done,
            }
        }
        if self.boards.is_none() {
            let algebra = Algebra::new(self.like, self.run)?;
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
            let mut left = wanted;
            for button in each {
                match left.checked_sub(like.cost(button).into()) {
                    Some(less) => left = less,
                    None => plan[button] -= 1,
                }
            }
            let level = like.solved_by(&plan, self.rng.below(like.colours().into()));
            // Fewer presses leave more of the limits free, so a cheaper plan may have become legal.
            let mut is_cheapest = || {
                let found = climber.solver.solve_level(&level, climber.options);
                found.is_ok_and(|found| found.is_optimal() && found.answer() == Some(wanted))
            };
            if left > 0 || (like.limits().is_some() && !is_cheapest()) {
                continue;
            }
            if self.sieve.admits(&level, &self.options) {
                return Ok(Some(level));
            }
        }
    }
}

/// False where no presses add up to this cost, as 4 with costs of 3 and 5.
fn could_cost(like: &Level, wanted: u64) -> bool {
    const MOST_STEPS: u64 = 1 << 24;
    let Some(costs) = like.costs() else { return true };
    let usable = (0..costs.len())
        .filter(|&button| !like.is_locked(button) && u64::from(costs[button]) <= wanted);
    let costs: HashSet<usize> = usable.map(|button| costs[button] as usize).collect();
    if costs.is_empty() || wanted.saturating_mul(costs.len() as u64) > MOST_STEPS {
        return wanted == 0 || !costs.is_empty();
    }
    let mut is_sum = vec![true];
    for total in 1..=wanted as usize {
        is_sum.push(costs.iter().any(|&cost| cost <= total && is_sum[total - cost]));
    }
    is_sum[wanted as usize]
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

    fn cost(&self, plan: &Vec<u8>) -> u64 {
        self.like.cost_of(plan).expect("the climb keeps the limits")
    }

    fn presses_for(&self, cost: u64) -> u64 {
        let Some(costs) = self.like.costs().filter(|costs| !costs.is_empty()) else { return cost };
        let total: u64 = costs.iter().copied().map(u64::from).sum();
        cost.div_ceil(total / costs.len() as u64)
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
        let solution = match self.solver.solve_level(&level, self.options) {
            // No plan within the limits was found in time.
            Err(SolveError::Stopped) => None,
            solved => Some(solved?),
        };
        self.run.check()?;
        Ok(solution.filter(LevelSolution::is_least).and_then(LevelSolution::into_plan))
    }
}
