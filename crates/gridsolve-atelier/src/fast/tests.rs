use std::time::Duration;

use grid_core::vector_levels;
use grid_core::{Method, Options};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Family, Rules, Status, generate, solve_with};

fn weights() -> impl Strategy<Value = [u32; 4]> {
    prop_oneof![
        Just([7, 5, 3, 2]),
        select(&[0, 1, 100][..]).prop_map(|weight| [weight; 4]),
        proptest::array::uniform4(select(&[0, 0, 1, 100][..])),
        proptest::array::uniform4(0..=100u32),
    ]
}

/// Holds every level and thread count against the exhaustive method, and against each other.
fn check(family: Family, count: usize, picks: usize, weights: [u32; 4], seed: u64) {
    let rules = Rules::default().with_picks(picks).unwrap().with_weights(weights).unwrap();
    let workshop = generate(family, count, rules, seed).unwrap();
    let oracle = solve_with(&workshop, &Options::new().method(Method::Exhaustive)).unwrap();
    assert_eq!(workshop.replay(oracle.plan()), Ok(oracle.answer()));

    for thresholds in [
        TUNED,
        Thresholds {
            shapes_worth_grouping: 0,
            work_worth_threads: 0,
            work_before_sieve: 0,
            candidates_worth_crossing: 0,
            ..TUNED
        },
    ] {
        let solve = |(vectors, threads)| {
            solve_at(&workshop, &Run::new(&Options::new().threads(threads)), vectors, thresholds)
        };
        let first = solve((Vectors::new(), 1));
        assert_eq!((first.answer(), first.bound()), (oracle.answer(), oracle.answer()));
        assert_eq!(workshop.replay(first.plan()), Ok(first.answer()));
        for again in vector_levels().into_iter().zip([3, 1, 2, 1]).map(solve) {
            assert_eq!((again.plan(), again.bound()), (first.plan(), first.bound()));
        }
    }
}

/// `cargo xtask verify --full` runs all of the cases, and a plain run a fifth.
fn config(all: u32) -> ProptestConfig {
    let cases = if std::env::var_os("GRIDSOLVE_FULL").is_some() { all } else { all.div_ceil(5) };
    let rng_seed = RngSeed::Fixed(15_898);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn few_ingredients(
        family in select(Family::ALL), count in 3..=6usize, picks in 1..=3usize,
        weights in weights(), seed: u64,
    ) {
        check(family, count, picks, weights, seed);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn enough_ingredients_for_block_bounds(
        family in select(Family::ALL), count in 20..70usize, weights in weights(), seed: u64,
    ) {
        check(family, count, 2, weights, seed);
        check(family, 9 * count, 1, weights, seed);
    }

    #[test]
    fn a_stopped_search_brackets_the_optimum(family in select(Family::ALL), picks in 2..=4usize, seed: u64) {
        let workshop = generate(family, 12, Rules::default().with_picks(picks).unwrap(), seed).unwrap();
        let best = crate::solve(&workshop).answer();
        let options = Options::new().time_limit(Duration::ZERO);
        let after = |poll_interval| solve_at(&workshop, &Run::new(&options), Vectors::new(), Thresholds { poll_interval, ..TUNED });
        let exhaustive = solve_with(&workshop, &options.clone().method(Method::Exhaustive)).unwrap();
        prop_assert_eq!(exhaustive.status(), if picks > 2 { Status::Unproven } else { Status::Proven });
        for stopped in [1, 1 << 10, 1 << 14].map(after).into_iter().chain([exhaustive]) {
            prop_assert_eq!(workshop.replay(stopped.plan()), Ok(stopped.answer()));
            prop_assert!((stopped.answer()..=stopped.bound()).contains(&best));
        }
    }

    #[test]
    fn the_sieve_changes_no_plan(picks in 3..=5usize, weights in weights(), seed: u64) {
        let rng = &mut grid_core::Rng::new(seed);
        let colours = [&crate::Colour::ALL[..], &[crate::Colour::White; 3]].concat();
        let mut kinds: Vec<_> = (0..rng.range(2..=9)).map(|_| (rng.pick(&[-6, -2, -1, 0, 1, 1, 2, 4, 9]), rng.pick(&colours))).collect();
        kinds.extend(vec![kinds[0]; rng.below(8)]);
        let ingredients = (0..[0, 0, 0, 36, 7, 5][picks]).map(|_| crate::Ingredient::from_fn(|_| rng.pick(&kinds))).collect();
        let rules = Rules::default().with_picks(picks).unwrap().with_weights(weights).unwrap();
        let workshop = Workshop::new(ingredients, rules).unwrap();
        let options = Options::new();
        let solve = |vectors, work_before_sieve| {
            let thresholds = Thresholds { work_before_sieve, candidates_worth_crossing: 0, ..TUNED };
            solve_at(&workshop, &Run::new(&options), vectors, thresholds)
        };
        let without = solve(Vectors::new(), u64::MAX);
        for with in vector_levels().into_iter().map(|vectors| solve(vectors, 0)) {
            prop_assert_eq!((with.plan(), with.bound()), (without.plan(), without.bound()));
        }
    }

    #[test]
    fn four_picks(family in select(Family::ALL), weights in weights(), seed: u64) {
        check(family, 4, 4, weights, seed);
    }
}

#[test]
#[ignore = "slow, so `verify --full` runs it"]
fn block_bounds_in_the_middle_of_a_plan() {
    for (seed, family) in [Family::Random, Family::WhiteHeavy].into_iter().enumerate() {
        check(family, 25, 3, [7, 5, 3, 2], seed as u64);
    }
}

#[test]
#[ignore = "slow, so `verify --full` runs it"]
fn five_picks() {
    check(Family::Saturating, 5, 5, [7, 5, 0, 2], 1);
    check(Family::WhiteHeavy, 5, 5, [45, 44, 43, 2], 2);
}

#[test]
fn several_lots_give_the_ungrouped_answer() {
    for (family, picks) in
        [(Family::Random, 3), (Family::OrderDependent, 4), (Family::Narrow, 3), (Family::Random, 5)]
    {
        let workshop =
            generate(family, 600, Rules::default().with_picks(picks).unwrap(), 3).unwrap();
        let ungrouped = Thresholds { shapes_worth_grouping: usize::MAX, ..TUNED };
        let expected = solve_at(&workshop, &Run::new(&Options::new()), Vectors::new(), ungrouped);
        assert_eq!(workshop.replay(crate::solve(&workshop).plan()), Ok(expected.answer()));
    }
}
