//! The three solver crates behind one type.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;
use grid_core::{Options, SolveError};
use gridsolve_atelier as atelier;
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;

use crate::args::RuleArgs;
use crate::failure::Result;
use crate::input;
use crate::plan::{Plan, Report, UNSOLVABLE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Stamp ingredients into a kiln (Baekjoon 15898)
    Atelier,
    /// Place two crosses (Baekjoon 17085, HackerRank)
    Crosses,
    /// Lights Out (Baekjoon 14927 and 14939)
    Lights,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Atelier => "atelier",
            Self::Crosses => "crosses",
            Self::Lights => "lights",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    Atelier(atelier::Workshop),
    Crosses(crosses::Board),
    Lights(lights::Board),
}

impl Puzzle {
    pub fn read(kind: Kind, path: &Path, args: &RuleArgs) -> Result<Self> {
        args.suit(kind)?;
        Ok(match kind {
            Kind::Atelier => {
                let rules = args.atelier()?;
                Self::Atelier(input::read(path, |text| {
                    atelier::Workshop::read_with_rules(text, rules)
                })?)
            }
            Kind::Crosses => Self::Crosses(input::read(path, |text| crosses::Board::read(text))?),
            Kind::Lights => {
                let (rules, _) = args.lights()?;
                Self::Lights(args.read_lights(path)?.with_rules(rules)?)
            }
        })
    }

    pub fn cells(&self) -> usize {
        match self {
            Self::Atelier(workshop) => 16 * workshop.ingredients().len(),
            Self::Crosses(board) => board.size().cells(),
            Self::Lights(board) => board.size().cells(),
        }
    }

    /// With `any`, a lights board is not minimised.
    pub fn solve(&self, options: &Options, any: bool) -> std::result::Result<Report, SolveError> {
        let report = |answer: u64, bound: u64, plan| Report {
            answer: answer as i64,
            bound: bound as i64,
            nullity: None,
            plan,
        };
        Ok(match self {
            Self::Atelier(workshop) => {
                let found = atelier::solve_with(workshop, options)?;
                report(found.answer(), found.bound(), Plan::Placements(found.plan().to_vec()))
            }
            Self::Crosses(board) => {
                let found = crosses::solve_with(board, options)?;
                let plan = found.plan().map_or(Plan::Nothing, |pair| Plan::Crosses(pair.to_vec()));
                report(found.answer(), found.bound(), plan)
            }
            Self::Lights(board) => {
                let found =
                    if any { lights::solve_any } else { lights::solve_with }(board, options)?;
                let signed = |count: Option<u64>| count.map_or(UNSOLVABLE, |count| count as i64);
                let (answer, bound, nullity) =
                    (signed(found.answer()), signed(found.bound()), Some(found.nullity()));
                let plan = match found.certificate() {
                    Some(cells) => Plan::Certificate(cells.clone()),
                    None => found.into_plan().map_or(Plan::Nothing, Plan::Presses),
                };
                Report { answer, bound, nullity, plan }
            }
        })
    }

    /// What the plan scores, or why it is illegal.
    pub fn replay(&self, plan: &Plan) -> std::result::Result<i64, String> {
        fn scored(
            score: std::result::Result<u64, impl fmt::Display>,
        ) -> std::result::Result<i64, String> {
            score.map(|score| score as i64).map_err(|error| error.to_string())
        }
        match (self, plan) {
            (Self::Atelier(workshop), Plan::Placements(steps)) => scored(workshop.replay(steps)),
            (Self::Crosses(board), Plan::Nothing) => scored(board.replay(None)),
            (Self::Crosses(board), Plan::Crosses(all)) => match all[..].try_into() {
                Ok(pair) => scored(board.replay(Some(pair))),
                Err(_) => Err(format!("the number of crosses is {}, expected 2", all.len())),
            },
            (Self::Lights(board), Plan::Presses(presses)) => scored(board.replay(presses)),
            (Self::Lights(board), Plan::Certificate(cells)) => match board.check_certificate(cells)
            {
                Ok(()) => Ok(UNSOLVABLE),
                Err(error) => Err(format!("the certificate is wrong: {error}")),
            },
            (Self::Lights(_), _) => Err("there is neither a plan nor a certificate".into()),
            _ => Err("there is no plan".into()),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Atelier(workshop) => workshop.fmt(f),
            Self::Crosses(board) => board.fmt(f),
            Self::Lights(board) => board.fmt(f),
        }
    }
}
