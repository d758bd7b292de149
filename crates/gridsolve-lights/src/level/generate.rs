//! Seeded levels, and packs of rising difficulty.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use grid_core::{Options, Rng, Run};

use super::algebra::Algebra;
use super::search::Boards;
use super::solution::presses;

use super::symmetry::{least_image, symmetries};
use super::{Goal, Level, LevelSolution};
use crate::climb::{Climber, climb};
use crate::{Family, GenerateError};

impl Level {
    /// Makes a level with this one's shape and rules. The same arguments give the same level on
    /// every platform.
    ///
    /// # Errors
    /// [`GenerateError::AlwaysSolvable`] for [`Family::Unsolvable`] where there is no such board.
    pub fn generate(&self, family: Family, seed: u64) -> Result<Self, GenerateError> {
        let rng = &mut Rng::new(seed);
        let colours = usize::from(self.colours());
        let count = self.lights.len();
        let random = |count: usize, rng: &mut Rng| {
            (0..count).map(|_| rng.below(colours) as u8).collect::<Vec<_>>()
        };
        let lit = |lights| Self::under(self.rules.clone(), lights);
        Ok(match family {
            Family::Solvable => self.solved_by(&random(self.buttons(), rng), rng.below(colours)),
            Family::Random => lit(random(count, rng)),
            Family::Dark => lit(vec![0; count]),
            Family::AllLit => lit(vec![1; count]),
            Family::OneLight => {
                let chosen = rng.below(count);
                lit((0..count).map(|light| (light == chosen).into()).collect())
            }
            Family::Scrambled => {
                let more = rng.range(1..=self.buttons().isqrt().max(1)) as u64;
                self.solved_by(
                    &self.with_more(&vec![0; self.buttons()], more, rng),
                    rng.below(colours),
                )
            }
            Family::Heavy => {
                let plan: Vec<u8> = (0..self.buttons())
                    .map(|_| self.colours() - 1 - u8::from(rng.chance(1, 16)))
                    .collect();
                self.solved_by(&plan, rng.below(colours))
            }
            // At least half of all boards are unsolvable, if any is.
            Family::Unsolvable => {
                let options = Options::new();
                let algebra = Algebra::new(self, self.ring(), &Run::new(&options))?;
                let is_stuck = |level: &Self| {
                    level.changes(self.ring()).all(|changes| algebra.solve(changes).is_none())
                };
                (0..64)
                    .map(|_| lit(random(count, rng)))
                    .find(is_stuck)
                    .ok_or(GenerateError::AlwaysSolvable)?
            }
        })
    }

    /// Makes `count` levels with this one's shape and rules, whose proven fewest presses rise evenly
    /// through `presses`, both ends included. No two are the same under a turn or a mirror that keeps
    /// the rules. The same arguments give the same pack on every platform.
    ///
    /// ```
    /// use gridsolve_lights::{Cells, Goal, Level, Options, Wiring};
    ///
    /// let like = Level::new(Cells::from_rows([[0; 5]; 5]), 3, Wiring::default(), Goal::Dark)?;
    /// let pack = like.pack(3..=12, 50, 7, &Options::new())?;
    /// assert_eq!((pack[0].solve()?.answer(), pack[49].solve()?.answer()), (Some(3), Some(12)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are no such levels or too few, none is found, or the search is stopped.
    pub fn pack(
        &self,
        presses: RangeInclusive<u64>,
        count: usize,
        seed: u64,
        options: &Options,
    ) -> Result<Vec<Self>, GenerateError> {
        let run = Run::new(options);
        let options = run.inner_options().effort(Duration::ZERO);
        let mut maker = Maker {
            like: self,
            run: &run,
            options,
            rng: Rng::new(seed),
            symmetries: symmetries(self),
            made: HashSet::new(),
            boards: None,
        };
        let &least = presses.start();
        let rise = u128::from(presses.end().saturating_sub(*presses.start()));
        let last = count.saturating_sub(1).max(1) as u128;
        // The numbers have equal shares of a long pack, and a short one takes even steps.
        let above = |at: u128| {
            if rise < last {
                at * (rise + 1) / count as u128
            } else {
                (at * rise + last / 2) / last
            }
        };
        let wanted = |at: usize| least + above(at as u128) as u64;
        // The hardest come first, so that a range which is too high fails at once.
        let mut pack: Vec<Self> = Vec::new();
        for at in (0..count).rev() {
            let found = (at + 1..count).take_while(|&later| wanted(later) == wanted(at));
            pack.push(maker.make(wanted(at)).map_err(|error| match error {
                GenerateError::TooFew { presses, .. } => {
                    GenerateError::TooFew { presses, found: found.count() }
                }
                error => error,
            })?);
        }
        pack.reverse();
        Ok(pack)
    }

