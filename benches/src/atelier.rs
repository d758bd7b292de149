//! Random input varies tenfold from seed to seed, so its benchmarks take the median of several.

use std::time::Instant;

use criterion::Criterion;
use gridsolve_atelier::{Family, Options, Rules, Workshop, generate, solve, solve_with};

use crate::timing::{self, Puzzle};

impl Puzzle for Workshop {
    fn answer(&self, options: &Options) -> i64 {
        solve_with(self, options).unwrap().answer() as i64
    }

    fn checked_answer(&self) -> i64 {
        let solution = solve(self);
        assert_eq!(self.replay(solution.plan()), Ok(solution.bound()));
        solution.answer() as i64
    }
}

/// Of the first `seeds` workshops, the one whose count of placements evaluated is the median.
#[expect(clippy::print_stdout, reason = "the count goes beside criterion's time")]
fn median(family: Family, count: usize, picks: usize, seeds: u64) -> Workshop {
    let rules = Rules::default().with_picks(picks).unwrap();
    let counted = |seed| {
        let workshop = generate(family, count, rules, seed).unwrap();
        (solve_with(&workshop, &Options::new().threads(1)).unwrap().evaluated(), workshop)
    };
    let mut all: Vec<_> = (0..seeds).map(counted).collect();
    all.sort_by_key(|(evaluated, _)| *evaluated);
    let (evaluated, workshop) = all.swap_remove(all.len() / 2);
    println!("{}, n = {count}, {picks} picks: {evaluated} placements evaluated", family.name());
    workshop
}

/// One thread and two take turns, because a shared machine's speed drifts between benchmarks.
#[expect(clippy::print_stdout, reason = "the ratio goes beside criterion's time")]
fn print_speed_up(count: usize) {
    let mut ratios = Vec::new();
    for seed in 0..5 {
        let workshop = generate(Family::Random, count, Rules::default(), seed).unwrap();
        let expected = solve(&workshop);
        let time = |threads| {
            let start = Instant::now();
            let found = solve_with(&workshop, &Options::new().threads(threads)).unwrap();
            assert_eq!(found.plan(), expected.plan());
            start.elapsed()
        };
        ratios.extend((0..15).map(|_| time(1).div_duration_f64(time(2))));
    }
    ratios.sort_by(f64::total_cmp);
    println!("n = {count}: two threads are {:.2} times as fast as one", ratios[ratios.len() / 2]);
}

fn family_set(criterion: &mut Criterion, set: &str, family: Family, count: usize, picks: usize) {
    let name = format!("{set}/{}/{count}", family.name());
    timing::solve(criterion, &name, &Options::new(), || median(family, count, picks, 5));
}

pub fn quick(criterion: &mut Criterion) {
    timing::every_way(criterion, "judge/atelier", &median(Family::Random, 10, 3, 20));
    for &family in Family::ALL.iter().filter(|&&family| family != Family::Stubborn) {
        for count in [10, 100, 1000] {
            family_set(criterion, "atelier", family, count, 3);
        }
        family_set(criterion, "atelier/five picks", family, 10, 5);
    }
    timing::solve(criterion, "atelier/two threads/1000", &Options::new().threads(2), || {
        print_speed_up(1000);
        median(Family::Random, 1000, 3, 5)
    });
}

pub fn long(criterion: &mut Criterion) {
    for (family, count) in
        [(Family::Ties, 300), (Family::Stubborn, 300), (Family::WhiteHeavy, 10_000)]
    {
        family_set(criterion, "long/atelier", family, count, 3);
    }
    family_set(criterion, "long/atelier/five picks", Family::Stubborn, 10, 5);
    for picks in 3..=5 {
        family_set(
            criterion,
            &format!("long/atelier/{picks} picks"),
            Family::Random,
            10_000,
            picks,
        );
    }
}
