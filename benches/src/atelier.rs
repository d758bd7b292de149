//! Random input varies tenfold from seed to seed, so its benchmarks take the median of several.

use criterion::Criterion;
use gridsolve_atelier::{Family, Options, Rules, Workshop, generate, solve, solve_with};

use crate::timing::{self, Puzzle, THREADS};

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

fn family_set(criterion: &mut Criterion, set: &str, family: Family, count: usize, picks: usize) {
    let name = format!("{set}/{}/{count}", family.name());
    timing::solve(criterion, &name, &Options::new(), || median(family, count, picks, 5));
}

pub fn quick(criterion: &mut Criterion) {
    timing::every_way(criterion, "judge/atelier", &median(Family::Random, 10, 3, 20));
    for &family in Family::ALL {
        for count in [10, 100, 1000] {
            family_set(criterion, "atelier", family, count, 3);
        }
        family_set(criterion, "atelier/five picks", family, 10, 5);
    }
    for (label, threads) in THREADS {
        let options = Options::new().threads(threads);
        timing::solve(criterion, &format!("atelier/1000/{label}"), &options, || {
            median(Family::Random, 1000, 3, 5)
        });
    }
}

pub fn long(criterion: &mut Criterion) {
    family_set(criterion, "long/atelier", Family::Random, 10_000, 3);
    family_set(criterion, "long/atelier/four picks", Family::Random, 300, 4);
    family_set(criterion, "long/atelier/five picks", Family::Random, 50, 5);
}
