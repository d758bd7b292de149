//! `cargo bench` runs the quick sets. `GRIDSOLVE_BENCH=long cargo bench -- long/` runs the others,
//! and `GRIDSOLVE_BENCH=sweep cargo bench` looks for cliffs in the choice of method.
//!
//! Every timed answer is checked: once by replaying its plan, then on each run against that answer.

mod atelier;
mod counters;
mod crosses;
mod levels;
mod lights;
mod sweep;
mod timing;
mod wirings;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    if std::env::var_os("GRIDSOLVE_BENCH").is_some_and(|sets| sets == "sweep") {
        return sweep::run();
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let quick = [
        atelier::quick,
        counters::quick,
        crosses::quick,
        lights::quick,
        levels::quick,
        wirings::quick,
    ];
    for sets in quick {
        sets(&mut criterion);
    }
    if std::env::var_os("GRIDSOLVE_BENCH").is_some_and(|sets| sets == "long") {
        for sets in [atelier::long, crosses::long, lights::long, levels::long] {
            sets(&mut criterion);
        }
    }
    criterion.final_summary();
}
