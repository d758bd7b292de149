//! The clocks, with each dial written as the time that it shows.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, Rng};

use super::grid::Grid;
use crate::judge::{Class, Form, read_numbers};
use crate::puzzles::lights::Lights;
use crate::{Error, Extent, Recipe};

/// The same clocks, written as quarter turns.
#[derive(Debug)]
pub(super) struct Dials(pub(super) Grid);

impl Form<Lights> for Dials {
    fn read(&self, lines: &mut Lines, _: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let mut rows = Vec::new();
        for _ in 0..3 {
            let line = lines.peek(0)?.cloned();
            let times = read_numbers(
                lines,
                ["the left time", "the middle time", "the right time"].map(|name| (name, 3..=12)),
            )?;
            if let Some(line) = line.filter(|_| times.iter().any(|time| time % 3 != 0)) {
                return Err(line.misplaced("three times, each 3, 6, 9 or 12"));
            }
            rows.push(times.map(|time| (time / 3 % 4) as u8).into());
        }
        Ok(self.0.level(rows).expect("three by three fits").into())
    }

    fn write(&self, lights: &Lights) -> String {
        let time = |c: char| match c.to_digit(4) {
            Some(0) => "12".into(),
            Some(quarters) => (3 * quarters).to_string(),
            None => c.to_string(),
        };
        self.0.write(lights).chars().map(time).collect()
    }

    fn size(&self, lights: &Lights) -> usize {
        self.0.size(lights)
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        self.0.make(recipe, family, seed)
    }

    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        self.0.extent(class, sizes, rng)
    }
}
