//! Bit grids against plain grids.

use grid_core::internal::Rng;
use grid_core::{BitGrid, Grid, Pos, Size, SizeError, Turns};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bit_grids_turn_and_count_like_plain_ones(rows in 1..5usize, cols in 1..140usize, seed: u64) {
        let size = Size::new(rows, cols).unwrap();
        let bits = Rng::new(seed).grid(size);
        let plain = Grid::from_fn(size, |pos| bits[pos]);
        let mut stepwise = plain.clone();
        for turns in Turns::ALL {
            prop_assert_eq!(&plain.rotated(turns), &stepwise);
            let expected = BitGrid::from_fn(stepwise.size(), |pos| stepwise[pos]);
            prop_assert_eq!(bits.rotated(turns), expected);
            stepwise = stepwise.rotated(Turns::new(1));
        }
        let ones: Vec<Pos> = size.positions().filter(|&pos| plain[pos]).collect();
        prop_assert_eq!(bits.count_ones(), ones.len() as u64);
        prop_assert_eq!(bits.ones().collect::<Vec<_>>(), ones);
    }

    #[test]
    fn bit_grids_order_like_their_text(cols in 1..140usize, seed: u64) {
        let mut rng = Rng::new(seed);
        let first = rng.grid(Size::new(3, cols).unwrap());
        let mut second = first.clone();
        (0..2).for_each(|_| second.toggle(Pos::new(rng.below(3), rng.below(cols))));
        prop_assert_eq!(first.cmp(&second), first.to_string().cmp(&second.to_string()));
    }
}

#[test]
fn sizes_end_at_the_limits() {
    assert!(Size::new(32_768, 32_768).is_ok());
    assert_eq!(Size::new(32_768, 32_769), Err(SizeError::Cells(32_768 * 32_769)));
    assert_eq!(Size::new(0, 1), Err(SizeError::Side(0)));
    assert_eq!(Size::new(1, 65_536), Err(SizeError::Side(65_536)));
}

#[test]
fn neighbours_stay_on_the_grid() {
    let around: Vec<Pos> = Size::new(2, 3).unwrap().neighbours(Pos::new(0, 2)).collect();
    assert_eq!(around, [Pos::new(0, 1), Pos::new(1, 2)]);
}
