use grid_core::{Options, Pos, Rng, Size, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{any_board, blank, config, lit};
use crate::{Family, Rules, solve_any};

/// The solution or certificate holds, and the kernel's two views agree and change nothing.
fn check_system(board: &Board, system: System, run: &Run) {
    match system.solve(board, run).unwrap() {
        Ok(plan) => assert_eq!(board.replay(&plan), Ok(plan.count_ones())),
        Err(certificate) => assert_eq!(board.check_certificate(&certificate), Ok(())),
    }
    let nullity = system.nullity();
    let kernel = system.into_kernel(run).unwrap();
    assert_eq!(kernel.nullity(), nullity);
    let mut rng = Rng::new(1);
    let sums: Vec<Vec<usize>> =
        (0..3).map(|_| (0..nullity).filter(|_| rng.chance(1, 2)).collect()).collect();
    for (lane, sum) in sums.iter().enumerate() {
        let pattern = kernel.pattern(sum);
        let mut pressed = board.clone();
        pressed.press_all(&pattern);
        assert_eq!(&pressed, board);
        assert_eq!(pattern.count_ones() == 0, sum.is_empty());
        let mut traced = BitGrid::new(kernel.size());
        let mut copy = |row, signatures: &[u64]| {
            (0..)
                .zip(signatures)
                .for_each(|(col, s)| traced.set(Pos::new(row, col), s >> lane & 1 == 1));
            Ok(())
        };
        kernel.trace(&sums, board.size().rows(), &mut copy).unwrap();
        assert_eq!(traced, pattern);
    }
}

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..140usize, 61..67usize, 125..131usize, select(&[5, 11, 23, 47, 95, 191][..])]
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn polynomials_agree_with_the_general_chase(
        rows in side(), cols in side(), family in select(Family::ALL), seed: u64,
    ) {
        let board = lit(&blank(rows, cols), family, seed);
        let options = Options::new();
        let run = Run::new(&options);
        let chased = Chased::new(&board, &run, Vectors::new()).unwrap();
        assert_eq!(crate::nullity(board.size()), chased.nullity());
        for vectors in vector_levels() {
            let system = System::new(&board, &run, vectors).unwrap();
            assert_eq!(system.nullity(), chased.nullity());
            check_system(&board, system, &run);
        }
    }

    #[test]
    fn the_front_and_the_closed_form_agree_with_eliminating_at_the_end(board in any_board((1..90usize, 1..90usize))) {
        let options = Options::new();
        let run = Run::new(&options);
        let plainly = Chased::of(&board, false, None, &run, Vectors::new()).unwrap();
        let system = System::new(&board, &run, Vectors::new()).unwrap();
        assert_eq!(system.nullity(), plainly.nullity());
        assert_eq!(system.solve(&board, &run).unwrap().is_ok(), plainly.solve(&board, &run).unwrap().is_ok());
    }

    #[test]
    fn no_two_lines_improve_a_plan_after_its_descent(rows in 1..12usize, cols in 1..12usize, seed: u64) {
        let lines = LineSystem(Size::new(rows, cols).unwrap());
        let mut rng = Rng::new(seed);
        let like = blank(rows, cols).with_rules(Rules::default().with_press(crate::Press::LINES)).unwrap();
        let mut board = like.clone();
        let mut plan = rng.grid(like.size());
        board.press_all(&plan);
        lines.descend(&mut plan, 0, &|| Ok(())).unwrap();
        let presses = board.replay(&plan).unwrap();
        let line = |line: usize| BitGrid::from_fn(like.size(), |pos| pos.row == line || rows + pos.col == line);
        for other in (0..rows + cols).flat_map(|a| (0..a).map(move |b| line(a) ^ &line(b))) {
            assert!(!board.replay(&(other ^ &plan)).is_ok_and(|fewer| fewer < presses));
        }
    }

    #[test]
    fn any_rules_give_a_plan_or_a_certificate(board in any_board((1..80usize, 1..80usize))) {
        let options = Options::new();
        let run = Run::new(&options);
        for vectors in vector_levels() {
            check_system(&board, System::new(&board, &run, vectors).unwrap(), &run);
        }
    }
}

/// From OEIS A159257.
#[test]
fn published_nullities() {
    let published = [
        (1, 0),
        (4, 4),
        (5, 2),
        (18, 0),
        (39, 32),
        (64, 28),
        (79, 64),
        (127, 0),
        (128, 56),
        (159, 128),
        (1023, 0),
        (1279, 1024),
        (4096, 2072),
        (8447, 5630),
        (9043, 32),
        (9999, 64),
        (10000, 0),
    ];
    for (side, nullity) in published {
        assert_eq!(crate::nullity(Size::new(side, side).unwrap()), nullity, "{side}");
    }
}

/// From OEIS A165738.
#[test]
fn published_torus_nullities() {
    for (side, nullity) in
        [(1, 0), (2, 0), (3, 4), (5, 8), (17, 16), (31, 40), (63, 52), (80, 128), (89, 0)]
    {
        let torus = blank(side, side).with_rules(Rules::default().with_wrap(true)).unwrap();
        assert_eq!(solve_any(&torus, &Options::new()).unwrap().nullity(), nullity, "{side}");
    }
}
