//! The turns and mirrors that keep a level's rules.

use super::{Level, Wiring};
use crate::modular::Entry;

type Point = (i64, i64);

/// For each of them, where each light goes. Leaving everything in place is one.
pub(super) fn symmetries(level: &Level) -> Vec<Vec<usize>> {
    let blank = level.blank();
    let is_hex = *level.wiring() == Wiring::Hex;
    // On a hexagon the second axis leans, so that a sixth of a turn is a map of whole numbers.
    let lean = |row: usize| {
        if is_hex {
            (blank.row(0).len() as i64 - blank.row(row).len() as i64 - row as i64) / 2
        } else {
            0
        }
    };
    let points: Vec<Point> =
        blank.positions().map(|pos| (pos.row as i64, pos.col as i64 + lean(pos.row))).collect();
    let (turns, turn): (_, fn(Point) -> Point) =
        if is_hex { (6, |(a, b)| (a + b, -a)) } else { (4, |(a, b)| (b, -a)) };

    let buttons = |places: &[usize]| {
        // Whatever keeps the shape takes lines to lines.
        let listed = if level.rules.lines.is_some() { 0 } else { level.buttons() };
        let mut all: Vec<Vec<Entry>> = (0..listed)
            .map(|button| {
                level.moves(button).map(|(light, steps)| Entry::new(places[light], steps)).collect()
            })
            .collect();
        all.iter_mut().for_each(|moves| moves.sort_unstable());
        all.sort_unstable();
        all
    };
    let unmoved = buttons(&(0..points.len()).collect::<Vec<_>>());
    let ending = level.endings().next().unwrap_or_default();
    let places = |turns: usize, mirrored: bool| {
        let moved = |&(a, b): &Point| {
            (0..turns).fold(if mirrored { (b, a) } else { (a, b) }, |point, _| turn(point))
        };
        let images: Vec<Point> = points.iter().map(moved).collect();
        let from = images.iter().min()?;
        let to = points.first()?;
        images
            .iter()
            .map(|(a, b)| points.binary_search(&(a - from.0 + to.0, b - from.1 + to.1)).ok())
            .collect::<Option<Vec<usize>>>()
    };
    let keeps_rules = |places: &Vec<usize>| {
        (0..places.len()).all(|light| ending[places[light]] == ending[light])
            && buttons(places) == unmoved
    };
    (0..turns)
        .flat_map(|turns| [places(turns, false), places(turns, true)])
        .flatten()
        .filter(keeps_rules)
        .collect()
}

/// The same for all the levels that the symmetries take to each other.
pub(super) fn least_image(lights: &[u8], symmetries: &[Vec<usize>]) -> Vec<u8> {
    let image = |places: &Vec<usize>| places.iter().map(|&place| lights[place]).collect();
    symmetries.iter().map(image).min().unwrap_or_default()
}
