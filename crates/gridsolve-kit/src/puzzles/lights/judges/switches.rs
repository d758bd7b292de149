//! Switches that toggle each other, where the question is how many sets of them work.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, Rng};
use gridsolve_lights::Level;

use crate::judge::{Form, Habits, Solved, read_numbers, read_rows};
use crate::puzzles::lights::Lights;
use crate::{Error, IMPOSSIBLE, Recipe};

const FAMILIES: &[&str] =
    &["random", "sparse", "unlinked", "complete", "groups", "chain", "unreachable"];

#[derive(Debug)]
pub(super) struct Switches;

pub(super) fn ways(solved: &Solved<Lights>) -> String {
    match solved.report.nullity.filter(|_| solved.report.answer != IMPOSSIBLE) {
        Some(nullity) => format!("{}\n", 1u64 << nullity),
        None => "Oh,it's impossible~!!\n".into(),
    }
}

fn level(start: u64, end: u64, toggled: Vec<u64>) -> Lights {
    Lights::Level(
        Level::from_masks(toggled.len(), start, toggled, Some(end)).expect("the judge's sizes fit"),
    )
}

impl Form<Lights> for Switches {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let [count] = read_numbers(lines, [("the number of switches", sizes.clone())])?;
        let states = read_rows(lines, 2, count, "01")?;
        let mask = |row: &[u8]| row.iter().rfold(0, |mask, &state| mask << 1 | u64::from(state));
        let mut toggled: Vec<u64> = (0..count).map(|switch| 1 << switch).collect();
        loop {
            let line = lines.peek(0)?.cloned();
            match read_numbers(
                lines,
                [("a switch", 0..=count), ("one that it toggles", 0..=count)],
            )? {
                [0, 0] => return Ok(level(mask(&states[0]), mask(&states[1]), toggled)),
                [switch, other] if switch > 0 && other > 0 => {
                    toggled[switch - 1] |= 1 << (other - 1)
                }
                _ => {
                    return Err(line
                        .expect("it has been read")
                        .misplaced("two switches, counting from 1, or `0 0`"));
                }
            }
        }
    }

    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let gridsolve_lights::Goal::Target(end) = level.goal() else { return String::new() };
        let mut text = format!("{}\n{}{end}", level.lights().len(), level.cells());
        for switch in 0..level.buttons() {
            for (other, _) in level.moves(switch).filter(|&(other, _)| other != switch) {
                text += &format!("{} {}\n", switch + 1, other + 1);
            }
        }
        text + "0 0\n"
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn habits(&self) -> Habits {
        Habits { takes_any_plan: true, uses_decoys: false, ..Habits::default() }
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let count = super::uncounted_side(recipe, 1..=28)?;
        let rng = &mut Rng::new(seed);
        let all = (1 << count) - 1;
        let groups = rng.range(1..=count.div_ceil(2));
        let group: Vec<usize> = (0..count).map(|_| rng.below(groups)).collect();
        let of_group = |own: usize| {
            (0..count).filter(|&other| group[other] == own).fold(0, |mask, other| mask | 1 << other)
        };
        let mut others = |switch: usize| match FAMILIES[family] {
            "sparse" => 1 << rng.below(count),
            "unlinked" => 0,
            "complete" => all,
            // A whole other group as well, so that the links have a direction and many sets work.
            "groups" | "unreachable" => of_group(group[switch]) | of_group(rng.below(2 * groups)),
            "chain" => 2 << switch & all,
            _ => rng.word() & all,
        };
        let toggled: Vec<u64> = (0..count).map(|switch| others(switch) | 1 << switch).collect();
        let start = rng.word() & all;
        let end = match FAMILIES[family] {
            "unreachable" => rng.word() & all,
            _ => toggled.iter().filter(|_| rng.chance(1, 2)).fold(start, |end, mask| end ^ mask),
        };
        Ok(level(start, end, toggled))
    }
}
