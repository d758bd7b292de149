//! A machine on one line: `[.##.] (3) (1,3) {3,5,4,7}`. The braces are for another problem.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use grid_core::text::{Line, Lines};
use grid_core::{ReadError, ReadErrorKind, Rng};
use gridsolve_counters::MachineLine;
use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::judge::{Form, Habits};
use crate::puzzles::advent;
use crate::puzzles::lights::Lights;
use crate::{Error, Recipe};

const FAMILIES: &[&str] = &["random", "few-buttons", "many-buttons", "narrow-buttons"];

#[derive(Debug)]
pub(super) struct Machine;

/// `None` for an unusual line, and for one with a fault.
#[inline]
fn in_masks(sections: &MachineLine) -> Option<Level> {
    let add = |(lights, mask), is_lit| (lights + 1, mask | u64::from(is_lit).unbounded_shl(lights));
    let (lights, target) = sections.diagram().ok()?.fold((0, 0), add);
    Level::from_masks(lights as usize, 0, sections.button_masks()?, Some(target)).ok()
}

fn in_lists(line: &Line, sections: &MachineLine) -> Result<Level, ReadError> {
    let goal: Vec<u8> = sections.diagram()?.map(u8::from).collect();
    let lights = goal.len();
    let mut buttons = Vec::new();
    sections.buttons(|named| {
        let valid: HashSet<_> = named.iter().filter(|&&light| light < lights as u64).collect();
        if valid.len() < named.len() {
            return Err((
                ReadErrorKind::Malformed,
                format!("this button must list different lights below {lights}"),
            ));
        }
        buttons.push(named.iter().map(|&light| light as usize).collect());
        Ok(())
    })?;
    super::wired(line, Cells::list(vec![0; lights]), buttons, Goal::Target(Cells::list(goal)))
}

impl Form<Lights> for Machine {
    fn read(&self, lines: &mut Lines, _: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let line = lines.expect_line("a machine")?;
        let sections = MachineLine::new(&line)?;
        let level = in_masks(&sections).map_or_else(|| in_lists(&line, &sections), Ok)?;
        sections.skip_targets()?;
        Ok(Lights::Level(level))
    }

    /// The numbers in braces are those of one press of every button.
    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let (Goal::Target(goal), Wiring::Buttons(buttons)) = (level.goal(), level.wiring()) else {
            return String::new();
        };
        let list =
            |numbers: &[usize]| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let counts: Vec<usize> = (0..level.lights().len())
            .map(|light| buttons.iter().filter(|moved| moved.contains(&light)).count())
            .collect();
        let buttons: String = buttons.iter().map(|moved| format!(" ({})", list(moved))).collect();
        format!(
            "[{}]{buttons} {{{}}}\n",
            goal.values().map(|value| if value == 1 { '#' } else { '.' }).collect::<String>(),
            list(&counts)
        )
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn could_give(&self, lights: &Lights) -> bool {
        let Lights::Level(level) = lights else { return false };
        let (Goal::Target(goal), Wiring::Buttons(buttons)) = (level.goal(), level.wiring()) else {
            return false;
        };
        let lit =
            goal.values().enumerate().filter(|&(_, value)| value == 1).map(|(light, _)| light);
        let buttons: Vec<u64> =
            buttons.iter().map(|moved| advent::mask(moved.iter().copied())).collect();
        advent::is_like_a_real_one(level.lights().len(), advent::mask(lit), &buttons)
    }

    fn opens_case(&self, line: &Line) -> bool {
        advent::opens_machine(line)
    }

    fn habits(&self) -> Habits {
        advent::habits()
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let count = super::uncounted_side(recipe, advent::SIZES)?;
        advent::first_of(seed, |rng| {
            Ok(Some(draw(FAMILIES[family], count, rng)?).filter(|drawn| self.could_give(drawn)))
        })
    }
}

/// A solvable machine of `count` lights.
fn draw(family: &str, count: usize, rng: &mut Rng) -> Result<Lights, Error> {
    let (fewest, most) = advent::buttons_for(count).into_inner();
    let (buttons, widest) = match family {
        "few-buttons" => (fewest, count),
        "many-buttons" => (most, count),
        "narrow-buttons" => (rng.range(count..=most), 2),
        _ => (rng.range(fewest..=most), count),
    };
    let button = |_| {
        let mut lights: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut lights);
        lights.truncate(rng.range(1..=widest));
        lights.sort_unstable();
        lights
    };
    let buttons: Vec<Vec<usize>> = (0..buttons).map(button).collect();
    let mut goal = vec![0; count];
    for &light in buttons.iter().filter(|_| rng.chance(1, 2)).flatten() {
        goal[light] ^= 1;
    }
    let dark = Cells::list(vec![0; count]);
    Ok(Lights::Level(Level::new(
        dark,
        2,
        Wiring::Buttons(buttons),
        Goal::Target(Cells::list(goal)),
    )?))
}
