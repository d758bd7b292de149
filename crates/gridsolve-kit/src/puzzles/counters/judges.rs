//! Advent of Code 2025, day 10, part 2.

use std::ops::RangeInclusive;

use grid_core::text::{Line, Lines};
use grid_core::{ReadError, Rng};
use gridsolve_counters::{Family, Machine, generate};

use crate::judge::{Class, Form, Framing, Habits, Judge, Output};
use crate::puzzles::advent::{self, MOST_FREE_BUTTONS};
use crate::{Error, Extent, Recipe};

const FAMILIES: &[&str] = &["advent", "even", "narrow", "wide", "sparse", "half"];

pub(super) const ALL: &[Judge<Machine>] = &[Judge {
    about: advent::about("aoc2025-10-2", "Advent of Code 2025, day 10, part 2"),
    sizes: advent::SIZES,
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

    fn could_give(&self, machine: &Machine) -> bool {
        let places = 0..machine.counters();
        let odd = advent::mask(places.clone().filter(|&at| machine.target()[at] % 2 == 1));
        let raised = |steps: &[u32]| advent::mask(places.clone().filter(|&at| steps[at] > 0));
        machine.buttons().flatten().all(|&steps| steps <= 1)
            && advent::is_like_a_real_one(
                machine.counters(),
                odd,
                &machine.buttons().map(raised).collect::<Vec<_>>(),
            )
    }

    fn opens_case(&self, line: &Line) -> bool {
        advent::opens_machine(line)
    }

    fn habits(&self) -> Habits {
        advent::habits()
    }

    fn size(&self, machine: &Machine) -> usize {
        machine.counters()
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn make(&self, recipe: &Recipe<Machine>, family: usize, seed: u64) -> Result<Machine, Error> {
        let Some(Extent(counters, buttons)) =
            recipe.size.filter(|size| advent::SIZES.contains(&size.0))
        else {
            return Err(Error::naming("that --judge takes a --size of 4 to 10 counters"));
        };
        let usual = advent::buttons_for(counters);
        if buttons.is_some_and(|buttons| !usual.contains(&buttons)) {
            return Err(Error::naming(
                "that --judge takes from two buttons fewer than counters to three more",
            ));
        }
        let family: Family = FAMILIES[family].parse()?;
        // The most buttons are rare in real inputs, so they come only on request.
        advent::first_of(seed, |rng| {
            let buttons = buttons.unwrap_or_else(|| rng.range(*usual.start()..=usual.end() - 1));
            Ok(Some(generate(family, counters, buttons, rng.word())?)
                .filter(|drawn| self.could_give(drawn)))
        })
    }

    /// The most spare buttons leave the most to choose.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let counters = class.side(sizes, rng);
        Extent(counters, (class == Class::Special).then_some(counters + MOST_FREE_BUTTONS))
    }
}
