use grid_core::vector_levels;
use grid_core::{BitGrid, Grid, Method, Options, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::pair::Outline;
use super::*;
use crate::solution::product;
use crate::{Family, generate, solve_with};

/// `cargo xtask verify --full` runs all of the cases, and a plain run a fifth.
fn config(all: u32) -> ProptestConfig {
    let cases = if std::env::var_os("GRIDSOLVE_FULL").is_some() { all } else { all.div_ceil(5) };
    let rng_seed = RngSeed::Fixed(17_085);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn check_against_exhaustive(board: &Board) {
    let oracle = solve_with(board, &Options::new().method(Method::Exhaustive)).unwrap();
    assert_eq!(board.replay(oracle.plan()), Ok(oracle.answer()));
    let fast = crate::solve(board);
    assert_eq!(board.replay(fast.plan()), Ok(oracle.answer()), "{board}");
    assert!(fast.is_optimal());
}

/// Each cell's reach, by walking.
fn reaches(open: &BitGrid) -> Grid<usize> {
    let size = open.size();
    Grid::from_fn(size, |pos| {
        let fits = |&far: &isize| {
            let tips = [(far, 0), (-far, 0), (0, far), (0, -far)];
            tips.iter()
                .all(|&(down, right)| size.step(pos, down, right).is_some_and(|tip| open[tip]))
        };
        (0..).take_while(fits).count()
    })
}

fn check_centres(centres: &impl Centres, reaches: &Grid<usize>) {
    assert_eq!(Some(&centres.sizes()), reaches.cells().iter().max());
    for size in 0..centres.sizes() {
        let rows = reaches.rows().enumerate();
        let fits = |&reach: &usize| reach > size;
        let expected = rows.filter_map(|(row, cells)| {
            Some((row, cells.iter().position(fits)?, cells.iter().rposition(fits)?))
        });
        let mut found = Vec::new();
        centres.extremes(size, |row, left, right| found.push((row, left, right)));
        assert_eq!(found, expected.collect::<Vec<_>>(), "size {size}");
    }
}

#[test]
fn every_board_of_twelve_cells() {
    for (rows, cols) in [(1, 1), (1, 12), (3, 4), (4, 3)] {
        let size = Size::new(rows, cols).unwrap();
        for cells in 0..1u32 << size.cells() {
            let open = BitGrid::from_fn(size, |pos| cells >> (pos.row * cols + pos.col) & 1 == 1);
            check_against_exhaustive(&Board::new(open));
        }
    }
}

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..200usize, 62..67usize, 126..131usize]
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn small_boards(family in select(Family::ALL), rows in 1..17usize, cols in 1..17usize, seed: u64) {
        check_against_exhaustive(&generate(family, Size::new(rows, cols).unwrap(), seed));
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn strips(family in select(Family::ALL), short in 1..8usize, long in 60..100usize, seed: u64) {
        let size = Size::new(short, long).unwrap();
        check_against_exhaustive(&generate(family, size, seed));
        check_against_exhaustive(&generate(family, size.transposed(), seed));
    }

    #[test]
    fn centres_at_every_level(family in select(Family::ALL), rows in side(), cols in side(), seed: u64) {
        let board = generate(family, Size::new(rows, cols).unwrap(), seed);
        let reaches = reaches(board.open());
        let options = Options::new();
        for (vectors, threads) in vector_levels().into_iter().zip([true, false, true, false]) {
            check_centres(&Wide::new(board.open(), &Run::new(&options), vectors, threads), &reaches);
        }
        if cols <= 64 {
            check_centres(&Narrow::new(board.open()), &reaches);
        }
    }

    #[test]
    fn a_stopped_search_brackets_the_optimum(family in select(Family::ALL), rows in 5..30usize, cols in 5..30usize, seed: u64) {
        let board = generate(family, Size::new(rows, cols).unwrap(), seed);
        let best = crate::solve(&board).answer();
        for method in [Method::Fast, Method::Exhaustive] {
            let options = Options::new().method(method).time_limit(std::time::Duration::ZERO);
            let stopped = solve_with(&board, &options).unwrap();
            prop_assert_eq!(board.replay(stopped.plan()), Ok(stopped.answer()));
            prop_assert!((stopped.answer()..=stopped.bound()).contains(&best));
            prop_assert!(method == Method::Fast || stopped.status() == crate::Status::Unproven);
        }
    }

    #[test]
    fn pruning_loses_no_pair_of_sizes(
        family in select(Family::ALL), rows in side(), cols in side(), seed: u64,
    ) {
        let board = generate(family, Size::new(rows, cols).unwrap(), seed);
        let wide = Wide::new(board.open(), &Run::new(&Options::new()), Vectors::new(), false);
        let outline = |size| {
            let mut outline = Outline::with_capacity(rows);
            outline.trace(&wide, size);
            outline
        };
        let all: Vec<Outline> = (0..wide.sizes()).map(outline).collect();
        let best = all.iter().flat_map(|a| all.iter().map(|b| product(a.pair_with(b)))).max();
        prop_assert_eq!(board.replay(crate::solve(&board).plan()), Ok(best.unwrap_or(0)));
    }
}

#[test]
fn the_longest_strips_work_both_ways_round() {
    let size = Size::new(3, Size::MAX_SIDE).unwrap();
    for size in [size, size.transposed()] {
        let board = generate(Family::Open, size, 0);
        assert_eq!(board.replay(crate::solve(&board).plan()), Ok(25));
    }
}
