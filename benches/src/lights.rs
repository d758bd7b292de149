//! Sets by nullity, by size and by rules.

use std::cell::LazyCell;

use criterion::Criterion;
use grid_core::Rng;
use gridsolve_lights::{
    BitGrid, Board, Family, Options, Press, Rules, Size, Solution, generate, generate_with_presses,
    solve, solve_any, solve_with,
};

use crate::timing::{self, Puzzle, THREADS};

fn checked(board: &Board, solution: &Solution) -> i64 {
    match solution.plan() {
        Some(plan) => board.replay(plan).unwrap() as i64,
        None => board.check_certificate(solution.certificate().unwrap()).map(|()| -1).unwrap(),
    }
}

impl Puzzle for Board {
    fn answer(&self, options: &Options) -> i64 {
        solve_with(self, options).unwrap().answer().map_or(-1, |presses| presses as i64)
    }

    fn checked_answer(&self) -> i64 {
        let solution = solve(self);
        assert!(solution.is_optimal());
        checked(self, &solution)
    }
}

fn blank(side: usize, hole_percent: usize, rules: Rules) -> Board {
    let size = Size::new(side, side).unwrap();
    let mut rng = Rng::new(1);
    let holes = BitGrid::from_fn(size, |_| rng.chance(hole_percent, 100));
    Board::new(BitGrid::new(size)).with_holes(holes).unwrap().with_rules(rules).unwrap()
}

fn plain(family: Family, side: usize) -> Board {
    generate(family, &blank(side, 0, Rules::default()), 0).unwrap()
}

fn proven(criterion: &mut Criterion, set: &str, family: Family, side: usize) {
    timing::solve(criterion, &format!("{set}/{}/{side}", family.name()), &Options::new(), || {
        plain(family, side)
    });
}

fn any(criterion: &mut Criterion, name: &str, like: impl FnOnce() -> Board) {
    let case = LazyCell::new(|| {
        let board = generate(Family::Solvable, &like(), 0).unwrap();
        (checked(&board, &solve_any(&board, &Options::new()).unwrap()) as u64, board)
    });
    timing::time(criterion, name, |bencher| {
        let (presses, board) = &*case;
        bencher.iter(|| {
            assert_eq!(solve_any(board, &Options::new()).unwrap().answer(), Some(*presses))
        });
    });
}

pub fn quick(criterion: &mut Criterion) {
    let pressing = |press| Rules::default().with_press(press);
    timing::every_way(criterion, "judge/lights", &plain(Family::Random, 18));
    timing::parse(criterion, "lights/parse/3162", || plain(Family::Random, 3162));
    let table = LazyCell::new(|| {
        (1..=78)
            .map(|side| plain(Family::AllLit, side))
            .map(|b| (b.checked_answer(), b))
            .collect::<Vec<_>>()
    });
    timing::time(criterion, "lights/all-lit/1 to 78", |bencher| {
        let table = &*table;
        bencher.iter(|| {
            table
                .iter()
                .for_each(|(answer, board)| assert_eq!(board.answer(&Options::new()), *answer))
        });
    });
    for side in [19, 39, 119, 9043] {
        proven(criterion, "lights", Family::Solvable, side);
    }
    for (label, threads) in THREADS {
        let name = format!("lights/solvable/61, {label}");
        timing::solve(criterion, &name, &Options::new().threads(threads), || {
            plain(Family::Solvable, 61)
        });
    }
    proven(criterion, "lights", Family::Random, 10_000);
    let scrambled = || generate_with_presses(&blank(159, 0, Rules::default()), 120, 0).unwrap();
    timing::solve(criterion, "lights/120 presses/159", &Options::new(), scrambled);
    for (name, side, holes, rules) in
        [("lines", 19, 0, pressing(Press::LINES)), ("holes", 300, 10, Rules::default())]
    {
        let make = || generate(Family::Solvable, &blank(side, holes, rules), 0).unwrap();
        timing::solve(criterion, &format!("lights/{name}/{side}"), &Options::new(), make);
    }
    for press in [Press::DIAGONAL, Press::SQUARE, Press::LINES] {
        any(criterion, &format!("lights/any/{press}/500"), || blank(500, 0, pressing(press)));
    }
    any(criterion, "lights/any/holes/1000", || blank(1000, 10, Rules::default()));
    any(criterion, "lights/any/torus/2000", || blank(2000, 0, Rules::default().with_wrap(true)));
}

pub fn long(criterion: &mut Criterion) {
    proven(criterion, "long/lights", Family::AllLit, 79);
    proven(criterion, "long/lights", Family::Solvable, 79);
    proven(criterion, "long/lights", Family::AllLit, 95);
    timing::solve(criterion, "long/lights/torus/31", &Options::new(), || {
        generate(Family::Solvable, &blank(31, 0, Rules::default().with_wrap(true)), 0).unwrap()
    });
}
