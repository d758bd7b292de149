//! The forms that are rows of cells.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, ReadErrorKind, Rng, Size};
use gridsolve_lights::{Cells, Goal, Level, Wiring, nullity};

use crate::judge::{Class, Fault, Form, Habits, Solved, read_numbers, read_rows};
use crate::puzzles::lights::Lights;
use crate::{Error, Extent, Puzzle, Recipe};

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) header: Header,
    /// One for each colour, from 0.
    pub(super) symbols: &'static str,
    pub(super) is_spaced: bool,
    /// For so many rows and columns.
    pub(super) wiring: fn(usize, usize) -> Wiring,
    pub(super) is_uniform: bool,
    pub(super) promise: Promise,
    pub(super) takes_any_plan: bool,
    pub(super) explain: fn(&Solved<Lights>, &str) -> Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Header {
    /// There is none, and these are the rows and columns.
    Fixed(usize, usize),
    /// The side of a square.
    Side,
    /// The rows and the columns.
    Sides,
}

/// What the statement says of every case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Promise {
    Nothing,
    Solvable,
    Unsolved,
}

impl Grid {
    pub(super) fn level(&self, rows: Vec<Vec<u8>>) -> Result<Level, gridsolve_lights::LevelError> {
        let wiring = (self.wiring)(rows.len(), rows[0].len());
        let goal = if self.is_uniform { Goal::Uniform } else { Goal::Dark };
        Level::new(Cells::from_rows(rows), self.symbols.len() as u8, wiring, goal)
    }
}

impl Form<Lights> for Grid {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let first = lines.peek(0)?.map_or(1, |line| line.number());
        let [rows, cols] = match self.header {
            Header::Fixed(rows, cols) => [rows, cols],
            Header::Side => {
                read_numbers(lines, [("the size", sizes.clone())]).map(|[side]| [side; 2])?
            }
            Header::Sides => read_numbers(
                lines,
                [("the number of rows", sizes.clone()), ("the number of columns", sizes.clone())],
            )?,
        };
        let level =
            self.level(read_rows(lines, rows, cols, self.symbols)?).expect("a judge's sizes fit");
        match self.promise {
            Promise::Solvable => super::expect_solvable(&level, first)?,
            Promise::Unsolved if level.is_solved() => {
                let message =
                    format!("there is no `{}`, though the judge promises one", &self.symbols[1..]);
                return Err(ReadError::new(ReadErrorKind::Limit, first, 1, "", message));
            }
            _ => {}
        }
        Ok(level.into())
    }

    fn write(&self, lights: &Lights) -> String {
        let Ok(cells) = lights.as_level().map(|level| level.cells()) else { return String::new() };
        let header = match self.header {
            Header::Fixed(..) => String::new(),
            Header::Side => format!("{}\n", cells.rows().len()),
            Header::Sides => format!("{} {}\n", cells.rows().len(), cells.widest()),
        };
        let symbol = |cell: &Option<u8>| {
            cell.and_then(|value| self.symbols.get(value.into()..=value.into())).unwrap_or("_")
        };
        let row = |row: &[Option<u8>]| {
            row.iter().map(symbol).collect::<Vec<_>>().join(if self.is_spaced { " " } else { "" })
                + "\n"
        };
        header + &cells.rows().map(row).collect::<String>()
    }

    fn size(&self, lights: &Lights) -> usize {
        let cells = lights.as_level().map(|level| level.cells());
        cells.map_or(0, |cells| cells.rows().len().max(cells.widest()))
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let size = recipe.size.unwrap_or(Extent(1, None)).size()?;
        if size.rows().max(size.cols()) > 30 || recipe.holes.is_some_and(|percent| percent > 0) {
            return Err(Error::naming(
                "that --judge takes no holes, and no board so large; `gridsolve judges` lists its limits",
            ));
        }
        let like = self.level(vec![vec![0; size.cols()]; size.rows()])?;
        Lights::generate(&recipe.clone().like(like.into()), family, seed)
    }

    fn habits(&self) -> Habits {
        Habits {
            takes_any_plan: self.takes_any_plan,
            uses_decoys: !self.takes_any_plan,
            ..Habits::default()
        }
    }

    fn explain(&self, solved: &Solved<Lights>, output: &str) -> Option<Fault> {
        (self.explain)(solved, output)
    }

    /// A singular size has boards without a solution, and boards with many.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let mut draw = || match self.header {
            Header::Fixed(rows, cols) => Extent(rows, Some(cols)),
            Header::Side => Extent(class.side(sizes, rng), None),
            Header::Sides => Extent(class.side(sizes, rng), Some(class.side(sizes, rng))),
        };
        let suits = |extent: &Extent| {
            class != Class::Special || extent.size().is_ok_and(|size: Size| nullity(size) > 0)
        };
        std::iter::repeat_with(&mut draw).take(32).find(suits).unwrap_or_else(draw)
    }
}
