//! Gives the trellis its turns, for each way to end.

use std::cell::OnceCell;
use std::time::Duration;

use grid_core::Run;

use super::{Attempt, fewest_found, is_count_proven, is_settled, lowest_bound};
use crate::halt::{self, Halt};
use crate::level::Level;
use crate::level::algebra::Algebra;
use crate::level::schedule::{ORDERING_PER_LINK, Turn, tie_allowance};
use crate::trellis::{Price, Trellis};

/// While another method holds a better plan, the trellis is not likely to win, and its work counts so
/// many times. Its first rounds are too narrow to judge it by.
const HANDICAP: f64 = 8.0;
const FREE_ROUNDS: usize = 2;

/// How long to go on once the count is proven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tie {
    /// For a few times what the count took.
    Briefly,
    /// For as long as the turn allows.
    Patiently,
}

enum Stage<'a> {
    NotBegun,
    /// One for each attempt.
    Running(Vec<Trellis<'a>>),
    TooLarge,
}

pub(super) struct Trellises<'a> {
    level: &'a Level,
    algebra: &'a Algebra,
    prices: &'a OnceCell<Vec<Price>>,
    run: &'a Run<'a>,
    stage: Stage<'a>,
    rounds: usize,
    spent: f64,
    /// What was spent when the count was proven.
    spent_on_count: Option<f64>,
}

impl<'a> Trellises<'a> {
    pub(super) fn new(
        level: &'a Level,
        algebra: &'a Algebra,
        prices: &'a OnceCell<Vec<Price>>,
        run: &'a Run,
    ) -> Self {
        let stage = if level.rules.lines.is_some() { Stage::TooLarge } else { Stage::NotBegun };
        Self { level, algebra, prices, run, stage, rounds: 0, spent: 0.0, spent_on_count: None }
    }

    fn running(&self) -> Option<&[Trellis<'a>]> {
        if let Stage::Running(trellises) = &self.stage { Some(trellises) } else { None }
    }

    /// See [`Trellis::most_work`].
    pub(super) fn most_work(&self) -> Option<f64> {
        self.running()?.iter().map(Trellis::most_work).sum()
    }

    fn leads(&self) -> bool {
        self.running().is_some_and(|trellises| trellises.iter().any(Trellis::leads))
    }

    /// How much of the effort it has used, if it holds the best plan.
    pub(super) fn leading_time(&self) -> Duration {
        Duration::from_nanos(if self.leads() { self.spent as u64 } else { 0 })
    }

    /// Whether another round fits the `allowance`.
    fn is_due(&mut self, mut allowance: f64, attempts: &[Attempt], tie: Tie) -> bool {
        if self.rounds >= FREE_ROUNDS && !self.leads() {
            allowance /= HANDICAP;
        }
        if is_count_proven(attempts) && tie == Tie::Briefly {
            allowance = allowance.min(tie_allowance(*self.spent_on_count.get_or_insert(self.spent)));
        }
        let fewest = fewest_found(attempts);
        let next = match &self.stage {
            Stage::NotBegun => self.ordering(),
            Stage::Running(trellises) => (trellises.iter().zip(attempts))
                .filter(|(_, attempt)| !attempt.bound.settles(fewest))
                .map(|(trellis, _)| trellis.next_work())
                .sum(),
            Stage::TooLarge => return false,
        };
        !is_settled(attempts) && self.spent + next <= allowance
    }

    fn ordering(&self) -> f64 {
        let links = if self.algebra.has_frontiers() { 0 } else { self.level.rules.links() };
        ORDERING_PER_LINK * links as f64
    }

    pub(super) fn take(&mut self, turn: Turn, attempts: &mut [Attempt], tie: Tie) -> Result<(), Halt> {
        if !self.is_due(turn.work, attempts, tie) {
            return Ok(());
        }
        self.run.only(turn.method.name(), turn, || {
            while self.is_due(turn.work, attempts, tie) {
                match self.step(attempts) {
                    Err(Halt::TooLarge) => self.stage = Stage::TooLarge,
                    stepped => stepped?,
                }
            }
            Ok(())
        })
    }

    fn begin(&mut self, attempts: &[Attempt]) -> Result<(), Halt> {
        self.spent += self.ordering();
        let frontiers = self.algebra.frontiers(self.level, self.run)?;
        let prices = self.prices.get_or_init(|| self.level.prices());
        let memory = self.run.memory() / attempts.len();
        let trellis = |attempt: &Attempt| {
            Trellis::new(self.algebra.ring, frontiers, prices, &attempt.changes, memory)
        };
        self.stage = Stage::Running(attempts.iter().map(trellis).collect::<Option<_>>().ok_or(Halt::TooLarge)?);
        Ok(())
    }

    fn step(&mut self, attempts: &mut [Attempt]) -> Result<(), Halt> {
        let run = self.run;
        let Stage::Running(trellises) = &mut self.stage else { return self.begin(attempts) };
        self.rounds += 1;
        for (at, trellis) in trellises.iter_mut().enumerate() {
            let fewest = fewest_found(attempts);
            let floor = lowest_bound(attempts).fewest(fewest);
            let attempt = &mut attempts[at];
            if attempt.bound.settles(fewest) {
                continue;
            }
            trellis.offer(&attempt.plan);
            let work = trellis.round(fewest, &|| {
                run.report(fewest, floor, false);
                halt::check(run)
            });
            // The components that were finished count, however the round ended.
            attempt.offer(trellis.plan().expect("one was offered"));
            attempt.bound = attempt.bound.max(trellis.bound());
            self.spent += work?;
        }
        Ok(())
    }
}
