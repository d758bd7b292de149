//! Each minimiser against the simpler one below it: hadamard against exhaustive, the rest against hadamard.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use grid_core::{Method, Options, Pos, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use super::information_sets::{Incumbent, InformationSets};
use super::quarters::Quarters;
use super::symmetry::Symmetry;
use super::terms::Choice;
use super::*;
use crate::algebra::gf2::System;
use crate::algebra::gf2::kernel::{Spread, Visit};
use crate::halt::Halt;
use crate::search::board::solve_at;
use crate::testing::{any_board, blank, config, lit, with_holes};
use crate::{Board, Family, Press, Rules, Solution, Status, solve, solve_with};

/// Sends small boards down the paths of large ones.
pub(super) const LOWERED: Thresholds = Thresholds {
    easy: 2,
    hadamard: 40,
    table_bits: 1,
    first_list: 0.5,
    unlabelled: 2,
    values_per_cell: 1e-3,
    few_cells: 0,
};
/// Neither splits nor chooses.
const ONLY_HADAMARD: Thresholds = Thresholds { easy: 64, ..TUNED };

fn solve_under(
    board: &Board,
    options: &Options,
    vectors: Vectors,
    thresholds: Thresholds,
) -> Solution {
    solve_at(board, Context { run: &Run::new(options), vectors, thresholds }).unwrap()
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
        let without_hadamard = Thresholds { hadamard: 0, ..LOWERED };
        let sets_first = Thresholds { few_cells: usize::MAX, ..LOWERED };
        for thresholds in [TUNED, LOWERED, without_hadamard, sets_first] {
            let found = solve_under(board, &Options::new().threads(threads), vectors, thresholds);
            assert_same(&found, expected, board);
        }
    }
}

fn exhaustive(board: &Board) -> Solution {
    solve_with(board, &Options::new().method(Method::Exhaustive)).unwrap()
}

/// Gives `test` a solvable board's kernel and one solution.
pub(super) fn with_kernel(
    board: &Board,
    context: Context,
    test: impl FnOnce(&dyn Kernel, BitGrid, Parts),
) {
    let system = System::new(board, context.run, context.vectors).unwrap();
    let plan = system.solve(board, context.run).unwrap().unwrap();
    let kernel = system.into_kernel(context.run).unwrap();
    test(&*kernel, plan, Parts::one((0..kernel.nullity()).collect()));
}

/// Plain sizes with nullities from 2 to 24, and whole lines, whose diagonals overlap and fall short.
pub(super) fn singular_board() -> impl Strategy<Value = Board> {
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
        check_every_path(&board, &solve_under(&board, &Options::new(), Vectors::new(), ONLY_HADAMARD));
    }

    #[test]
    fn quarters_match_hadamard(board in singular_board(), memory in select(&[1 << 30, 1 << 14, 0][..])) {
        for vectors in vector_levels() {
            let options = Options::new().memory(memory);
            let context = Context { run: &Run::new(&options), vectors, thresholds: LOWERED };
            with_kernel(&board, context, |kernel, plan, parts| {
                let terms = &Terms::of_parts(kernel, &parts, &[0], &plan, context, &|| Ok(())).unwrap()[0];
                let tuned = Context { thresholds: TUNED, ..context };
                let mut expected = terms.current();
                let mut found = terms.current();
                hadamard::improve(terms, &mut expected, tuned, &|_| Ok(())).unwrap();
                let symmetries = Symmetry::all(kernel, &parts.groups[0], &plan, terms, &|| Ok(())).unwrap();
                let quarters = Quarters::new(terms, symmetries, context);
                let bound = quarters.improve(&mut found, f64::INFINITY, context, &|_| Ok(()));
                assert_eq!(found, terms.weigh(found.index));
                // Short of memory it may give up, but what it claims must hold.
                assert!(found == expected || bound <= expected.weight);
                assert!(bound > found.weight || memory < 1 << 30);
            });
        }
    }

    #[test]
    fn information_sets_match_hadamard(board in singular_board(), memory in select(&[1 << 30, 1 << 12][..])) {
        prop_assume!(crate::quiet_patterns(&board).len() <= 10);
        let expected = solve_under(&board, &Options::new(), Vectors::new(), ONLY_HADAMARD);
        for vectors in vector_levels() {
            let options = Options::new().memory(memory);
            let context = Context { run: &Run::new(&options), vectors, thresholds: TUNED };
            with_kernel(&board, context, |kernel, plan, parts| {
                let best = Incumbent::new(plan);
                let mut sets = InformationSets::new(kernel, &parts.groups[0], &best, 0, context).unwrap().unwrap();
                while sets.bound() <= best.presses() {
                    assert!(!sets.is_spent());
                    sets.step(&|| Ok(())).unwrap();
                    assert!(Some(&best.plan()) == expected.plan() || Some(sets.bound()) <= expected.answer());
                }
            });
        }
    }
}

