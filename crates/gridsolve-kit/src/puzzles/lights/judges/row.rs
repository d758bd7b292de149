//! Lights in one row, with their start and their goal.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, Rng};
use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::judge::{Class, Form, Habits, read_numbers, read_rows};
use crate::puzzles::lights::Lights;
use crate::{Error, Extent, Puzzle, Recipe};

#[derive(Debug)]
pub(super) struct Row;

thread_local! {
    /// A third of the tests have 100,000 lights, and share one wiring.
    static LAST: RefCell<Option<Level>> = const { RefCell::new(None) };
}

fn is_singular(count: usize) -> bool {
    count % 3 == 2
}

fn level(start: Vec<u8>, goal: Vec<u8>) -> Lights {
    let count = start.len();
    let blank = || {
        let moved = |at: usize| (at.saturating_sub(1)..count.min(at + 2)).collect();
        let wiring = Wiring::Buttons((0..count).map(moved).collect());
        Level::new(Cells::list(vec![0; count]), 2, wiring, Goal::Dark)
            .expect("the judge's sizes fit")
    };
    LAST.with_borrow_mut(|last| {
        last.take_if(|last| last.buttons() != count);
        let level = last
            .get_or_insert_with(blank)
            .with_lights(&Cells::list(start), Goal::Target(Cells::list(goal)));
        Lights::Level(level.expect("the rows are equally long"))
    })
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
        let count = super::side(recipe, 2..=100_000)?;
        if Lights::FAMILIES[family] == "unsolvable" && !is_singular(count) {
            return Err(Error::new(format_args!("every row of {count} lights can be solved")));
        }
        let mut rng = Rng::new(!seed);
        let share = rng.pick(&[0, 1, 1, 2]);
        let like = level(vec![0; count], (0..count).map(|_| rng.chance(share, 2).into()).collect());
        Lights::generate(&recipe.clone().like(like), family, seed)
    }

    /// Only the count is printed, so no decoy about plans applies.
    fn habits(&self) -> Habits {
        Habits { uses_decoys: false, makes_only_valid: true, ..Habits::default() }
    }

    /// The special sizes are the singular ones.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let count = class.side(sizes, rng);
        Extent(if class == Class::Special { count - (count + 1) % 3 } else { count }, None)
    }
}
