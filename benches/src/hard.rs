//! Levels on which a search can waste its effort: boards with costs, and the check matrices of codes.

use std::time::Instant;

use criterion::Criterion;
use grid_core::Rng;
use gridsolve_lights::{BitGrid, Board, Cells, Family, Goal, Level, Size, Wiring, generate};

use crate::levels;
use crate::wirings::Buttons;

/// Each light has so many buttons, and each button so many lights.
fn regular(lights: usize, each_light: usize, each_button: usize) -> Buttons {
    let mut ends: Vec<usize> = (0..each_light * lights).map(|end| end % lights).collect();
    Rng::new(1).shuffle(&mut ends);
    let button = |ends: &[usize]| {
        let mut lights = ends.to_vec();
        lights.sort_unstable();
        lights.dedup();
        lights
    };
    ends.chunks(each_button).map(button).collect()
}

/// A repeat-accumulate code: a random button for each light, and a chain.
fn stairs(lights: usize) -> Buttons {
    let chain = (0..lights).map(|light| (light..lights).take(2).collect());
    regular(lights, 3, 3).into_iter().chain(chain).collect()
}

fn dense(lights: usize, buttons: usize) -> Buttons {
    let mut rng = Rng::new(1);
    (0..buttons).map(|_| (0..lights).filter(|_| rng.chance(1, 2)).collect()).collect()
}

/// A button on each edge of a torus.
fn dominoes(side: usize) -> Buttons {
    let right = |cell| vec![cell, cell / side * side + (cell + 1) % side];
    let down = |cell| vec![cell, (cell + side) % (side * side)];
    (0..side * side).flat_map(|cell| [right(cell), down(cell)]).collect()
}

/// A level that one press each of so many buttons solves.
fn planted(buttons: Buttons, colours: u8, presses: usize) -> Level {
    let mut order: Vec<usize> = (0..buttons.len()).collect();
    Rng::new(0).shuffle(&mut order);
    let dark = Cells::list(vec![0; buttons.iter().flatten().max().unwrap() + 1]);
    let mut level = Level::new(dark, colours, Wiring::Buttons(buttons), Goal::Dark).unwrap();
    for &button in &order[..presses] {
        (1..colours).for_each(|_| level.press(button).unwrap());
    }
    level
}

fn once_each(level: Level) -> Level {
    let limits = vec![Some(1); level.buttons()];
    level.with_limits(limits).unwrap()
}

fn board(side: usize) -> Level {
    let blank = Board::new(BitGrid::new(Size::new(side, side).unwrap()));
    Level::try_from(&generate(Family::Solvable, &blank, 0).unwrap()).unwrap()
}

fn priced(side: usize, cost: impl FnMut(usize) -> u32) -> Level {
    board(side).with_costs((0..side * side).map(cost)).unwrap()
}

fn proven(criterion: &mut Criterion, name: &str, make: impl FnOnce() -> Level) {
    levels::time(criterion, &format!("hard/{name}"), false, make);
}

pub fn quick(criterion: &mut Criterion) {
    for side in [39, 61, 1000] {
        let mut rng = Rng::new(2);
        proven(criterion, &format!("no-costs-{side}"), || board(side));
        proven(criterion, &format!("costs-{side}"), || priced(side, |_| rng.range(1..=9) as u32));
    }
    proven(criterion, "one-cost-61", || priced(61, |cell| 1 + u32::from(cell == 0)));
    proven(criterion, "stairs-32400", || planted(stairs(32_400), 2, 10));
    proven(criterion, "sparse-12000", || planted(regular(12_000, 6, 3), 2, 3));
}

/// Prints how good a plan the default effort finds, where a proof may be out of reach.
#[expect(clippy::print_stdout, reason = "it is a report")]
pub fn plans() {
    let levels = [
        ("sparse-500", regular(500, 6, 3), 2, 72),
        ("sparse-4000", regular(4000, 6, 3), 2, 600),
        ("dense-86", dense(86, 431), 2, 10),
        ("edges-10000", regular(10_000, 3, 2), 2, 7500),
        ("dominoes-150", dominoes(150), 2, 4500),
        ("limits-dominoes-16", dominoes(16), 4, 256),
        ("limits-sparse-100", regular(100, 6, 3), 7, 100),
    ];
    for (name, buttons, colours, presses) in levels {
        let level = planted(buttons, colours, presses);
        let level = if colours > 2 { once_each(level) } else { level };
        let start = Instant::now();
        let outcome = level.solve().map_or_else(
            |error| error.to_string(),
            |solution| {
                let found = level.replay(solution.plan().unwrap()).unwrap();
                format!("{found} found, bound {}", solution.bound().unwrap())
            },
        );
        println!("{name}: {presses} planted, {outcome}, in {:.1?}", start.elapsed());
    }
}
