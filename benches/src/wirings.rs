//! Wirings with many more buttons than lights, on one thread. Each time is for one of ten levels.

use std::cell::LazyCell;

use criterion::Criterion;
use grid_core::Rng;
use gridsolve_lights::{Cells, Goal, Level, Options, Status, Wiring};

use crate::timing;

const LEVELS: usize = 10;

pub type Buttons = Vec<Vec<usize>>;
type Shape = &'static [(isize, isize)];

const PLUS: Shape = &[(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: Shape = &[(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const ALONE: Shape = &[(0, 0)];
const TWO_ACROSS: Shape = &[(0, 0), (0, 1)];
const TWO_DOWN: Shape = &[(0, 0), (1, 0)];
const THREE_ACROSS: Shape = &[(0, 0), (0, 1), (0, 2)];

/// A button of each shape on each cell.
fn grid(rows: usize, cols: usize, shapes: &[Shape]) -> Buttons {
    let reached = |cell: usize, shape: Shape| {
        let light = |&(down, right): &(isize, isize)| {
            let row = (cell / cols).checked_add_signed(down).filter(|&row| row < rows)?;
            let col = (cell % cols).checked_add_signed(right).filter(|&col| col < cols)?;
            Some(row * cols + col)
        };
        shape.iter().filter_map(light).collect()
    };
    let of_shape = |&shape: &Shape| (0..rows * cols).map(move |cell| reached(cell, shape));
    shapes.iter().flat_map(of_shape).collect()
}

/// The hexagonal colour code: a third of the points of a triangular lattice are faces, and each other
/// point moves the faces beside it.
fn colour_code(distance: isize) -> Buttons {
    const AROUND: Shape = &[(0, 1), (0, -1), (1, 0), (1, 1), (-1, 0), (-1, -1)];
    let points = (0..=3 * (distance - 1) / 2).flat_map(|row| (0..=row).map(move |col| (row, col)));
    let (faces, corners): (Vec<_>, Vec<_>) = points.partition(|(row, col)| (row + col) % 3 == 2);
    let beside = |&(row, col): &(isize, isize)| {
        let face =
            |(down, right): &(isize, isize)| faces.binary_search(&(row + down, col + right)).ok();
        AROUND.iter().filter_map(face).collect()
    };
    corners.iter().map(beside).collect()
}

fn random(lights: usize, buttons: usize, reach: usize) -> Buttons {
    let mut rng = Rng::new(1);
    (0..buttons).map(|_| (0..reach).map(|_| rng.below(lights)).collect()).collect()
}

/// Levels in which so many of a hundred buttons were pressed, with the lights numbered at random.
fn scrambled(mut buttons: Buttons, colours: u8, percent: usize) -> Vec<Level> {
    let rng = &mut Rng::new(0);
    let lights = buttons.iter().flatten().max().unwrap() + 1;
    let mut numbers: Vec<usize> = (0..lights).collect();
    rng.shuffle(&mut numbers);
    rng.shuffle(&mut buttons);
    buttons.iter_mut().flatten().for_each(|light| *light = numbers[*light]);
    let dark = Cells::list(vec![0; lights]);
    let like = Level::new(dark, colours, Wiring::Buttons(buttons), Goal::Dark).unwrap();
    let scramble = |_| {
        let mut level = like.clone();
        for button in (0..like.buttons()).filter(|_| rng.chance(percent, 100)) {
            (1..colours).for_each(|_| level.press(button).unwrap());
        }
        level
    };
    (0..LEVELS).map(scramble).collect()
}

fn with_costs(levels: Vec<Level>, most: usize) -> Vec<Level> {
    let mut rng = Rng::new(2);
    let priced = |level: Level| {
        let costs = (0..level.buttons()).map(|_| rng.range(1..=most) as u32);
        level.with_costs(costs).unwrap()
    };
    levels.into_iter().map(priced).collect()
}

fn time(criterion: &mut Criterion, name: &str, make: impl FnOnce() -> Vec<Level>) {
    let options = Options::new().threads(1);
    let checked = |level: Level| {
        let solution = level.solve_with(&options).unwrap();
        assert_eq!(solution.status(), Status::Proven);
        (level.replay(solution.plan().unwrap()).ok(), level)
    };
    let cases = LazyCell::new(|| make().into_iter().map(checked).collect::<Vec<_>>());
    timing::time(criterion, &format!("wirings/{name}"), |bencher| {
        let mut cases = cases.iter().cycle();
        bencher.iter(|| {
            let (answer, level) = cases.next().unwrap();
            assert_eq!(level.solve_with(&options).unwrap().answer(), *answer);
        });
    });
}

pub fn quick(criterion: &mut Criterion) {
    for (distance, percent) in [(11, 10), (21, 10), (41, 5)] {
        let name = format!("colour code of distance {distance}");
        time(criterion, &name, || scrambled(colour_code(distance), 2, percent));
    }
    time(criterion, "plus or one, 8x8", || scrambled(grid(8, 8, &[PLUS, ALONE]), 2, 50));
    time(criterion, "plus or x, 8x8", || scrambled(grid(8, 8, &[PLUS, CORNERS]), 2, 50));
    time(criterion, "dominoes, 10x10", || scrambled(grid(10, 10, &[TWO_ACROSS, TWO_DOWN]), 3, 50));
    time(criterion, "random, 450 lights", || scrambled(random(450, 900, 3), 2, 2));
    time(criterion, "colour code of distance 15, with costs", || {
        with_costs(scrambled(colour_code(15), 2, 10), 20)
    });
    time(criterion, "dense, 2^28 solutions with costs", || {
        with_costs(scrambled(random(100, 128, 50), 2, 50), Level::MAX_COST as usize)
    });
    for lights in [2000, 20_000, 200_000] {
        let row = || scrambled(grid(1, lights, &[TWO_ACROSS, THREE_ACROSS]), 2, 50);
        time(criterion, &format!("row of {lights}"), row);
    }
}
