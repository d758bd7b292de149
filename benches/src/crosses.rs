//! Every family at sizes ten times apart in cells.

use criterion::Criterion;
use gridsolve_crosses::{Board, Family, Options, Size, generate, solve, solve_with};

use crate::timing::{self, Puzzle};

impl Puzzle for Board {
    fn answer(&self, options: &Options) -> i64 {
        solve_with(self, options).unwrap().answer() as i64
    }

    fn checked_answer(&self) -> i64 {
        let solution = solve(self);
        assert_eq!(self.replay(solution.plan()), Ok(solution.bound()));
        solution.answer() as i64
    }
}

fn board(family: Family, rows: usize, cols: usize) -> Board {
    generate(family, Size::new(rows, cols).unwrap(), 0)
}

fn family_set(criterion: &mut Criterion, set: &str, family: Family, rows: usize, cols: usize) {
    let name = format!("{set}/{}/{rows}x{cols}", family.name());
    timing::solve(criterion, &name, &Options::new(), || board(family, rows, cols));
}

pub fn quick(criterion: &mut Criterion) {
    timing::every_way(criterion, "judge/crosses", &board(Family::Open, 15, 15));
    timing::parse(criterion, "crosses/parse/3162x3162", || board(Family::Random, 3162, 3162));
    for &family in Family::ALL {
        for side in [1000, 3162, 10_000] {
            family_set(criterion, "crosses", family, side, side);
        }
    }
    family_set(criterion, "crosses", Family::Dense, 3, 65_535);
    family_set(criterion, "crosses", Family::Dense, 65_535, 3);
}

pub fn long(criterion: &mut Criterion) {
    for family in [Family::Random, Family::Open, Family::Stripes] {
        family_set(criterion, "long/crosses", family, 32_768, 32_768);
    }
}
