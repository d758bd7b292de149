//! Lights Out: a board of any size in two colours, or a level with any rules.

mod extras;
mod generate;
mod json;
mod judges;
mod like;
mod options;
mod picture;
mod rows;
mod rules;
mod survey;

use std::borrow::Cow;
use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{BitGrid, Options, ReadError, SolveError};
use gridsolve_lights::{Board, Family, Level, Solver, count_shortest, solve_any};

use crate::input::Json;
use crate::judge::Judge;
use crate::output::{Fields, Picture};
use crate::{
    Aim, Ask, Boards, Error, IMPOSSIBLE, Levels, Puzzle, Recipe, Report, Setting, Settings, Setup,
    Surveys,
};

/// Lights Out. What can be a board is one, since a level holds fewer cells and has a byte for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Lights {
    /// With the level that it came as, if that has a name or a `meta`.
    Board(Board, Option<Box<Level>>),
    /// Under any other rules.
    Level(Level),
}

/// A result of [`Lights`].
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    /// How often each button is pressed.
    Presses(Numbers),
    /// Why there is no plan.
    Certificate(Numbers),
    /// JSON's null, with no certificate.
    Nothing,
}

/// A number for each button or light.
#[derive(Clone, Debug, PartialEq)]
pub enum Numbers {
    /// Of a board.
    Bits(BitGrid),
    /// Of a level.
    Each(Vec<u32>),
    /// Read from a file, and not in the level's shape for this reason.
    Misshapen(String),
}

impl From<Level> for Lights {
    fn from(level: Level) -> Self {
        let Some(board) = level.to_board() else { return Self::Level(level) };
        Self::Board(board, level.is_labelled().then(|| Box::new(level)))
    }
}

impl Lights {
    pub(crate) fn board(board: Board) -> Self {
        Self::Board(board, None)
    }

    /// The puzzle as a level.
    ///
    /// # Errors
    /// If it is a board with too many cells.
    pub fn as_level(&self) -> Result<Cow<'_, Level>, Error> {
        Ok(match self {
            Self::Board(board, None) => Cow::Owned(Level::try_from(board)?),
            Self::Board(_, Some(level)) => Cow::Borrowed(level),
            Self::Level(level) => Cow::Borrowed(level),
        })
    }
}

impl Numbers {
    fn of(values: &[u8]) -> Self {
        Self::Each(values.iter().map(|&value| value.into()).collect())
    }
}

impl Plan {
    #[inline]
    fn of(presses: Option<Numbers>, certificate: Option<Numbers>) -> Self {
        presses.map(Self::Presses).or(certificate.map(Self::Certificate)).unwrap_or(Self::Nothing)
    }
}

impl Puzzle for Lights {
    type Plan = Plan;
    type Prepared = Solver;

