//! Wirings with many more buttons than lights, each of which moves a few.

use super::choosing::{scrambled, traced, wired};
use super::*;

/// A grid on which each cell has two buttons: the plus, and the one with these `offsets`.
fn two_shapes(rows: usize, cols: usize, colours: u8, offsets: &[(isize, isize)]) -> Level {
    let mut buttons = Vec::new();
    for shape in [&[(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)], offsets] {
        for cell in 0..rows * cols {
            let light = |&(down, right): &(isize, isize)| {
                let row = (cell / cols).checked_add_signed(down).filter(|&row| row < rows)?;
                let col = (cell % cols).checked_add_signed(right).filter(|&col| col < cols)?;
                Some(row * cols + col)
            };
            buttons.push(shape.iter().filter_map(light).collect());
        }
    }
    Level::new(Cells::list(vec![0; rows * cols]), colours, Wiring::Buttons(buttons), Goal::Dark)
        .unwrap()
}

const ALONE: &[(isize, isize)] = &[(0, 0)];
const CORNERS: &[(isize, isize)] = &[(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

proptest! {
    #![proptest_config(config(60))]

    /// With 1 MiB the trellis also tidies its history, and may run out of room.
    #[test]
    fn the_trellis_matches_the_table_of_boards(colours in 2..=4u8, seed: u64) {
        let rng = &mut Rng::new(seed);
        let lights = 200_000u32.ilog(colours.into()) as usize;
        let button = |_| (0..rng.range(1..=4)).map(|_| rng.below(lights)).collect();
        let wiring = Wiring::Buttons((0..lights + 50).map(button).collect());
        let goal = if rng.chance(1, 3) { Goal::Uniform } else { Goal::Dark };
        let like = Level::new(Cells::list(vec![0; lights]), colours, wiring, goal).unwrap();
        let options = Options::new();
        let run = Run::new(&options);
        let boards = like.all_boards(&crate::algebra::level::Algebra::new(&like, &run).unwrap(), &run).unwrap();
        let plan = boards.plan(rng.below(boards.depths().len()));
        let level = like.solved_by(&plan, 0);
        let expected = level.solve().unwrap();
        prop_assert_eq!(expected.plan(), Some(&plan[..]));
        check_every_path(&level, &expected, &[&["trellis"]]);
        let cramped = Options::new().memory(0).effort(Duration::ZERO);
        let found = by(Trial { options: cramped, ..Trial::of(&["trellis"]) }, &level);
        prop_assert!((found.bound()..=found.answer()).contains(&expected.answer()));
        prop_assert!(!found.is_least() || found.plan() == expected.plan());
    }
}

#[test]
fn two_press_shapes_are_proven_and_counted_by_the_trellis() {
    for like in
        [two_shapes(7, 7, 2, ALONE), two_shapes(4, 30, 2, CORNERS), two_shapes(5, 5, 3, CORNERS)]
    {
        let level = like.generate(Family::Solvable, 1).unwrap();
        let (solution, ran) = traced(&level, Options::new());
        assert_eq!((ran.last(), solution.is_least()), (Some(&"trellis"), true));
        assert_eq!(level.replay(solution.plan().unwrap()).ok(), solution.answer());
        assert!(level.count_shortest(&solution, &Options::new()) >= Some(1));
    }
}

#[test]
fn a_strip_has_no_limit_on_its_spare_buttons() {
    let like = two_shapes(2, 8000, 3, &[(0, 0), (1, 0), (-1, 0), (0, 1), (0, 2)]);
    let level = scrambled(&like, 300, &mut Rng::new(1));
    let solution = level.solve().unwrap();
    assert!(solution.is_least() && solution.nullity() >= Some(16_000));
    assert!(level.replay(solution.plan().unwrap()).unwrap() <= 300);

    // Each button moves both lights of a column alike, so no plan can tell them apart.
    let columns = |first: usize| (first..first + 3).flat_map(|col| [2 * col, 2 * col + 1]);
    let buttons = (0..30_000).map(|at| columns(at / 3).take(2 + at % 3 * 2).collect());
    let lights = Cells::list((0..20_004).map(|light| u8::from(light == 777)));
    let stuck = Level::new(lights, 2, Wiring::Buttons(buttons.collect()), Goal::Dark).unwrap();
    assert_eq!(stuck.check_certificate(stuck.solve().unwrap().certificate().unwrap()), Ok(()));
}

#[test]
fn a_dense_scramble_is_undone_without_a_proof() {
    for (lights, colours, presses) in [(100, 2, 14), (60, 3, 12)] {
        let rng = &mut Rng::new(1);
        let level = scrambled(&wired(lights, 2 * lights, colours, rng), presses, rng);
        let solution = level
            .solve_with(&super::improving::until(presses).effort(Duration::from_secs(60)))
            .unwrap();
        assert!(level.replay(solution.plan().unwrap()).unwrap() <= presses as u64);
    }
}
