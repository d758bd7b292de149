//! Placing two crosses.

mod judges;
mod picture;
mod rows;

use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{Options, Pos, ReadError, SolveError};
use gridsolve_crosses::{Board, Cross, Family, generate, solve_with};
use serde::{Deserialize, Serialize};

use crate::input::{Json, Object, Saved};
use crate::judge::Judge;
use crate::output::{Fields, Picture};
use crate::{Aim, Ask, Boards, Error, Extent, Puzzle, Recipe, Report, Settings, Setup};

/// A cross as JSON has it.
#[derive(Deserialize, Serialize)]
struct Entry {
    row: usize,
    col: usize,
    size: usize,
}

impl Puzzle for Board {
    /// Two crosses in a legal plan, or `None` where two do not fit.
    type Plan = Option<Vec<Cross>>;
    type Prepared = ();

    const NAME: &'static str = "crosses";
    const ABOUT: &'static str = "Place two crosses (Baekjoon 17085, HackerRank)";
    const AIM: Aim = Aim::Most;
    const FAMILIES: &'static [&'static str] = Family::NAMES;
    const JUDGES: &'static [Judge<Self>] = judges::ALL;
    const BOARDS: Option<&'static dyn Boards<Self>> = Some(&rows::Rows);

    fn read(lines: &mut Lines, _: &Setup<Self>) -> Result<Self, Error> {
        Ok(Self::read_next(lines)?)
    }

    fn write(&self, _: &Settings, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    fn cells(&self) -> usize {
        self.size().cells()
    }

    fn search(
        &self,
        (): &mut (),
        options: &Options,
        _: Ask,
    ) -> Result<Report<Self::Plan>, SolveError> {
        let found = solve_with(self, options)?;
        Ok(Report::new(
            Some(found.answer()),
            Some(found.bound()),
            found.plan().map(|pair| pair.to_vec()),
        ))
    }

    fn replay(&self, plan: &Self::Plan, _: &Options) -> Result<i64, Error> {
        let pair = plan.as_deref().map(|all| {
            all.try_into().map_err(|_| {
                Error::new(format_args!("the number of crosses is {}, expected 2", all.len()))
            })
        });
        Self::replay(self, pair.transpose()?).map(|score| score as i64).map_err(Error::new)
    }

    fn write_plan(&self, plan: &Self::Plan, fields: &mut Fields) -> io::Result<()> {
        let entry = |cross: &Cross| Entry {
            row: cross.centre.row,
            col: cross.centre.col,
            size: cross.size,
        };
        fields.add("plan", &plan.as_ref().map(|pair| pair.iter().map(entry).collect::<Vec<_>>()))
    }

    fn read_plan(&self, json: &Json) -> Result<Self::Plan, ReadError> {
        let cross = |Object(Entry { row, col, size })| Cross::new(Pos::new(row, col), size);
        Ok(json.get::<Saved<Vec<_>>>()?.plan.map(|all| all.into_iter().map(cross).collect()))
    }

    fn picture(&self, plan: &Self::Plan, most: usize) -> Picture {
        picture::lay_out(self, plan.as_deref().unwrap_or_default(), most)
    }

    fn generate(recipe: &Recipe<Self>, family: usize, seed: u64) -> Result<Self, Error> {
        Ok(generate(Family::ALL[family], recipe.size.unwrap_or(Extent(15, None)).size()?, seed))
    }
}
