//! Costs and limits against trying every plan.

use super::*;
use crate::Solver;
use crate::exhaustive::level::solve as exhaustively;

/// Costs, limits or both. The costs are all alike, small, or as large as they come.
fn priced(mut level: Level, rng: &mut Rng) -> Level {
    let kind = rng.range(1..=3);
    let buttons = level.buttons();
    let colours = usize::from(level.colours());
    if kind & 1 != 0 {
        let (unit, most) = rng.pick(&[(7, 1), (1, 3), (6, 4), (1, 1_000_000)]);
        level = level.with_costs((0..buttons).map(|_| unit * rng.range(1..=most) as u32)).unwrap();
    }
    if kind & 2 != 0 {
        let share = rng.range(1..=6);
        let limit = |_| rng.chance(share, 8).then(|| rng.below(colours + 1) as u32);
        level = level.with_limits((0..buttons).map(limit)).unwrap();
    }
    level
}

/// The costs of all legal plans that solve it.
fn costs_of_all_plans(level: &Level) -> Vec<u64> {
    let colours = u32::from(level.colours());
    let buttons = level.buttons() as u32;
    let plan =
        |number: u32| (0..buttons).map(|at| number / colours.pow(at) % colours).collect::<Vec<_>>();
    (0..colours.pow(buttons)).filter_map(|number| level.replay(&plan(number)).ok()).collect()
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_method_finds_the_cheapest_legal_plan(colours in colours(), seed: u64) {
        let rng = &mut Rng::new(seed);
        let level = priced(any_level(colours, 5000u32.ilog(colours.into()) as usize, rng), rng);
        let options = Options::new();
        let expected = exhaustively(&level, &Run::new(&options)).unwrap().unwrap();
        let costs = costs_of_all_plans(&level);
        prop_assert_eq!(expected.answer(), costs.iter().copied().min());

        let facts = |found: &LevelSolution| {
            (found.plan().map(Vec::from), found.bound(), found.is_least(), found.nullity(), found.certificate().is_some())
        };
        let mut solver = Solver::new();
        for _ in 0..2 {
            prop_assert_eq!(facts(&solver.solve_level(&level, &options).unwrap()), facts(&expected), "{:?}", level);
        }
        for found in each_alone(&level, &[BY_SOLUTIONS, BY_ANY].concat()) {
            prop_assert_eq!(facts(&found), facts(&expected), "{:?}", level);
            prop_assert!(found.certificate().is_none_or(|weights| level.check_certificate(weights).is_ok()));
        }
        let cheapest = costs.iter().filter(|&&cost| Some(cost) == expected.answer()).count();
        prop_assert_eq!(level.count_shortest(&expected, &options), Some(cheapest as u64));
        let some = level.solve_any(&options).unwrap();
        prop_assert_eq!(some.plan().map(|plan| level.replay(plan).is_ok()), expected.plan().map(|_| true));

        let mut played = level.clone();
        let mut paid = 0;
        while let Some(button) = played.hint() {
            paid += u64::from(level.cost(button));
            played.press(button).unwrap();
        }
        prop_assert_eq!(played.is_solved().then_some(paid), expected.answer());
    }
}

proptest! {
    #![proptest_config(config(100))]

    /// These have too many solutions to try, in one part or in several.
    #[test]
    fn the_trellis_and_the_transform_agree(colours in 2..=4u8, parts in 1..=2usize, seed: u64) {
        let rng = &mut Rng::new(seed);
        let spare = 300_000u32.ilog(colours.into()) as usize;
        let button = |at: usize| (0..rng.range(1..=4)).map(|_| at % parts * 10 + rng.below(10)).collect();
        let wiring = Wiring::Buttons((0..parts * (10 + spare)).map(button).collect());
        let like = Level::new(Cells::list(vec![0; 10 * parts]), colours, wiring, Goal::Uniform).unwrap();
        let level = priced(like, rng).generate(Family::Solvable, seed).unwrap();
        let options = Options::new().threads(2);
        let found = level.solve_with(&options).unwrap();
        prop_assert_eq!(level.replay(found.plan().unwrap()).ok(), found.bound());
        for methods in [&["trellis"][..], &["parts", "hadamard", "fourier"]] {
            prop_assert_eq!(&by(Trial::of(methods), &level), &found);
        }
        prop_assert!(level.count_shortest(&found, &options) >= Some(1));
    }
}