#[test]
fn hubs_join_the_patterns_that_holes_make() {
    let options = Options::new();
    let context =
        Context { run: &Run::new(&options), vectors: Vectors::new(), thresholds: LOWERED };
    let mut with_hubs = 0;
    for seed in 0..12 {
        let board = lit(&with_holes(blank(64, 64), 28, seed), Family::Solvable, seed);
        with_kernel(&board, context, |kernel, _, _| {
            with_hubs += usize::from(!Parts::find(kernel, context).unwrap().hubs.is_empty());
        });
        if crate::quiet_patterns(&board).len() <= 26 {
            let expected = solve_under(&board, &options, Vectors::new(), ONLY_HADAMARD);
            assert_same(&solve_at(&board, context).unwrap(), &expected, &board);
        }
    }
    assert!(with_hubs >= 3, "only {with_hubs} boards had hubs");
}

#[test]
fn sums_past_sixteen_bits_match_weighing_each_solution() {
    let board = lit(&blank(404, 404), Family::Scrambled, 1);
    for vectors in vector_levels() {
        let options = Options::new();
        let context = Context { run: &Run::new(&options), vectors, thresholds: TUNED };
        with_kernel(&board, context, |kernel, plan, parts| {
            let terms =
                &Terms::of_parts(kernel, &parts, &[0], &plan, context, &|| Ok(())).unwrap()[0];
            assert!(terms.all().map(|term| term.value.abs()).sum::<i32>() > 1 << 16);
            let expected: Option<Choice> =
                (0..1 << terms.dimension()).map(|i| terms.weigh(i)).min();
            let mut found = terms.current();
            hadamard::improve(terms, &mut found, context, &|_| Ok(())).unwrap();
            assert_eq!(Some(found), expected);
        });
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
fn terms_past_sixty_four_dimensions_weigh_as_the_plans_do() {
    let board = lit(&blank(123, 123), Family::AllLit, 0);
    let options = Options::new();
    let run = Run::new(&options);
    let mut rng = grid_core::Rng::new(1);
    let context = Context::new(&run);
    with_kernel(&board, context, |kernel, plan, parts| {
        let terms = &Terms::of_parts(kernel, &parts, &[0], &plan, context, &|| Ok(())).unwrap()[0];
        let symmetries = Symmetry::all(kernel, &parts.groups[0], &plan, terms, &|| Ok(())).unwrap();
        assert_eq!((terms.dimension(), symmetries.len()), (80, 8));
        let fixed = plan.count_ones() - terms.current().weight;
        let mut plans = Vec::new();
        for _ in 0..4 {
            let index = (0..80).fold(0, |index, _| index << 1 | u128::from(rng.chance(1, 2)));
            for image in symmetries.iter().map(|symmetry| symmetry.image(index)) {
                let plan = kernel.changed(&plan, &terms.change_to(image).collect::<Vec<_>>());
                assert_eq!(board.replay(&plan), Ok(fixed + terms.weigh(index).weight));
                plans.push((image, plan));
            }
        }
        plans.sort();
        assert!(plans.is_sorted_by(|a, b| a.1 < b.1), "indices are in the order of their plans");
    });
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
        assert!(!solve_with(&board, &options.on_progress(watch)).unwrap().is_optimal());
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

#[test]
fn a_long_split_that_leaves_a_large_part_waits_for_the_effort() {
    let board = blank(5, 20_999).with_rules(Rules::default().with_press(Press::SQUARE)).unwrap();
    for (seconds, is_split) in [(0, false), (5, true)] {
        let options = Options::new().effort(Duration::from_secs(seconds));
        let run = Run::new(&options);
        let context = Context::new(&run);
        with_kernel(&board, context, |kernel, _, _| {
            assert_eq!(Parts::find(kernel, context).unwrap().groups.len() > 1, is_split);
        });
    }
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

/// Passes on all calls, and sets a flag when the kernel has been used so many times.
struct Fuse<'a>(&'a dyn Kernel, AtomicUsize, Arc<AtomicBool>);

impl Fuse<'_> {
    fn burn(&self) {
        self.2.fetch_or(self.1.fetch_sub(1, Relaxed) == 0, Relaxed);
    }
}

impl Kernel for Fuse<'_> {
    fn size(&self) -> grid_core::Size {
        self.0.size()
    }

    fn nullity(&self) -> usize {
        self.0.nullity()
    }

    fn spread(&self) -> Spread {
        self.0.spread()
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        self.burn();
        self.0.pattern(sum)
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        self.0.trace(sums, rows, visit).inspect(|()| self.burn())
    }
}

#[test]
fn a_search_stopped_at_any_step_brackets_the_optimum() {
    let likes = [blank(19, 19), blank(30, 30), blank(9, 9), with_holes(blank(40, 40), 30, 1)];
    let mut open_bounds = 0;
    for (like, family) in
        likes.iter().flat_map(|like| [(like, Family::Solvable), (like, Family::Scrambled)])
    {
        let board = lit(like, family, 1);
        let best = solve(&board).answer().unwrap();
        for (uses, hadamard) in (0..12).flat_map(|uses| [(uses, 0), (uses, 40)]) {
            let flag = Arc::new(AtomicBool::new(false));
            let options = Options::new().cancel_flag(flag.clone());
            let thresholds = Thresholds { hadamard, ..LOWERED };
            let context = Context { run: &Run::new(&options), vectors: Vectors::new(), thresholds };
            with_kernel(&board, context, |kernel, plan, _| {
                let Decoded { plan, bound } =
                    decode(&Fuse(kernel, uses.into(), flag), plan, 0, context);
                let presses = board.replay(&plan).unwrap();
                let fewest = bound.fewest(presses);
                assert!((fewest..=presses).contains(&best), "{uses} {board:?}");
                open_bounds += usize::from(0 < fewest && fewest < presses);
            });
        }
    }
    assert!(open_bounds >= 10, "only {open_bounds} searches were stopped with a bound");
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
fn an_unproven_plan_has_descended_by_the_sparse_patterns() {
    let options = Options::new().effort(Duration::ZERO);
    let lines = blank(201, 201).with_rules(Rules::default().with_press(Press::LINES)).unwrap();
    assert_eq!(solve_with(&lit(&lines, Family::AllLit, 0), &options).unwrap().answer(), Some(201));

    let like = with_holes(blank(40, 40), 30, 1);
    let board = lit(&like, Family::Solvable, 1);
    with_kernel(&board, Context::new(&Run::new(&options)), |kernel, mut plan, _| {
        let before = plan.count_ones();
        kernel.descend(&mut plan, 0, &|| Ok(())).unwrap();
        assert_eq!(plan.count_ones(), before);
        kernel.descend(&mut plan, usize::MAX, &|| Ok(())).unwrap();
        let presses = board.replay(&plan).unwrap();
        assert!(presses < before);
        assert!(
            (0..kernel.nullity())
                .all(|pattern| kernel.changed(&plan, &[pattern]).count_ones() >= presses)
        );
    });
}

#[test]
fn the_quarters_count_ties_as_the_flat_transform_does() {
    let options = Options::new();
    let run = Run::new(&options);
    for (side, family) in
        [(19, Family::AllLit), (30, Family::AllLit), (30, Family::Solvable), (32, Family::Heavy)]
    {
        let board = lit(&blank(side, side), family, 1);
        let count = |vectors, thresholds| {
            let plan = solve(&board).into_plan().unwrap();
            crate::search::board::tally(&board, &plan, Context { run: &run, vectors, thresholds })
                .unwrap()
        };
        for vectors in vector_levels() {
            assert_eq!(count(vectors, LOWERED), count(Vectors::new(), TUNED));
        }
    }
}
