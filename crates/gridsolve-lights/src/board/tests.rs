//! Each method on boards, against the simpler one below it: hadamard against exhaustive, and the rest
//! against hadamard.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grid_core::{BitGrid, Method, Options, Pos, lock, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use crate::algebra::gf2::System;
use crate::algebra::kernel::Kernel;
use crate::context::Context;
use crate::problem::Ask;
use crate::problem::terms::Terms;
use crate::solver::board;
use crate::testing::{LOWERED, Trial, any_board, blank, config, lit, with_holes};
use crate::{Board, Family, Press, Rules, Solution, Status, solve, solve_with};

fn by(trial: &Trial, board: &Board) -> Solution {
    trial.run(|context| board::solve(board, Ask::Cheapest, context).unwrap()).0
}

fn lowered(methods: &'static [&'static str]) -> Trial {
    Trial { thresholds: LOWERED, ..Trial::of(methods) }
}

fn by_hadamard(board: &Board) -> Solution {
    by(&Trial::of(&["hadamard"]), board)
}

fn assert_same(found: &Solution, expected: &Solution, board: &Board) {
    assert_eq!(found.plan(), expected.plan(), "{board:?}");
    assert_eq!((found.nullity(), found.is_optimal()), (expected.nullity(), true));
    match found.plan() {
        Some(plan) => assert_eq!(board.replay(plan).ok(), found.answer()),
        None => assert_eq!(board.check_certificate(found.certificate().unwrap()), Ok(())),
    }
}

fn check_every_path(board: &Board, expected: &Solution) {
    assert_same(expected, expected, board);
    for (vectors, threads) in vector_levels().into_iter().zip([2, 1, 3, 1]) {
        let options = Options::new().threads(threads);
        let all = Trial { thresholds: LOWERED, ..Trial::of_all() };
        for trial in
            [Trial::of_all(), all, lowered(&["hadamard"]), lowered(&["parts", "hubs", "walk"])]
        {
            assert_same(
                &by(&Trial { vectors, options: options.clone(), ..trial }, board),
                expected,
                board,
            );
        }
    }
}

fn exhaustive(board: &Board) -> Solution {
    solve_with(board, &Options::new().method(Method::Exhaustive)).unwrap()
}

/// Gives `test` a solvable board's kernel, one solution, and the terms from that.
pub(crate) fn with_terms(
    board: &Board,
    context: Context,
    test: impl FnOnce(&dyn Kernel, &BitGrid, &Terms),
) {
    let system = System::new(board, context.run, context.vectors).unwrap();
    let plan = system.solve(board, context.run).unwrap().unwrap();
    let kernel = system.into_kernel(context.run).unwrap();
    test(&*kernel, &plan, &Terms::of(&*kernel, &plan, None, context, &|| Ok(())).unwrap());
}

/// Plain sizes with nullities from 2 to 24, and whole lines, whose diagonals overlap and fall short.
pub(crate) fn singular_board() -> impl Strategy<Value = Board> {
    let sizes = [
        (4, 4),
        (5, 5),
        (9, 9),
        (11, 11),
        (16, 16),
        (19, 19),
        (23, 23),
        (30, 30),
        (33, 33),
        (62, 62),
        (9, 19),
        (29, 14),
        (23, 47),
        (99, 99),
        (169, 33),
    ];
    let lines = |(rows, cols)| {
        blank(rows, cols).with_rules(Rules::default().with_press(Press::LINES)).unwrap()
    };
    let like = prop_oneof![
        3 => select(sizes.to_vec()).prop_map(|(rows, cols)| blank(rows, cols)),
        1 => select(&[(5, 7), (9, 9), (11, 7), (9, 12)][..]).prop_map(lines),
    ];
    let family = select(
        &[Family::Solvable, Family::Scrambled, Family::Heavy, Family::Dark, Family::AllLit][..],
    );
    let any = (like.clone(), family, any::<u64>())
        .prop_map(|(like, family, seed)| lit(&like, family, seed));
    prop_oneof![
        any,
        (like, 0..8u8, 0..1000u64).prop_map(|(like, moves, seed)| symmetric(like, moves, seed))
    ]
    .prop_filter("unsolvable", |board| {
        crate::solve_any(board, &Options::new()).unwrap().plan().is_some()
    })
}

