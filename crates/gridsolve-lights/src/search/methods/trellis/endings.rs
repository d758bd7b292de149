//! Gives the trellis its turns, for each way to end.

use std::cell::OnceCell;
use std::time::Duration;

use grid_core::Run;

use super::{Trellis, WIDENING};
use crate::algebra::level::Algebra;
use crate::bound::Bound;
use crate::halt::Halt;
use crate::search::attempt::{Attempt, fewest_found, is_count_proven, is_settled, lowest_bound};
use crate::search::schedule::{IN_SIGHT, ORDERING_PER_LINK, Turn, is_board_like, tie_allowance};
use crate::search::tariff::{self, Price};
use crate::{Level, halt};

/// While the trellis is not promising, its work counts so
/// many times. Its first rounds are too narrow to judge it by, except on a wide board: that is either
/// lightly scrambled, and decoded at once, or out of its reach.
const HANDICAP: f64 = 8.0;
const FREE_ROUNDS: usize = 2;

/// How long to go on once the count is proven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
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

pub(crate) struct Trellises<'a> {
    level: &'a Level,
    algebra: &'a Algebra,
    prices: &'a OnceCell<Vec<Price>>,
    run: &'a Run<'a>,
    stage: Stage<'a>,
    /// The bound after each round.
    bounds: Vec<u64>,
    spent: f64,
    /// What was spent when the count was proven.
    spent_on_count: Option<f64>,
}

impl<'a> Trellises<'a> {
    pub(crate) fn new(
        level: &'a Level,
        algebra: &'a Algebra,
        prices: &'a OnceCell<Vec<Price>>,
        run: &'a Run,
    ) -> Self {
        let stage = if level.rules.lines.is_some() { Stage::TooLarge } else { Stage::NotBegun };
        Self {
            level,
            algebra,
            prices,
            run,
            stage,
            bounds: Vec::new(),
            spent: 0.0,
            spent_on_count: None,
        }
    }

    fn running(&self) -> Option<&[Trellis<'a>]> {
        if let Stage::Running(trellises) = &self.stage { Some(trellises) } else { None }
    }

    /// See [`Trellis::most_work`].
    pub(crate) fn most_work(&self) -> Option<f64> {
        self.running()?.iter().map(Trellis::most_work).sum()
    }

    /// Whether it holds the best plan, or a bound of at least three quarters of that.
    pub(crate) fn is_promising(&self, fewest: u64) -> bool {
        let is_close = self.bounds.last().is_some_and(|&bound| bound >= fewest - fewest / 4);
        self.running().is_some_and(|trellises| is_close || trellises.iter().any(Trellis::leads))
    }

    /// How much of the effort it has used, if it is promising.
    pub(crate) fn promising_time(&self, fewest: u64) -> Duration {
        Duration::from_nanos(if self.is_promising(fewest) { self.spent as u64 } else { 0 })
    }

    /// How many more rounds would prove the count, if each raised the bound as the last two did.
    fn rounds_to_prove(&self, fewest: u64) -> Option<f64> {
        let &[.., earlier, _, last] = &self.bounds[..] else { return None };
        let gain = last.saturating_sub(earlier) as f64 / 2.0;
        Some((fewest.saturating_sub(last) as f64 / gain).ceil())
    }

    /// What it may have used in all by the end of the turn, if its `next` round takes so long.
    fn allowance(&self, turn: Turn, next: f64, fewest: u64) -> f64 {
        let is_board_like = is_board_like(self.algebra.patterns(), self.level.buttons());
        let is_in_sight = |rounds: f64| next * (WIDENING as f64).powf(rounds - 1.0) <= IN_SIGHT;
        if self.is_promising(fewest) {
            let overruns =
                turn.may_overrun && self.rounds_to_prove(fewest).is_some_and(is_in_sight);
            if overruns { turn.work.max(IN_SIGHT) } else { turn.work }
        } else if is_board_like
            && !self.bounds.is_empty()
            && self.most_work().is_none()
            && turn.work.is_finite()
        {
            0.0
        } else if self.bounds.len() >= FREE_ROUNDS {
            turn.work / HANDICAP
        } else {
            turn.work
        }
    }

    /// Whether another round fits the turn.
    fn is_due(&mut self, turn: Turn, attempts: &[Attempt], tie: Tie) -> bool {
        let fewest = fewest_found(attempts);
        let next = match &self.stage {
            Stage::NotBegun => self.ordering(),
            Stage::Running(trellises) => (trellises.iter().zip(attempts))
                .filter(|(_, attempt)| !attempt.bound.settles(fewest))
                .map(|(trellis, _)| trellis.next_work())
                .sum(),
            Stage::TooLarge => return false,
        };
        let mut allowance = self.allowance(turn, next, fewest);
        if is_count_proven(attempts) && tie == Tie::Briefly {
            allowance =
                allowance.min(tie_allowance(*self.spent_on_count.get_or_insert(self.spent)));
        }
        !is_settled(attempts) && self.spent + next <= allowance
    }

    fn ordering(&self) -> f64 {
        let links = if self.algebra.has_frontiers() { 0 } else { self.level.rules.links() };
        ORDERING_PER_LINK * links as f64
    }

    pub(crate) fn take(
        &mut self,
        turn: Turn,
        attempts: &mut [Attempt],
        tie: Tie,
    ) -> Result<(), Halt> {
        if !self.is_due(turn, attempts, tie) {
            return Ok(());
        }
        self.run.only(turn.method.name(), turn, || {
            while self.is_due(turn, attempts, tie) {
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
        let prices = self.prices.get_or_init(|| tariff::prices(self.level));
        let memory = self.run.memory() / attempts.len();
        let trellis = |attempt: &Attempt| {
            Trellis::new(self.algebra.ring, frontiers, prices, &attempt.changes, memory)
        };
        self.stage = Stage::Running(
            attempts.iter().map(trellis).collect::<Option<_>>().ok_or(Halt::TooLarge)?,
        );
        Ok(())
    }

    fn step(&mut self, attempts: &mut [Attempt]) -> Result<(), Halt> {
        let run = self.run;
        let Stage::Running(trellises) = &mut self.stage else { return self.begin(attempts) };
        for (at, trellis) in trellises.iter_mut().enumerate() {
            let fewest = fewest_found(attempts);
            let floor = lowest_bound(attempts).fewest(fewest);
            let attempt = &mut attempts[at];
            if attempt.bound.settles(fewest) {
                continue;
            }
            trellis.offer(&attempt.plan);
            let legal = attempt.tariff.as_ref().map_or(u64::MAX, |tariff| tariff.penalty - 1);
            let work = trellis.round(fewest.min(legal), &|| {
                if fewest <= legal {
                    run.report(fewest, floor, false);
                }
                halt::check(run)
            });
            // The components that were finished count, however the round ended.
            if let Some(plan) = trellis.plan() {
                attempt.offer(plan);
            }
            let bound = trellis.bound();
            attempt.bound = if bound.0 > legal { Bound::ALL_MET } else { attempt.bound.max(bound) };
            self.spent += work?;
        }
        self.bounds.push(lowest_bound(attempts).0);
        Ok(())
    }
}
