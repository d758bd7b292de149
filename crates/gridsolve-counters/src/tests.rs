//! The lattice against trying every plan, and large machines against their own scaled copies.

use std::time::Duration;

use grid_core::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// `cargo xtask verify --full` runs all of the cases, and a plain run a fifth.
fn config(all: u32) -> ProptestConfig {
    let cases = if std::env::var_os("GRIDSOLVE_FULL").is_some() { all } else { all.div_ceil(5) };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(202_510),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// With empty and equal buttons, steps over one, counters that nothing reaches, and starts.
fn any_small(rng: &mut Rng) -> Machine {
    let counters = rng.range(1..=4);
    let most_step = rng.pick(&[1, 1, 2, 5]);
    let row = |_| (0..counters).map(|_| rng.range(0..=most_step) as u32).collect();
    let rows: Vec<Vec<u32>> = (0..9).map(row).collect();
    let rows = &rows[..rng.range(0..=9)];
    let mut target = vec![0; counters];
    for row in rows {
        let times = rng.below(3) as u64;
        target.iter_mut().zip(row).for_each(|(target, &steps)| *target += times * u64::from(steps));
    }
    target[rng.below(counters)] += rng.pick(&[0, 0, 1, 3]);
    let start = (0..counters).map(|_| rng.chance(1, 12).into()).collect();
    Machine::from_matrix(target, rows).unwrap().with_start(start).unwrap()
}

fn check(machine: &Machine, solution: &Solution) {
    match (solution.plan(), solution.certificate()) {
        (Some(plan), _) => assert_eq!(machine.replay(plan).ok(), solution.bound(), "{machine}"),
        (None, Some(weights)) => {
            assert_eq!(machine.check_certificate(weights), Ok(()), "{machine}")
        }
        (None, None) => {}
    }
    assert_eq!(solution.is_least(), solution.plan().is_some());
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn small_machines_match_every_plan(seed: u64) {
        let machine = any_small(&mut Rng::new(seed));
        let expected = solve_with(&machine, &Options::new().method(Method::Exhaustive));
        prop_assume!(!matches!(expected, Err(SolveError::TooLarge { .. })));
        let expected = expected.unwrap();
        let solution = solve(&machine).unwrap();
        prop_assert_eq!(solution.plan(), expected.plan(), "{}", machine);
        check(&machine, &solution);
        let in_large_numbers = fast::solve_in_large_numbers(&machine, &Run::new(&Options::new()));
        prop_assert_eq!(in_large_numbers.as_ref().map(|found| &found.plan[..]), expected.plan());
    }
}

proptest! {
    #![proptest_config(config(300))]

    /// Another order of the buttons and the counters takes the search another way.
    #[test]
    fn the_answer_does_not_depend_on_the_order(family in select(Family::ALL), counters in 2..14usize, spare in 0..9usize, seed: u64) {
        let machine = generate(family, counters, counters + spare, seed).unwrap();
        let backwards = |values: &[u32]| values.iter().rev().copied().collect();
        let rows: Vec<Vec<u32>> = machine.buttons().rev().map(backwards).collect();
        let turned = Machine::from_matrix(machine.target().iter().rev().copied().collect(), &rows).unwrap();
        let solution = solve(&machine).unwrap();
        check(&machine, &solution);
        prop_assert_eq!(solution.answer(), solve(&turned).unwrap().answer());
        prop_assert!(solution.plan().is_some() || family == Family::Nudged);
        prop_assert_eq!(machine.to_string().parse::<Machine>().unwrap(), machine);
    }
}

#[test]
fn edge_cases() {
    for (text, plan, has_certificate) in [
        ("[#.] (0) (0,1) {70,3}", Some(&[67, 3][..]), false),
        ("(0) (0) () {4}", Some(&[0, 4, 0]), false),
        ("(0,0) (0) {5}", Some(&[2, 1]), false),
        ("(0) {0,0}", Some(&[0]), false),
        ("{0}", Some(&[]), false),
        ("(0) {1,1}", None, true),
        ("(0,1) (1) {5,3}", None, true),
        ("(0,1) (1,2) (0,2) {1,1,1}", None, false),
        ("(0,0,0) (0,0,0,0,0) {7}", None, false),
        (
            "(0,1) (1,2) (0,2) (0) (1) (2) {999999999,999999999,999999999}",
            Some(&[499_999_999, 499_999_999, 500_000_000, 0, 1, 0]),
            false,
        ),
    ] {
        let machine: Machine = text.parse().unwrap();
        let solution = solve(&machine).unwrap();
        assert_eq!(
            (solution.plan(), solution.certificate().is_some()),
            (plan, has_certificate),
            "{text}"
        );
        check(&machine, &solution);
    }
}

#[test]
fn the_largest_machines_need_large_numbers_and_can_be_stopped() {
    let square = generate(Family::Huge, 64, 66, 1).unwrap();
    check(&square, &solve(&square).unwrap());
    let wide = generate(Family::Huge, 16, 64, 1).unwrap();
    let solution = solve_with(&wide, &Options::new().effort(Duration::ZERO)).unwrap();
    assert_eq!(wide.replay(solution.plan().unwrap()).ok(), solution.answer());
    assert!(Some(0) < solution.bound() && solution.bound() <= solution.answer());
    let largest = generate(Family::Huge, 64, 128, 1).unwrap();
    assert_eq!(
        solve_with(&largest, &Options::new().time_limit(Duration::ZERO)).err(),
        Some(SolveError::Stopped)
    );
}

#[test]
fn bad_text_gets_its_column_and_cause() {
    for (text, column, cause) in [
        ("(0) (2) {1,1}", 5, "names counter 2, but the last is 1"),
        ("(0 1) {1,1}", 4, "found `1`"),
        ("(0) {1,-1}", 8, "found `-`"),
        ("(0) {1.5}", 7, "found `.`"),
        ("(0) (1", 7, "found the end of the line"),
        ("(0) {1} x", 9, "expected the end of the line"),
        ("(0) {} {1}", 5, "expected a button"),
        ("[x] (0) {1}", 2, "expected a diagram"),
        ("(0) {1000000001}", 5, "past the limit"),
        ("() {}", 4, "0 counters"),
        (&("(0)".repeat(129) + "{1}"), 385, "limit of 128"),
    ] {
        let error = text.parse::<Machine>().unwrap_err();
        assert!(error.column() == column && error.message().contains(cause), "{text}: {error}");
    }
    assert_eq!(
        "Input\r\n\t( 0 ,1 )\u{a0}{ 2, 2 }".parse::<Machine>().unwrap().to_string(),
        "(0,1) {2,2}\n"
    );
}

/// Written out, so that they stand for machines saved by earlier releases.
#[cfg(feature = "serde")]
#[test]
fn saved_machines_keep_their_answers() {
    for (text, solved) in [
        (
            r#"{"target":[70,3],"buttons":[[0],[0,1]]}"#,
            r#"{"puzzle":"counters","answer":70,"optimal":true,"bound":70,"plan":[67,3]}"#,
        ),
        (
            r#"{"name":"a","start":[9],"target":[3],"matrix":[[3]],"meta":null}"#,
            r#"{"puzzle":"counters","name":"a","answer":-1,"optimal":true,"bound":-1,"plan":null,"certificate":[1]}"#,
        ),
    ] {
        let machine: Machine = serde_json::from_str(text).unwrap();
        assert_eq!(serde_json::to_string(&machine).unwrap(), text);
        assert_eq!(serde_json::to_string(&solve(&machine).unwrap()).unwrap(), solved);
    }
}