proptest! {
    #![proptest_config(config(60))]

    /// The costs may keep the board's symmetries, and may need lanes of 64 bits.
    #[test]
    fn a_board_with_costs_is_proven_by_its_own_methods(
        side in select(&[9usize, 11, 16, 19][..]),
        holes in select(&[0usize, 0, 25][..]),
        dearest in select(&[2usize, 9, 1_000_000][..]),
        family in select(&[Family::Solvable, Family::AllLit][..]),
        seed: u64,
    ) {
        let rng = &mut Rng::new(seed);
        let board = lit(&crate::testing::with_holes(blank(side, side), holes, seed), family, seed);
        let level = Level::try_from(&board).unwrap();
        let is_symmetric = rng.chance(1, 2);
        let cost = |pos: grid_core::Pos| match is_symmetric {
            true => if pos.row == pos.col { dearest } else { 1 },
            false => rng.range(1..=dearest),
        } as u32;
        let costs: Vec<u32> = level.blank().positions().map(cost).collect();
        let level = level.with_costs(costs).unwrap();
        prop_assume!(crate::quiet_patterns(&board).len() <= 16);
        let expected = walked(&level);
        let paths: [Methods; 2] = [&["hadamard"], if holes == 0 { &["quarters"] } else { &["parts", "hubs", "walk"] }];
        each_alone(&level, &paths).iter().for_each(|found| assert_same(&level, found, &expected));
    }
}

#[test]
fn costs_whose_sum_passes_32_bits_are_weighed_exactly() {
    let costs = (0..99 * 99).map(|cell| Level::MAX_COST - cell % 7);
    let level = grid(99, 99, 2).with_costs(costs).unwrap().generate(Family::Solvable, 1).unwrap();
    let expected = walked(&level);
    each_alone(&level, &[&["hadamard"]])
        .iter()
        .for_each(|found| assert_same(&level, found, &expected));
}

#[test]
fn prices_may_come_in_the_shape_of_the_board() {
    let cells = Cells::from_rows([[Some(1), None], [Some(1), Some(0)]]);
    let level = Level::new(cells, 2, Wiring::default(), Goal::Dark).unwrap();
    let shaped = level.clone().with_costs([[5, 0], [6, 7]].into_iter().flatten()).unwrap();
    assert_eq!(shaped, level.with_costs([5, 6, 7]).unwrap());
    let limited = shaped.with_limits([Some(1), None, None, Some(0)]).unwrap();
    assert_eq!(limited.limits(), Some(&[Some(1), None, Some(0)][..]));
}

#[test]
fn a_pack_rises_by_cost_and_passes_over_costs_that_no_plan_has() {
    let costs = (0..16).map(|cell| if cell < 4 { 5 } else { 3 });
    let limits = (0..16).map(|cell| (cell % 5 == 0).then_some(cell as u32 % 2));
    let like = grid(4, 4, 3).with_costs(costs).unwrap().with_limits(limits).unwrap();
    let pack = like.fill_pack(&PackOrder::new(3..=12, 10), &Options::new(), |_| ()).unwrap();
    let answers: Vec<u64> =
        pack.levels.iter().map(|level| level.solve().unwrap().answer().unwrap()).collect();
    assert_eq!(answers, [3, 3, 5, 5, 6, 8, 9, 10, 11, 12]);
    assert!(like.survey(&Options::new()).is_err());
}

#[test]
fn bad_prices_and_plans_are_refused() {
    let level = grid(1, 2, 2);
    let refusal =
        |costs: &[u32]| level.clone().with_costs(costs.iter().copied()).unwrap_err().to_string();
    assert!(refusal(&[1, 0]).contains("row 1, column 2 costs 0"));
    assert!(refusal(&[1, 1_000_001]).contains("expected 1 to"));
    assert!(refusal(&[1]).contains("each of the 2 buttons"));

    let mut limited = level.with_limits([Some(1), None]).unwrap();
    assert_eq!(limited.replay(&[2u8, 0]), Err(LevelPlanError::OverLimit { button: 0, limit: 1 }));
    assert!(limited.press(0).is_ok() && limited.press(0).is_err());
    assert_eq!(limited.lights(), [1, 1]);

    let dear = grid(1, 5000, 2).with_costs([Level::MAX_COST; 5000]).unwrap();
    assert_eq!(dear.replay(&[u32::MAX - 1; 5000]), Err(LevelPlanError::TooCostly));
}
