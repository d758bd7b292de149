//! The turns, mirrors and shifts that keep a level's rules.

use crate::algebra::modular::Entry;
use crate::{Cells, Goal, Level, Wiring};

type Point = (i64, i64);

/// The most entries of all the lists, which only a large torus with a repeating pattern could pass.
const MOST_PLACES: usize = 1 << 24;

pub(crate) struct Symmetries {
    /// For each, where each light goes. Leaving everything in place is one.
    pub(crate) listed: Vec<Vec<usize>>,
    /// The columns of a torus on which every shift counts too.
    shifted_cols: Option<usize>,
}

impl Symmetries {
    pub(crate) fn of(level: &Level) -> Self {
        let Wiring::Grid { wrap: true, .. } = level.wiring() else {
            return Self { listed: turns(level), shifted_cols: None };
        };
        let cols = level.blank().row(0).len();
        let ending = level.arrange(&level.endings().next().unwrap_or_default());
        let ending: Vec<Option<u8>> = ending.rows().flatten().copied().collect();
        if !level.is_priced() && ending.iter().all(|cell| cell.is_some() && *cell == ending[0]) {
            return Self { listed: turns(level), shifted_cols: Some(cols) };
        }
        // Otherwise few of the whole torus's symmetries keep the holes, the target and the prices.
        let whole = Cells::from_rows(vec![vec![0; cols]; ending.len() / cols]);
        let whole = Level::new(whole, 2, level.wiring().clone(), Goal::Dark);
        let mut numbers = 0..;
        let lights: Vec<Option<usize>> =
            ending.iter().map(|cell| cell.and_then(|_| numbers.next())).collect();
        let mut listed = turns(level);
        for turn in whole.iter().flat_map(turns) {
            for shift in 0..ending.len() {
                let places = || shifted(turn.len(), cols, shift).map(|cell| turn[cell]);
                if listed.len() * ending.len() < MOST_PLACES
                    && places().map(|cell| ending[cell]).eq(ending.iter().copied())
                {
                    let places: Vec<usize> = places().filter_map(|cell| lights[cell]).collect();
                    listed.extend(keeps_buttons(level, &places).then_some(places));
                }
            }
        }
        Self { listed, shifted_cols: None }
    }

    /// The same for all the levels that the symmetries take to each other.
    pub(crate) fn least_image(&self, lights: &[u8]) -> Vec<u8> {
        let mut least = lights.to_vec();
        for places in &self.listed {
            let image: Vec<u8> = places.iter().map(|&place| lights[place]).collect();
            if let Some(cols) = self.shifted_cols {
                for shift in 1..image.len() {
                    let moved = || shifted(image.len(), cols, shift).map(|cell| image[cell]);
                    if moved().lt(least.iter().copied()) {
                        least = moved().collect();
                    }
                }
            }
            least = least.min(image);
        }
        least
    }
}

/// The cells of a torus in reading order, from the cell `first`.
fn shifted(cells: usize, cols: usize, first: usize) -> impl Iterator<Item = usize> {
    let round = |start: usize, count: usize| (start..count).chain(0..start);
    round(first / cols, cells / cols)
        .flat_map(move |row| round(first % cols, cols).map(move |col| row * cols + col))
}

/// Whether moving the lights to these places takes each button to one of its price.
fn keeps_buttons(level: &Level, places: &[usize]) -> bool {
    let price = |button| (level.cost(button), level.most_presses(button));
    if level.rules.lines.is_some() {
        // Whatever keeps the shape takes lines to lines.
        return places.iter().enumerate().all(|(cell, &place)| price(cell) == price(place));
    }
    let buttons = |place: &dyn Fn(usize) -> usize| {
        let moves = |button| {
            level.moves(button).map(|(light, steps)| Entry::new(place(light), steps)).collect()
        };
        let mut all: Vec<(Vec<Entry>, _)> =
            (0..level.buttons()).map(|button| (moves(button), price(button))).collect();
        all.iter_mut().for_each(|(moves, _)| moves.sort_unstable());
        all.sort_unstable();
        all
    };
    buttons(&|light| places[light]) == buttons(&|light| light)
}

/// The turns and mirrors.
fn turns(level: &Level) -> Vec<Vec<usize>> {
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
            && keeps_buttons(level, places)
    };
    (0..turns)
        .flat_map(|turns| [places(turns, false), places(turns, true)])
        .flatten()
        .filter(keeps_rules)
        .collect()
}
