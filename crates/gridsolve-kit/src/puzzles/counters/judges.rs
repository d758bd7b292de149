//! Advent of Code 2025, day 10, part 2.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, Rng};
use gridsolve_counters::{Family, Machine, generate};

use crate::judge::{About, Class, Form, Framing, Judge, Output};
use crate::{Error, Extent, Recipe};

/// As in the real inputs, on which programs rely.
const MOST_SPARE_BUTTONS: usize = 3;
const FAMILIES: &[&str] = &["advent", "even", "narrow", "wide", "sparse", "twins"];

pub(super) const ALL: &[Judge<Machine>] = &[Judge {
    about: About::new(
        "aoc2025-10-2",
        "Advent of Code 2025, day 10, part 2",
        "any solvable machines; made ones have up to 10 counters and 13 buttons",
    ),
    sizes: 2..=10,
    framing: Framing::ToTheEnd,
    form: &OneALine,
    output: Output::Sum,
}];

#[derive(Debug)]
struct OneALine;

impl Form<Machine> for OneALine {
    fn read(&self, lines: &mut Lines, _: &RangeInclusive<usize>) -> Result<Machine, ReadError> {
        Machine::read_line(lines)
    }

    /// The diagram is the targets' parity, which part 1 can always reach.
    fn write(&self, machine: &Machine) -> String {
        let diagram: String =
            machine.target().iter().map(|target| if target % 2 == 1 { '#' } else { '.' }).collect();
        format!("[{diagram}] {machine}")
    }

    /// It reads more, such as a button that raises nothing.
    fn could_give(&self, machine: &Machine) -> bool {
        let is_usual = |steps: &[u32]| steps.contains(&1) && steps.iter().all(|&steps| steps <= 1);
        machine.counters() >= 2 && machine.buttons().len() > 0 && machine.buttons().all(is_usual)
    }

    fn size(&self, machine: &Machine) -> usize {
        machine.counters()
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn make(&self, recipe: &Recipe<Machine>, family: usize, seed: u64) -> Result<Machine, Error> {
        let Some(Extent(counters @ 2..=10, buttons)) = recipe.size else {
            return Err(Error::naming("that --judge takes a --size of 2 to 10 counters"));
        };
        let most = counters + MOST_SPARE_BUTTONS;
        let buttons =
            buttons.unwrap_or_else(|| Rng::new(!seed).range((counters - 2).max(1)..=most));
        if buttons > most {
            return Err(Error::naming(
                "that --judge takes at most three more buttons than counters",
            ));
        }
        Ok(generate(FAMILIES[family].parse::<Family>()?, counters, buttons, seed)?)
    }

    /// The most spare buttons leave the most to choose.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let counters = class.side(sizes, rng);
        Extent(counters, (class == Class::Special).then_some(counters + MOST_SPARE_BUTTONS))
    }
}
