//! Lights in one row, with their start and their goal.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, Rng};
use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::judge::{Class, Form, read_numbers, read_rows};
use crate::lights::Lights;
use crate::{Error, Extent, Puzzle, Recipe};

#[derive(Debug)]
pub(super) struct Row;

fn level(start: Vec<u8>, goal: Vec<u8>) -> Lights {
    let count = start.len();
    let wiring = Wiring::Buttons(
        (0..count).map(|at| (at.saturating_sub(1)..count.min(at + 2)).collect()).collect(),
    );
    Lights::Level(
        Level::new(Cells::list(start), 2, wiring, Goal::Target(Cells::list(goal)))
            .expect("the judge's sizes fit"),
    )
}

impl Form<Lights> for Row {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let [count] = read_numbers(lines, [("the number of lights", sizes.clone())])?;
        let mut rows = read_rows(lines, 2, count, "01")?;
        Ok(level(rows.remove(0), rows.remove(0)))
    }

    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let Goal::Target(goal) = level.goal() else { return String::new() };
        let digits = |cells: &Cells| {
            cells.values().map(|value| char::from(b'0' + value)).collect::<String>()
        };
        format!("{}\n{}\n{}\n", level.lights().len(), digits(&level.cells()), digits(goal))
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let count = super::side(recipe, 100_000)?;
        let mut rng = Rng::new(!seed);
        let share = rng.pick(&[0, 1, 1, 2]);
        let like = level(vec![0; count], (0..count).map(|_| rng.chance(share, 2).into()).collect());
        Lights::generate(&Recipe { like: Some(like), ..recipe.clone() }, family, seed)
    }

    /// A row of 3k + 2 lights is singular.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let count = class.side(sizes, rng);
        Extent(if class == Class::Special { count - (count + 1) % 3 } else { count }, None)
    }
}
