//! More colours, hexagons and wirings.

use std::cell::LazyCell;
use std::time::Instant;

use criterion::Criterion;
use fearless_simd::{dispatch, prelude::*, u8x32};
use grid_core::Rng;
use gridsolve_lights::{Cells, Family, Goal, Level, Options, Status, Wiring};

use crate::timing;

fn solvable(cells: Cells, colours: u8, wiring: Wiring) -> Level {
    Level::new(cells, colours, wiring, Goal::Dark).unwrap().generate(Family::Solvable, 0).unwrap()
}

fn square(side: usize, colours: u8) -> Level {
    solvable(Cells::from_rows(vec![vec![0; side]; side]), colours, Wiring::default())
}

fn wired(lights: usize, colours: u8, buttons: impl Iterator<Item = Vec<usize>>) -> Level {
    solvable(Cells::list(vec![0; lights]), colours, Wiring::Buttons(buttons.collect()))
}

/// Each light after the first is linked to its `parent`.
fn tree(lights: usize, colours: u8, mut parent: impl FnMut(usize) -> usize) -> Level {
    let mut buttons: Vec<Vec<usize>> = (0..lights).map(|light| vec![light]).collect();
    for (light, parent) in (1..lights).map(|light| (light, parent(light))) {
        buttons[light].push(parent);
        buttons[parent].push(light);
    }
    wired(lights, colours, buttons.into_iter())
}

/// Each button moves each light by a random step.
fn dense(lights: usize, buttons: usize, colours: u8) -> Level {
    let mut rng = Rng::new(1);
    wired(
        lights,
        colours,
        (0..buttons).map(|_| {
            (0..lights).flat_map(|light| vec![light; rng.below(colours.into())]).collect()
        }),
    )
}

pub fn time(criterion: &mut Criterion, name: &str, any: bool, make: impl FnOnce() -> Level) {
    let solve =
        |level: &Level| if any { level.solve_any(&Options::new()) } else { level.solve() }.unwrap();
    let case = LazyCell::new(|| {
        let level = make();
        let solution = solve(&level);
        assert!(any || solution.status() == Status::Proven);
        (level.replay(solution.plan().unwrap()).ok(), level)
    });
    timing::time(criterion, name, |bencher| {
        let (answer, level) = &*case;
        bencher.iter(|| assert_eq!(solve(level).answer(), *answer));
    });
}

/// The usual method: add one quiet pattern at a time in Gray-code order, a byte a button. Each
/// pattern must have the full order.
fn gray_walk(start: &[u8], patterns: &[Vec<u8>], colours: u8) -> u64 {
    let padded = |values: &[u8]| {
        [values, &vec![0; values.len().next_multiple_of(32) - values.len()]].concat()
    };
    let mut plan = padded(start);
    let patterns: Vec<_> = patterns.iter().map(|pattern| padded(pattern)).collect();
    let mut digits = vec![0; patterns.len()];
    let mut best = start.iter().map(|&times| u32::from(times)).sum::<u32>();
    dispatch!(fearless_simd::Level::new(), simd => {
        while let Some(rising) = digits.iter().position(|&digit| digit + 1 < colours) {
            digits[rising] += 1;
            digits[..rising].iter_mut().for_each(|digit| *digit = 0);
            let mut sums = u8x32::splat(simd, 0);
            for (own, added) in plan.as_chunks_mut().0.iter_mut().zip(patterns[rising].as_chunks().0) {
                let sum = u8x32::load_array_ref(simd, own) + u8x32::load_array_ref(simd, added);
                let sum = sum.min(sum - colours);
                sum.store_array(own);
                sums += sum;
            }
            let (low, high) = sums.widen();
            best = best.min((low + high).reduce_sum().into());
        }
    });
    best.into()
}

/// The two take turns, because a shared machine's speed drifts between benchmarks.
#[expect(clippy::print_stdout, reason = "the ratio goes beside criterion's time")]
fn beside_gray_walk(side: usize, colours: u8) -> Level {
    let level = square(side, colours);
    let start = level.solve_any(&Options::new()).unwrap();
    let survey = level.survey(&Options::new()).unwrap();
    let mut ratios = [(); 3].map(|()| {
        let before = Instant::now();
        let walked =
            gray_walk(start.plan().unwrap(), survey.quiet_patterns.as_ref().unwrap(), colours);
        let walking = before.elapsed();
        let before = Instant::now();
        assert_eq!(level.solve().unwrap().answer(), Some(walked));
        (walking.div_duration_f64(before.elapsed()), walking)
    });
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!(
        "{side}x{side}, {colours} colours: {:.1} times as fast as a Gray-code walk of {:.2?}",
        ratios[1].0, ratios[1].1
    );
    level
}

pub fn quick(criterion: &mut Criterion) {
    time(criterion, "levels/3 colours/5", false, || square(5, 3));
    time(criterion, "levels/3 colours/17", false, || square(17, 3));
    time(criterion, "levels/6 colours/hexagon of 4", false, || {
        solvable(
            Cells::from_rows([4, 5, 6, 7, 6, 5, 4].map(|length| vec![0; length])),
            6,
            Wiring::Hex,
        )
    });
    time(criterion, "levels/5 colours/24", false, || beside_gray_walk(24, 5));
    time(criterion, "levels/4 colours/23", false, || beside_gray_walk(23, 4));
    time(criterion, "levels/any/6 colours/500", true, || square(500, 6));
    for (lights, colours) in [(100_000, 2), (100_000, 6), (1_000_000, 2)] {
        let mut rng = Rng::new(1);
        time(criterion, &format!("levels/path/{lights} in {colours} colours"), false, || {
            tree(lights, colours, |light| light - 1)
        });
        time(criterion, &format!("levels/tree/{lights} in {colours} colours"), false, || {
            tree(lights, colours, |light| rng.below(light))
        });
    }
    time(criterion, "levels/wired/20 lights, 200 buttons", false, || dense(20, 200, 2));
    time(criterion, "levels/wired/complete graph on 35", false, || {
        wired(35, 2, (0..35).map(|_| (0..35).collect()))
    });
    let five = LazyCell::new(|| square(5, 2));
    timing::time(criterion, "levels/survey/5", |bencher| {
        bencher
            .iter(|| assert_eq!(five.survey(&Options::new()).unwrap().depths.unwrap()[15], 7350));
    });
}

/// About 2^32 solutions each.
pub fn long(criterion: &mut Criterion) {
    for (colours, nullity) in [(3, 20), (4, 16), (6, 12), (23, 7), (40, 6), (61, 5)] {
        time(
            criterion,
            &format!("long/levels/{colours} colours, {nullity} spare buttons"),
            false,
            || dense(300, 300 + nullity, colours),
        );
    }
}
