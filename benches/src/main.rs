//! `cargo bench` runs the quick sets. `GRIDSOLVE_BENCH=long cargo bench -- long/` runs the others,
//! `GRIDSOLVE_BENCH=sweep cargo bench` looks for cliffs in the choice of method, and
//! `GRIDSOLVE_BENCH=plans cargo bench` prints how short the unproven plans are.
//!
//! Every timed answer is checked: once by replaying its plan, then on each run against that answer.

mod atelier;
mod counters;
mod crosses;
mod hard;
mod levels;
mod lights;
mod sweep;
mod timing;
mod wirings;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let sets = std::env::var("GRIDSOLVE_BENCH").unwrap_or_default();
    match &*sets {
        "sweep" => return sweep::run(),
        "plans" => return hard::plans(),
        _ => {}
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
        hard::quick,
    ];
    for sets in quick {
        sets(&mut criterion);
    }
    if sets == "long" {
        for sets in [atelier::long, crosses::long, lights::long, levels::long] {
            sets(&mut criterion);
        }
    }
    criterion.final_summary();
}
