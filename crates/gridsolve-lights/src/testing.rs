//! Strategies that the property tests share.

use grid_core::{BitGrid, Rng, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{Board, Family, Press, Rules, generate};

/// `cargo xtask verify --full` runs all of the cases, and a plain run a fifth.
pub(crate) fn config(all: u32) -> ProptestConfig {
    let cases = if std::env::var_os("GRIDSOLVE_FULL").is_some() { all } else { all.div_ceil(5) };
    let rng_seed = RngSeed::Fixed(14_927);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn blank(rows: usize, cols: usize) -> Board {
    Board::new(BitGrid::new(Size::new(rows, cols).unwrap()))
}

/// A board of the family, or a random one where there is none.
pub(crate) fn lit(like: &Board, family: Family, seed: u64) -> Board {
    generate(family, like, seed).or_else(|_| generate(Family::Random, like, seed)).unwrap()
}

pub(crate) fn with_holes(board: Board, percent: usize, seed: u64) -> Board {
    let mut rng = Rng::new(seed);
    let holes = BitGrid::from_fn(board.size(), |_| rng.chance(percent, 100));
    board.with_holes(holes).unwrap()
}

/// Any rules, holes, target and lights.
pub(crate) fn any_board(
    sides: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = Board> {
    let offsets = proptest::collection::btree_set((-3..=3, -3..=3), 1..6);
    let press = prop_oneof![
        select(vec![Press::PLUS, Press::DIAGONAL, Press::SQUARE, Press::LINES]),
        offsets.prop_map(|offsets| Press::from_offsets(offsets).unwrap()),
    ];
    let holes = select(&[0, 0, 10, 40][..]);
    (sides, press, any::<[bool; 2]>(), holes, select(Family::ALL), any::<u64>()).prop_map(
        |((rows, cols), press, [wrap, target], holes, family, seed)| {
            let like = with_holes(blank(rows, cols), holes, !seed);
            let mut rules = Rules::default().with_wrap(wrap).with_press(press);
            if target {
                rules = rules.with_target(&lit(&like, Family::Random, seed / 2));
            }
            lit(&like.with_rules(rules).unwrap(), family, seed)
        },
    )
}
