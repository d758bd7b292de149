//! What the three puzzles' benchmarks share.

use std::cell::LazyCell;
use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::str::FromStr;

use criterion::{Bencher, Criterion, SamplingMode};
use grid_core::{Method, Options};

pub trait Puzzle: Display + FromStr<Err: Debug> + PartialEq {
    /// The answer, as the judge prints it.
    fn answer(&self, options: &Options) -> i64;
    /// The answer, after checking that it is proven and that its plan replays.
    fn checked_answer(&self) -> i64;
}

pub fn time(criterion: &mut Criterion, name: &str, routine: impl FnMut(&mut Bencher)) {
    let (group, name) = name.rsplit_once('/').expect("a name has a group");
    criterion
        .benchmark_group(group)
        .sampling_mode(SamplingMode::Flat)
        .bench_function(name, routine);
}

/// The puzzle is made only if a filter lets the benchmark run.
pub fn solve<P: Puzzle>(
    criterion: &mut Criterion,
    name: &str,
    options: &Options,
    make: impl FnOnce() -> P,
) {
    let case = LazyCell::new(|| {
        let puzzle = make();
        (puzzle.checked_answer(), puzzle)
    });
    time(criterion, name, |bencher| {
        let (expected, puzzle) = &*case;
        bencher.iter(|| assert_eq!(black_box(puzzle).answer(options), *expected));
    });
}

/// Parsing, then both methods on one thread and on all.
pub fn every_way<P: Puzzle + Clone>(criterion: &mut Criterion, name: &str, puzzle: &P) {
    parse(criterion, &format!("{name}/parse"), || puzzle.clone());
    for (label, method) in [("fast", Method::Fast), ("exhaustive", Method::Exhaustive)] {
        for (count, threads) in THREADS {
            let options = Options::new().method(method).threads(threads);
            solve(criterion, &format!("{name}/{label}, {count}"), &options, || puzzle.clone());
        }
    }
}

pub const THREADS: [(&str, usize); 2] = [("one thread", 1), ("all threads", 0)];

pub fn parse<P: Puzzle>(criterion: &mut Criterion, name: &str, make: impl FnOnce() -> P) {
    let text = LazyCell::new(|| {
        let puzzle = make();
        let text = puzzle.to_string();
        assert!(text.parse::<P>().unwrap() == puzzle);
        text
    });
    time(criterion, name, |bencher| {
        let text = &*text;
        bencher.iter(|| black_box(text).parse::<P>().unwrap());
    });
}
