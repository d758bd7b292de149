//! Bit grids against plain grids.

use grid_core::{BitGrid, Grid, Pos, Rng, Size, SizeError, Turns, row};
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
    fn operators_act_on_each_cell(cols in 2..140usize, seed: u64) {
        let size = Size::new(3, cols).unwrap();
        let mut rng = Rng::new(seed);
        let a = rng.grid(size);
        let b = rng.grid(size);
        prop_assert_eq!(&a & &b, BitGrid::from_fn(size, |pos| a[pos] && b[pos]));
        prop_assert_eq!(&a | &b, BitGrid::from_fn(size, |pos| a[pos] || b[pos]));
        prop_assert_eq!(&a ^ &b, BitGrid::from_fn(size, |pos| a[pos] != b[pos]));
        prop_assert_eq!(!&a, BitGrid::from_fn(size, |pos| !a[pos]));
        prop_assert_eq!(a.to_string().parse::<BitGrid>().unwrap(), a);
    }

    #[test]
    fn rows_shift_like_their_cells(cols in 1..200usize, right in -260..260isize, seed: u64) {
        let size = Size::new(1, cols).unwrap();
        let mut rng = Rng::new(seed);
        let a = rng.grid(size);
        let b = rng.grid(size);
        let moved = |pos, right: isize| size.step(pos, 0, -right).is_some_and(|from| b[from]);
        let mut shifted = a.words().to_vec();
        row::xor_shifted(&mut shifted, b.words(), right);
        let expected = BitGrid::from_fn(size, |pos| a[pos] ^ moved(pos, right));
        prop_assert_eq!(BitGrid::from_words(size, shifted), expected);

        let mut spread = a.words().to_vec();
        row::xor_with_neighbours(&mut spread, b.words(), cols);
        let expected = BitGrid::from_fn(size, |pos| a[pos] ^ b[pos] ^ moved(pos, 1) ^ moved(pos, -1));
        prop_assert_eq!(spread, expected.words());
        prop_assert_eq!(row::last(a.words()), a.ones().last().map(|pos| pos.col));
        prop_assert_eq!(row::dot(a.words(), b.words()), (&a & &b).count_ones() % 2 == 1);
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

#[test]
fn a_maze_is_read_mirrored_and_printed() {
    let maze = Grid::parse("\u{feff}\r\nS #\r\n.é.\r\n\r\n").unwrap();
    assert_eq!((maze.to_string(), maze[(0, 1)]), ("S #\n.é.\n".into(), ' '));
    assert_eq!(maze.transposed().to_string(), "S.\n é\n#.\n");
    assert_eq!(maze.mirrored_left_right().to_string(), "# S\n.é.\n");
    assert_eq!(maze.mirrored_top_bottom().to_string(), ".é.\nS #\n");
    let around: String =
        maze.size().eight_neighbours(Pos::new(0, 1)).map(|pos| maze[pos]).collect();
    assert_eq!(around, "S#.é.");

    let refusal = |text| Grid::parse(text).unwrap_err().to_string();
    assert_eq!(refusal("ab\n\ncd"), "row 2 has 0 values, but the first has 2");
    assert!(refusal("").contains("a side of 0"));
    assert!(Grid::from_vec(maze.size(), vec![0; 5]).is_err());
    assert_eq!(Grid::from_vec(maze.size(), vec![0; 6]), Ok(Grid::new(maze.size(), 0)));
}

#[test]
fn a_bit_grid_parses_back_from_what_it_prints() {
    let mut rng = grid_core::Rng::new(1);
    let sides = [1, 2, 3, 10, 11, 12, 64, 65];
    for (rows, cols) in sides.iter().flat_map(|&rows| sides.map(|cols| (rows, cols))) {
        for _ in 0..20 {
            let grid = rng.grid(Size::new(rows, cols).unwrap());
            assert_eq!(grid.to_string().parse::<BitGrid>().unwrap(), grid);
        }
    }
    assert_eq!("2 x 1\n1\n0".parse::<BitGrid>().unwrap().to_string(), "1\n0\n");
}

#[test]
fn both_kinds_of_grid_turn_fit_and_stamp_alike() {
    let mut rng = grid_core::Rng::new(2);
    for _ in 0..200 {
        let mut draw = |most| {
            let size = Size::new(rng.range(1..=most), rng.range(1..=most)).unwrap();
            rng.grid(size)
        };
        let [bits, laid_bits] = [6, 3].map(&mut draw);
        let [grid, laid] = [&bits, &laid_bits].map(Grid::from);
        assert_eq!(BitGrid::from(&grid.mirrored_left_right()), bits.mirrored_left_right());
        assert_eq!(bits.mirrored_top_bottom().transposed(), bits.rotated(Turns::new(1)));
        let places: Vec<Pos> = grid.size().placements(laid.size()).collect();
        for at in Size::new(8, 8).unwrap().positions() {
            let covered = |pos: Pos| bits.get(Pos::new(at.row + pos.row, at.col + pos.col));
            assert_eq!(places.contains(&at), laid.iter().all(|(pos, _)| covered(pos).is_some()));
            let is_free =
                places.contains(&at) && laid_bits.ones().all(|pos| covered(pos) == Some(false));
            assert_eq!(grid.fits(&laid, at, |own, laid| !(own & laid)), is_free);
            assert_eq!(bits.fits(&laid_bits, at, |own, laid| !(own & laid)), is_free);
            if is_free {
                let (mut grid, mut stamped) = (grid.clone(), bits.clone());
                grid.stamp(&laid, at, |own, laid| *own |= laid);
                stamped.stamp(&laid_bits, at, |own, laid| own | laid);
                assert_eq!(stamped.count_ones(), bits.count_ones() + laid_bits.count_ones());
                assert_eq!(BitGrid::from(&grid), stamped);
            }
        }
    }
}

#[test]
fn a_scanner_reads_a_file_as_it_is_saved_and_places_each_fault() {
    let read = |text: &str| {
        let mut input = grid_core::Scanner::new(text);
        let grid = input.size().and_then(|size| input.grid::<u8>(size));
        let whole = grid.and_then(|grid| input.end().map(|()| grid.cells().to_vec()));
        whole.map_err(|error| (error.line(), error.column()))
    };
    for text in ["2 2\n1 0\n0 7", "\u{feff}2,2\r\n\r\n 1, 0\r\n0\t7\r\n", "2 2\r10\r07\r"] {
        assert_eq!(read(text), Ok(vec![1, 0, 0, 7]), "{text:?}");
    }
    for (text, place) in [
        ("2 2\n1 0\n0", (3, 1)),
        ("2 2\n1 0 1\n0 7", (2, 5)),
        ("2 2\n1 0\n0 700", (3, 3)),
        ("2 2\n1,\n0,7", (2, 3)),
        ("2 2\n1 0\n", (3, 1)),
        ("2 2\n1 0\n0 7\n\n 5", (5, 2)),
        ("0 2", (1, 1)),
    ] {
        assert_eq!(read(text), Err(place), "{text:?}");
    }
}