/// A board that keeps some of these: a mirror of the rows, a half turn, a mirror in the diagonal.
fn symmetric(mut board: Board, moves: u8, seed: u64) -> Board {
    let size = board.size();
    let mut rng = grid_core::Rng::new(seed);
    let mut presses = BitGrid::from_fn(size, |_| rng.chance(1, 2));
    let sources: [&dyn Fn(Pos) -> Pos; 3] = [
        &|pos| Pos::new(size.rows() - 1 - pos.row, pos.col),
        &|pos| Pos::new(size.rows() - 1 - pos.row, size.cols() - 1 - pos.col),
        &|pos| if size.rows() == size.cols() { Pos::new(pos.col, pos.row) } else { pos },
    ];
    for source in grid_core::row::bits(moves.into()).map(|number| sources[number]) {
        presses = BitGrid::from_fn(size, |pos| presses[pos.min(source(pos))]);
    }
    board.press_all(&presses);
    board
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn plain_boards_match_every_first_row(
        rows in 1..24usize, cols in 1..13usize, turned: bool, family in select(Family::ALL), seed: u64,
    ) {
        let board = lit(&if turned { blank(cols, rows) } else { blank(rows, cols) }, family, seed);
        check_every_path(&board, &exhaustive(&board));
    }

    #[test]
    fn any_rules_match_every_press_set(
        board in any_board((1..7usize, 1..7usize).prop_filter("too many cells", |(r, c)| r * c <= 18)),
    ) {
        check_every_path(&board, &exhaustive(&board));
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn parts_and_hubs_match_one_flat_transform(board in any_board((5..24usize, 5..24usize))) {
        prop_assume!(crate::quiet_patterns(&board).len() <= 18);
        check_every_path(&board, &by_hadamard(&board));
    }

    #[test]
    fn quarters_match_hadamard(board in singular_board(), memory in select(&[1 << 30, 1 << 14, 0][..])) {
        let expected = by_hadamard(&board);
        prop_assume!(expected.nullity() > LOWERED.easy);
        for vectors in vector_levels() {
            let found = by(&Trial { vectors, options: Options::new().memory(memory), ..lowered(&["quarters"]) }, &board);
            // Short of memory it may give up, but what it claims must hold.
            prop_assert!((found.bound()..=found.answer()).contains(&expected.answer()));
            let is_right = if found.is_least() { found == expected } else { memory < 1 << 30 };
prop_assert!(is_right);
        }
    }

    #[test]
    fn information_sets_match_hadamard(board in singular_board(), memory in select(&[1 << 30, 1 << 12][..])) {
        prop_assume!(crate::quiet_patterns(&board).len() <= 10);
        for vectors in vector_levels() {
            let trial = Trial { vectors, options: Options::new().memory(memory), ..Trial::of(&["information-sets"]) };
            prop_assert_eq!(by(&trial, &board), by_hadamard(&board));
        }
    }

    #[test]
    fn the_links_of_a_board_serve_as_a_wiring(board in any_board((1..6usize, 1..6usize))) {
        for methods in [&["trellis"], &["meet"]] {
            assert_same(&by(&Trial::of(methods), &board), &by_hadamard(&board), &board);
        }
    }
}

#[test]
fn hubs_join_the_patterns_that_holes_make() {
    let mut with_hubs = 0;
    for seed in 0..12 {
        let board = lit(&with_holes(blank(64, 64), 28, seed), Family::Solvable, seed);
        let trial = lowered(&["parts", "hubs"]);
        let (found, ran) =
            trial.run(|context| board::solve(&board, Ask::Cheapest, context).unwrap());
        if ran.contains(&"hubs") && found.nullity() <= 32 {
            with_hubs += 1;
            assert_same(&found, &by_hadamard(&board), &board);
            let count = |trial: &Trial| {
                trial.run(|context| board::count(&board, found.plan().unwrap(), context)).0
            };
            assert_eq!(count(&trial).unwrap(), count(&Trial::of(&["hadamard"])).unwrap());
        }
    }
    assert!(with_hubs >= 3, "only {with_hubs} boards had hubs");
}

#[test]
fn sums_past_sixteen_bits_match_the_walk() {
    let board = lit(&blank(404, 404), Family::Scrambled, 1);
    for vectors in vector_levels() {
        assert_eq!(
            by(&Trial { vectors, ..Trial::of(&["hadamard"]) }, &board),
            by(&Trial::of(&["walk"]), &board)
        );
    }
}

/// From OEIS A075464.
#[test]
fn published_minima_of_all_lit_squares() {
    for (side, presses) in
        [(5, 15), (19, 141), (39, 561), (47, 971), (61, 1629), (65, 1867), (78, 2980)]
    {
        let solution = solve(&lit(&blank(side, side), Family::AllLit, 0));
        assert_eq!((solution.answer(), solution.is_optimal()), (Some(presses), true), "{side}");
    }
}

#[test]
fn an_effort_that_is_long_enough_tries_the_proof_and_reports_its_share() {
    let board = lit(&blank(123, 123), Family::Solvable, 0);
    for (effort, is_tried) in [(60, false), (7200, true)] {
        let last = Arc::new(Mutex::new(None));
        let flag = Arc::new(AtomicBool::new(false));
        let seen = last.clone();
        let stop = flag.clone();
        let watch = move |progress: grid_core::Progress| {
            if progress.time_left.is_some() || progress.out_of_reach {
                lock(&seen).get_or_insert(progress);
                stop.store(true, Relaxed);
            }
        };
        let options = Options::new().effort(Duration::from_secs(effort)).cancel_flag(flag);
        let mut solver = crate::Solver::using(|method| ["quarters", "subspace"].contains(&method));
        assert!(!solver.solve(&board, &options.on_progress(watch)).unwrap().is_optimal());
        let last = lock(&last).unwrap();
        assert_eq!((last.out_of_reach, last.percent_done.is_some()), (!is_tried, is_tried));
    }
}

#[test]
fn a_light_scramble_is_proven_at_nullity_128() {
    let mut board = blank(159, 159);
    let mut presses = BitGrid::new(blank(159, 159).size());
    (0..300).for_each(|at| presses.toggle(Pos::new(at * at % 157, at * 37 % 159)));
    board.press_all(&presses);
    let solution = solve(&board);
    assert_eq!((solution.plan(), solution.is_optimal()), (Some(&presses), true));
}

/// Each row is a ring of its own, whose two solutions are each other's opposite.
#[test]
fn very_many_patterns_are_still_split_into_their_parts() {
    let press = Press::from_offsets([(0, 0), (0, 1)]).unwrap();
    let rules = Rules::default().with_wrap(true).with_press(press);
    let mut board = blank(900, 9).with_rules(rules).unwrap();
    let mut rng = grid_core::Rng::new(1);
    let presses = BitGrid::from_fn(board.size(), |_| rng.chance(1, 2));
    board.press_all(&presses);
    let rows = (0..900).map(|row| grid_core::row::count(presses.row(row)));
    let solution = solve_with(&board, &Options::new().effort(Duration::ZERO)).unwrap();
    assert_eq!(solution.answer(), Some(rows.map(|count| count.min(9 - count)).sum()));
    assert!(solution.is_optimal());
}

/// The board was made with these presses, so no true bound is above their number.
#[test]
fn out_of_reach_gives_a_legal_plan_and_a_true_bound() {
    let mut board = blank(159, 159);
    let mut rng = grid_core::Rng::new(1);
    let presses = BitGrid::from_fn(board.size(), |_| rng.chance(1, 8));
    board.press_all(&presses);
    let solution = solve_with(&board, &Options::new().effort(Duration::from_millis(50))).unwrap();
    assert_eq!(board.replay(solution.plan().unwrap()).ok(), solution.answer());
    assert_eq!(solution.status(), Status::Unproven);
    assert!(solution.bound() <= Some(presses.count_ones()));
}

/// The first report of progress stops the search, so each method is stopped within a step.
#[test]
fn a_stopped_search_brackets_the_optimum() {
    let likes = [blank(30, 30), blank(39, 39), with_holes(blank(40, 40), 30, 1)];
    let methods: [&[&str]; 5] = [
        &["hadamard"],
        &["quarters"],
        &["information-sets"],
        &["walk"],
        &["parts", "hubs", "walk"],
    ];
    let mut unproven = 0;
    for board in likes
        .iter()
        .flat_map(|like| [Family::Solvable, Family::Scrambled].map(|family| lit(like, family, 1)))
    {
        for methods in methods {
            let flag = Arc::new(AtomicBool::new(false));
            let options = Options::new()
                .cancel_flag(flag.clone())
                .on_progress(move |_| flag.store(true, Relaxed));
            let found = by(&Trial { options, ..lowered(methods) }, &board);
            assert_eq!(board.replay(found.plan().unwrap()).ok(), found.answer());
            assert!((found.bound()..=found.answer()).contains(&solve(&board).answer()));
            unproven += usize::from(!found.is_optimal());
        }
    }
    assert!(unproven >= 10, "only {unproven} searches were stopped");
}

#[test]
fn a_nullity_in_the_hundreds_is_proven_part_by_part() {
    let board = lit(&with_holes(blank(100, 100), 50, 1), Family::Solvable, 1);
    let solution = solve(&board);
    assert!(solution.nullity() > 200 && solution.is_optimal());
    for mut other in crate::quiet_patterns(&board) {
        other ^= solution.plan().unwrap();
        assert!((board.replay(&other).ok(), Some(&other)) > (solution.answer(), solution.plan()));
    }
}

#[test]
fn the_quarters_count_ties_as_the_flat_transform_does() {
    for (side, family) in
        [(19, Family::AllLit), (30, Family::AllLit), (30, Family::Solvable), (32, Family::Heavy)]
    {
        let board = lit(&blank(side, side), family, 1);
        let plan = solve(&board).into_plan().unwrap();
        let count =
            |trial: Trial| trial.run(|context| board::count(&board, &plan, context)).0.unwrap();
        for vectors in vector_levels() {
            assert_eq!(
                count(Trial { vectors, ..lowered(&["quarters"]) }),
                count(Trial::of(&["hadamard"]))
            );
        }
    }
}
