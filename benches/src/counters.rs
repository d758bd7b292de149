//! Counters: sets of machines by counters × buttons, and the same with targets ten times as large.

use std::cell::LazyCell;

use criterion::Criterion;
use grid_core::Rng;
use gridsolve_counters::{Family, Machine, generate, solve};

use crate::timing;

fn time(criterion: &mut Criterion, name: &str, make: impl FnOnce() -> Vec<Machine>) {
    let total = |machines: &[Machine]| {
        machines.iter().map(|machine| solve(machine).unwrap().answer().unwrap()).sum::<u64>()
    };
    let case = LazyCell::new(|| {
        let machines = make();
        for machine in &machines {
            let solution = solve(machine).unwrap();
            assert_eq!(machine.replay(solution.plan().unwrap()).ok(), solution.bound());
        }
        (total(&machines), machines)
    });
    timing::time(criterion, name, |bencher| {
        let (expected, machines) = &*case;
        bencher.iter(|| assert_eq!(total(machines), *expected));
    });
}

fn scaled(machine: &Machine, factor: u64) -> Machine {
    let target = machine.target().iter().map(|target| factor * target).collect();
    Machine::from_matrix(target, &machine.buttons().collect::<Vec<_>>()).unwrap()
}

/// Each button raises a few counters, so that many plans tie.
fn sparse(counters: usize, reach: usize, seed: u64) -> Machine {
    let rng = &mut Rng::new(seed);
    let mut order: Vec<usize> = (0..counters).collect();
    let mut target = vec![0; counters];
    let mut buttons = Vec::new();
    for _ in 0..2 * counters {
        rng.shuffle(&mut order);
        let presses = rng.range(0..=20) as u64;
        order[..reach].iter().for_each(|&counter| target[counter] += presses);
        buttons.push(order[..reach].to_vec());
    }
    Machine::new(target, &buttons).unwrap()
}

pub fn quick(criterion: &mut Criterion) {
    for (counters, reach) in [(32, 3), (64, 2)] {
        let name = format!("counters/5 sparse of {counters}x{}", 2 * counters);
        time(criterion, &name, || (0..5).map(|seed| sparse(counters, reach, seed)).collect());
    }
    time(criterion, "counters/1000 as in Advent of Code", || {
        let machine = |seed: usize| {
            generate(Family::Advent, 4 + seed % 7, 2 + seed % 7 + seed % 6, seed as u64).unwrap()
        };
        (0..1000).map(machine).collect()
    });
    for (counters, buttons) in [(6, 10), (12, 18), (16, 24), (20, 32)] {
        for factor in [1, 10] {
            time(
                criterion,
                &format!("counters/5 of {counters}x{buttons}, targets times {factor}"),
                || {
                    (0..5)
                        .map(|seed| {
                            scaled(
                                &generate(Family::Huge, counters, buttons, seed).unwrap(),
                                factor,
                            )
                        })
                        .collect()
                },
            );
        }
    }
}