    const NAME: &'static str = "lights";
    const ABOUT: &'static str = "Lights Out (Baekjoon 14927 and 14939)";
    const AIM: Aim = Aim::Fewest;
    const SETTINGS: &'static [Setting] = options::ALL;
    const FAMILIES: &'static [&'static str] = Family::NAMES;
    const JUDGES: &'static [Judge<Self>] = judges::ALL;
    const LEVELS: Option<&'static dyn Levels<Self>> = Some(&extras::Extras);
    const BOARDS: Option<&'static dyn Boards<Self>> = Some(&extras::Extras);
    const SURVEYS: Option<&'static dyn Surveys<Self>> = Some(&extras::Extras);

    fn read(lines: &mut Lines, setup: &Setup<Self>) -> Result<Self, Error> {
        rules::read(lines, setup)
    }

    fn write(&self, settings: &Settings, out: &mut dyn Write) -> io::Result<()> {
        rules::write(self, options::lit(settings), out)
    }

    fn cells(&self) -> usize {
        match self {
            Self::Board(board, _) => board.size().cells(),
            Self::Level(level) => level.lights().len() + level.buttons(),
        }
    }

    #[inline]
    fn search(
        &self,
        solver: &mut Solver,
        options: &Options,
        ask: Ask,
    ) -> Result<Report<Plan>, SolveError> {
        let any = ask == Ask::Any;
        let counts = ask == Ask::BestAndCount;
        let mut report;
        let count;
        match self {
            Self::Board(board, _) => {
                let found =
                    if any { solve_any(board, options) } else { solver.solve(board, options) }?;
                count = counts.then(|| count_shortest(board, &found, options));
                report = Report::new(found.answer(), found.bound(), Plan::Nothing);
                report.nullity = Some(found.nullity());
                report.is_least = found.is_least() || found.plan().is_none();
                let certificate = found.certificate().cloned().map(Numbers::Bits);
                report.plan = Plan::of(found.into_plan().map(Numbers::Bits), certificate);
            }
            Self::Level(level) => {
                let found = if any {
                    level.solve_any(options)
                } else {
                    solver.solve_level(level, options)
                }?;
                count = counts.then(|| level.count_shortest(&found, options));
                report = Report::new(found.answer(), found.bound(), Plan::Nothing);
                report.nullity = found.nullity();
                report.is_cost = level.costs().is_some();
                report.is_least = found.is_least() || found.plan().is_none();
                report.plan =
                    Plan::of(found.plan().map(Numbers::of), found.certificate().map(Numbers::of));
            }
        }
        report.best_plans = count.flatten();
        if count == Some(None) {
            report.note =
                Some("the number of shortest plans is left out: counting them is out of reach");
        }
        Ok(report)
    }

    fn name(&self) -> Option<&str> {
        match self {
            Self::Board(_, level) => level.as_ref()?.name(),
            Self::Level(level) => level.name(),
        }
    }

    fn replay(&self, plan: &Plan, options: &Options) -> Result<i64, Error> {
        let (Plan::Presses(numbers) | Plan::Certificate(numbers)) = plan else {
            return match self {
                // Where only its limits make a level impossible, there is no certificate.
                Self::Level(level) if level.limits().is_some() => {
                    super::confirm_impossible(level.solve_any(options).map(|found| found.status()))
                }
                _ => Err(Error::new(super::NO_EVIDENCE)),
            };
        };
        let is_plan = matches!(plan, Plan::Presses(_));
        let replayed = match (self, numbers) {
            (Self::Board(board, _), Numbers::Bits(cells)) if is_plan => {
                board.replay(cells).map(Some).map_err(|e| e.to_string())
            }
            (Self::Board(board, _), Numbers::Bits(cells)) => {
                board.check_certificate(cells).map(|()| None).map_err(|e| e.to_string())
            }
            (Self::Level(level), Numbers::Each(times)) if is_plan => {
                level.replay(times).map(Some).map_err(|e| e.to_string())
            }
            (Self::Level(level), Numbers::Each(weights)) => {
                level.check_certificate(weights).map(|()| None).map_err(|e| e.to_string())
            }
            (_, Numbers::Misshapen(why)) => Err(why.clone()),
            _ => Err("it is for other rules".into()),
        };
        let replayed = replayed.map(|presses| presses.map_or(IMPOSSIBLE, |presses| presses as i64));
        replayed
            .map_err(|why| if is_plan { why } else { format!("the certificate is wrong: {why}") })
            .map_err(Error::new)
    }

    fn nullity(&self, options: &Options) -> Result<Option<usize>, SolveError> {
        match self {
            Self::Board(board, _)
                if board.holes().is_none() && *board.rules() == Default::default() =>
            {
                Ok(Some(gridsolve_lights::nullity(board.size())))
            }
            _ => Ok(self.solve(options, Ask::Any)?.nullity),
        }
    }

    fn presses(&self, plan: &Plan) -> Option<u64> {
        let (Self::Level(level), Plan::Presses(Numbers::Each(times))) = (self, plan) else {
            return None;
        };
        level.costs().map(|_| times.iter().copied().map(u64::from).sum())
    }

    fn write_plan(&self, plan: &Plan, fields: &mut Fields) -> io::Result<()> {
        json::write(self, plan, fields)
    }

    fn read_plan(&self, json: &Json) -> Result<Plan, ReadError> {
        json::read(self, json)
    }

    fn picture(&self, plan: &Plan, most: usize) -> Picture {
        picture::lay_out(self, plan, most)
    }

    fn generate(recipe: &Recipe<Self>, family: usize, seed: u64) -> Result<Self, Error> {
        generate::one(recipe, Family::ALL[family], seed)
    }
}