    /// The level that `plan` solves. Under the uniform goal it ends on `colour`.
    pub(super) fn solved_by(&self, plan: &[u8], colour: usize) -> Self {
        let ending = self.endings().nth(if *self.goal() == Goal::Uniform { colour } else { 0 });
        let mut level = Self::under(self.rules.clone(), ending.unwrap_or_default());
        level.press_all(plan.iter().map(|&times| (self.colours() - times).into()));
        level
    }

    /// `plan` with `more` presses, or with as many as there is room for.
    fn with_more(&self, plan: &[u8], more: u64, rng: &mut Rng) -> Vec<u8> {
        let mut plan = plan.to_vec();
        let mut open: Vec<usize> =
            (0..plan.len()).filter(|&button| plan[button] + 1 < self.colours()).collect();
        for _ in 0..more {
            let at = rng.below(open.len());
            let Some(&button) = open.get(at) else { break };
            plan[button] += 1;
            if plan[button] + 1 == self.colours() {
                open.swap_remove(at);
            }
        }
        plan
    }
}

struct Maker<'a> {
    like: &'a Level,
    run: &'a Run<'a>,
    options: Options,
    rng: Rng,
    symmetries: Vec<Vec<usize>>,
    made: HashSet<Vec<u8>>,
    /// The table of all boards, once it has been tried.
    boards: Option<Option<Boards>>,
}

impl Maker<'_> {
    /// Climbing is quick while there are many such levels. Where it fails, the table has them all.
    fn make(&mut self, wanted: u64) -> Result<Level, GenerateError> {
        if self.boards.as_ref().is_none_or(Option::is_none) {
            match self.climb(wanted, 1 << 20) {
                Err(GenerateError::NotFound { .. } | GenerateError::TooFew { .. }) => {}
                done => return done,
            }
        }
        if self.boards.is_none() {
            let algebra = Algebra::new(self.like, self.like.ring(), self.run)?;
            self.boards = Some(self.like.all_boards(&algebra, self.run));
            self.run.check()?;
        }
        let Some(Some(boards)) = &self.boards else { return self.climb(wanted, 1 << 27) };
        let count = boards.depths().count();
        let colours = usize::from(self.like.colours());
        let first = self.rng.below(count);
        let colour = self.rng.below(colours);
        let all = || boards.depths().enumerate();
        let matching =
            all().skip(first).chain(all().take(first)).filter(|&(_, depth)| depth as u64 == wanted);
        let levels = matching.flat_map(|(board, _)| {
            (0..colours).map(move |shift| (board, (colour + shift) % colours))
        });
        let mut levels =
            levels.map(|(board, colour)| self.like.solved_by(&boards.plan(board), colour));
        levels
            .find(|level| self.made.insert(least_image(&level.lights, &self.symmetries)))
            .ok_or_else(|| match boards.depths().max().unwrap_or(0) as u64 {
                most if most < wanted => GenerateError::TooHard { wanted, most },
                _ => GenerateError::TooFew { presses: wanted, found: 0 },
            })
    }

    /// The `budget` is in buttons solved for.
    fn climb(&mut self, wanted: u64, budget: u64) -> Result<Level, GenerateError> {
        let like = self.like;
        let mut climber =
            LevelClimber { like, run: self.run, options: &self.options, budget, turns: 0 };
        let too_few = GenerateError::TooFew { presses: wanted, found: 0 };
        let mut has_met_one = wanted == 0;
        loop {
            let mut plan = vec![0; like.buttons()];
            match climb(&mut climber, &mut plan, wanted, &mut self.rng) {
                Err(GenerateError::NotFound { .. }) if has_met_one => return Err(too_few),
                climbed => climbed?,
            }
            has_met_one = true;
            if !climber.takes_turn()? {
                return Err(too_few);
            }
            let mut each: Vec<usize> =
                (0..plan.len()).flat_map(|button| vec![button; plan[button].into()]).collect();
            self.rng.shuffle(&mut each);
            each[wanted as usize..].iter().for_each(|&button| plan[button] -= 1);
            let level = like.solved_by(&plan, self.rng.below(like.colours().into()));
            if self.made.insert(least_image(&level.lights, &self.symmetries)) {
                return Ok(level);
            }
        }
    }
}

struct LevelClimber<'a> {
    like: &'a Level,
    run: &'a Run<'a>,
    options: &'a Options,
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
        let solution = level.solve_with(self.options)?;
        self.run.check()?;
        Ok(Some(solution).filter(LevelSolution::is_least).and_then(LevelSolution::into_plan))
    }
}
