//! What the real inputs of Advent of Code 2025, day 10, hold.
//!
//! Programs that earned their stars rely on it, and most solve both parts at once. So the tests of
//! either part keep to all of it. The figures are from 1,479 real machines.

use std::ops::RangeInclusive;

use grid_core::Rng;
use grid_core::text::Line;

use crate::Error;
use crate::judge::{About, Habits};

/// The lights of a machine, which are also its counters.
pub(super) const SIZES: RangeInclusive<usize> = 4..=10;
/// Buttons whose presses are left open by the equations.
pub(super) const MOST_FREE_BUTTONS: usize = 3;
const MOST_MACHINES: usize = 200;
/// Of drawing a machine that is like a real one.
const MOST_TRIES: usize = 10_000;

pub(super) const fn about(name: &'static str, problem: &'static str) -> About {
    let limits = "any solvable machines; made ones are like real ones, of 4 to 10 lights";
    About { input_file: Some("input.txt"), ..About::new(name, problem, limits) }
}

/// A machine with a typo must not pass for a title.
pub(super) fn opens_machine(line: &Line) -> bool {
    let text = line.text();
    text.trim_start().starts_with('(')
        || ["{", "}", "[.", "[#", ") ("].iter().any(|part| text.contains(part))
}

pub(super) fn habits() -> Habits {
    Habits { real_length: Some(MOST_MACHINES), ..Habits::default() }
}

pub(super) fn buttons_for(lights: usize) -> RangeInclusive<usize> {
    lights - 2..=lights + MOST_FREE_BUTTONS
}

/// A bit for each of the `lights`.
pub(super) fn mask(lights: impl Iterator<Item = usize>) -> u64 {
    lights.fold(0, |mask, light| mask | 1u64.unbounded_shl(light as u32))
}

/// The `goal` and each of the `buttons` are [masks](mask).
pub(super) fn is_like_a_real_one(lights: usize, goal: u64, buttons: &[u64]) -> bool {
    let is_new = |(at, button): (usize, &u64)| *button != 0 && !buttons[..at].contains(button);
    SIZES.contains(&lights)
        && goal != 0
        && buttons_for(lights).contains(&buttons.len())
        && buttons.iter().enumerate().all(is_new)
        && buttons.iter().fold(0, |moved, button| moved | button) == mask(0..lights)
        && buttons.len() - rank(buttons) <= MOST_FREE_BUTTONS
}

/// The rank modulo 2. That of the whole numbers is no lower, so part 2 has no more free buttons.
fn rank(buttons: &[u64]) -> usize {
    let mut basis: Vec<u64> = Vec::new();
    for &button in buttons {
        let rest = basis.iter().fold(button, |rest, &vector| rest.min(rest ^ vector));
        basis.extend((rest != 0).then_some(rest));
    }
    basis.len()
}

/// The first machine that `draw` does not turn down.
pub(super) fn first_of<P>(
    seed: u64,
    mut draw: impl FnMut(&mut Rng) -> Result<Option<P>, Error>,
) -> Result<P, Error> {
    let rng = &mut Rng::new(seed);
    let drawn = (0..MOST_TRIES).find_map(|_| draw(rng).transpose());
    drawn.unwrap_or_else(|| {
        Err(Error::naming("that --judge has no machine of this --size and --family"))
    })
}
