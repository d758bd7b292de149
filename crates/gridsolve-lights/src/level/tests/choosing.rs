//! Which method runs, and the levels that only one of them can do.

use super::*;
use crate::Solver;
use crate::testing::tracing;

/// The solution, and the methods that ran, in the order in which they ended.
pub(super) fn traced(level: &Level, options: Options) -> (LevelSolution, Vec<&'static str>) {
    traced_in(&mut Solver::new(), level, options)
}

fn traced_in(
    solver: &mut Solver,
    level: &Level,
    options: Options,
) -> (LevelSolution, Vec<&'static str>) {
    let (options, ran) = tracing(options);
    let solution = solver.solve_level(level, &options).unwrap();
    (solution, ran())
}

pub(super) fn wired(lights: usize, buttons: usize, colours: u8, rng: &mut Rng) -> Level {
    let button = |_| (0..lights).filter(|_| rng.chance(1, 2)).collect();
    let wiring = Wiring::Buttons((0..buttons).map(button).collect());
    Level::new(Cells::list(vec![0; lights]), colours, wiring, Goal::Dark).unwrap()
}

pub(super) fn scrambled(like: &Level, presses: usize, rng: &mut Rng) -> Level {
    let mut plan = vec![0; like.buttons()];
    for _ in 0..presses {
        let times = &mut plan[rng.below(like.buttons())];
        *times = (*times + 1) % like.colours();
    }
    like.solved_by(&plan, 0)
}

fn shaped(rows: usize, cols: usize, colours: u8, wrap: bool, press: Press) -> Level {
    let cells = Cells::from_rows(vec![vec![0; cols]; rows]);
    Level::new(cells, colours, Wiring::Grid { wrap, press }, Goal::Dark).unwrap()
}

/// The same lights and moves, under a wiring that only lists them.
fn as_buttons(level: &Level) -> Level {
    let moved = |button| level.moves(button).map(|(light, _)| light).collect();
    let wiring = Wiring::Buttons((0..level.buttons()).map(moved).collect());
    Level::new(level.cells(), level.colours(), wiring, level.goal().clone()).unwrap()
}

#[test]
fn each_kind_of_level_gets_its_method() {
    let rng = &mut Rng::new(1);
    let solvable = |like: Level| like.generate(Family::Solvable, 1).unwrap();
    let star = Wiring::Buttons(
        (0..200)
            .map(|light| if light == 0 { (0..200).collect() } else { vec![0, light] })
            .collect(),
    );
    let set = |mask: usize| (0..4).filter(|light| mask >> light & 1 == 1).collect();
    let every_set = Wiring::Buttons((1..16).map(set).collect());
    let pack = solvable(grid(5, 5, 3));
    for (level, expected) in [
        (solvable(wired(10, 13, 2, rng)), "words"),
        (pack.clone(), "walk"),
        (pack.clone(), "walk"),
        (solvable(Level::new(Cells::list(vec![0; 200]), 3, star, Goal::Dark).unwrap()), "tree"),
        (scrambled(&wired(28, 300, 2, rng), 2, rng), "meet"),
        (scrambled(&wired(40, 140, 2, rng), 6, rng), "meet"),
        (scrambled(&wired(18, 200, 3, rng), 2, rng), "meet"),
        (scrambled(&wired(400, 420, 3, rng), 6, rng), "walk"),
        (scrambled(&wired(1000, 1034, 2, rng), 2, rng), "information-sets"),
        (solvable(wired(100, 113, 3, rng)), "fourier"),
        (solvable(wired(100, 124, 2, rng)), "hadamard"),
        (Level::new(Cells::list([30, 1, 29, 2]), 31, every_set, Goal::Dark).unwrap(), "trellis"),
    ] {
        let (solution, ran) = traced(&level, Options::new());
        assert_eq!((ran.last(), solution.is_least()), (Some(&expected), true));
    }
    let solver = &mut Solver::new();
    let last_methods = [(); 2].map(|()| traced_in(solver, &pack, Options::new()).1.pop());
    assert_eq!(last_methods, [Some("walk"), Some("listing")]);
}

#[test]
fn four_presses_among_three_hundred_buttons_are_proven_with_any_memory() {
    let rng = &mut Rng::new(2);
    for (colours, memory) in [(2, 1 << 16), (3, 10 << 20), (6, 1 << 30)] {
        let level = scrambled(&wired(30, 300, colours, rng), 4, rng);
        let (solution, ran) = traced(&level, Options::new().memory(memory));
        assert_eq!((ran.last(), solution.is_least()), (Some(&"meet"), true));
        assert!(level.replay(solution.plan().unwrap()).unwrap() <= 4);
    }
}

#[test]
fn a_light_plan_in_two_colours_waits_for_no_transform() {
    let rng = &mut Rng::new(3);
    for (lights, buttons, presses) in [(64, 104, 6), (300, 335, 20), (40, 75, 8)] {
        let level = scrambled(&wired(lights, buttons, 2, rng), presses, rng);
        let (solution, ran) = traced(&level, Options::new());
        assert!(solution.is_least() && !ran.contains(&"hadamard"), "{ran:?}");
        assert!(level.replay(solution.plan().unwrap()).unwrap() <= presses as u64);
    }
}

#[test]
fn a_proven_count_does_not_wait_for_the_tie() {
    let button = |vertex: usize| (0..7).map(|axis| vertex ^ 1 << axis).chain([vertex]).collect();
    let wiring = Wiring::Buttons((0..128).map(button).collect());
    let cube = Level::new(Cells::list([1; 128]), 2, wiring, Goal::Dark).unwrap();
    let solution = cube.solve_with(&Options::new().effort(Duration::from_millis(200))).unwrap();
    assert_eq!(
        (solution.answer(), solution.bound(), solution.status()),
        (Some(16), Some(16), Status::Proven)
    );
}

#[test]
fn long_strips_and_large_lines_have_a_plan_or_a_certificate() {
    for like in [
        shaped(3, 30_000, 3, true, Press::SQUARE),
        shaped(30_000, 3, 3, true, Press::SQUARE),
        shaped(4, 20_000, 6, true, Press::PLUS),
        shaped(250, 250, 3, false, Press::LINES),
        shaped(301, 200, 6, false, Press::LINES),
    ] {
        for family in [Family::Solvable, Family::Random] {
            let level = like.generate(family, 1).unwrap();
            let solution = level.solve_any(&Options::new()).unwrap();
            match solution.plan() {
                Some(plan) => assert_eq!(level.replay(plan).ok(), solution.answer()),
                None => {
                    assert_eq!(level.check_certificate(solution.certificate().unwrap()), Ok(()))
                }
            }
            assert!(solution.plan().is_some() || family == Family::Random);
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn lines_by_their_sums_match_their_listed_moves(colours in colours(), seed: u64) {
        let rng = &mut Rng::new(seed);
        let holes = rng.below(3);
        let rows = rng.range(5..=11);
        let cols = rng.range(65 / rows + 1..=15);
        let row = |_| (0..cols).map(|_| (!rng.chance(holes, 8)).then_some(0)).collect::<Vec<_>>();
        let cells = Cells::from_rows((0..rows).map(row));
        let wiring = Wiring::Grid { wrap: false, press: Press::LINES };
        let goal = if rng.chance(1, 2) { Goal::Uniform } else { Goal::Dark };
        let like = Level::new(cells, colours, wiring, goal).unwrap();
        let level = if rng.chance(1, 2) { scrambled(&like, 3, rng) } else { like.generate(Family::Random, seed).unwrap() };
        let listed = as_buttons(&level);
        let options = Options::new().memory(0);
        let [own, expected] = [&level, &listed].map(|level| level.survey(&options).unwrap());
        prop_assert_eq!(&own.solutions, &expected.solutions);
        let dark = listed.solved_by(&[], 0);
        prop_assert!(own.quiet_patterns.unwrap().iter().all(|pattern| dark.replay(pattern).is_ok()));
        let solution = Trial::of(&[]).run(|context| level.search(Ask::Any, context)).0.unwrap();
        match solution.plan() {
            Some(plan) => prop_assert_eq!([level.replay(plan).ok(), listed.replay(plan).ok()], [solution.answer(); 2]),
            None => prop_assert_eq!([&level, &listed].map(|level| level.check_certificate(solution.certificate().unwrap())), [Ok(()), Ok(())]),
        }
    }

    /// The lights outnumber the lanes of a key, so keys may collide.
    #[test]
    fn meeting_with_mixed_keys_matches_the_walk(colours in select(&[2u8, 3, 4, 6, 32][..]), seed: u64) {
        let rng = &mut Rng::new(seed);
        let base = wired(6, 6 + 3000u32.ilog(colours.into()) as usize, colours, rng);
        let copies = |button| base.moves(button).flat_map(|(light, _)| (0..25).map(move |copy| 25 * light + copy)).collect();
        let wiring = Wiring::Buttons((0..base.buttons()).map(copies).collect());
        let like = Level::new(Cells::list(vec![0; 150]), colours, wiring, Goal::Dark).unwrap();
        let level = scrambled(&like, 5, rng);
        check_every_path(&level, &walked(&level), &[&["meet"]]);
    }

    #[test]
    fn masks_make_the_same_level_as_lists(lights in 1..=64usize, seed: u64) {
        let rng = &mut Rng::new(seed);
        let count = rng.range(0..=(lights + 8).min(64));
        let mut mask = || rng.word() >> (64 - lights);
        let buttons: Vec<u64> = (0..count).map(|_| mask()).collect();
        let lit = mask();
        let target = buttons.iter().step_by(2).fold(lit, |lit, button| lit ^ button);
        let level = Level::from_masks(lights, lit, buttons.clone(), Some(target)).unwrap();
        let list = |mask| Cells::list(rules::unpacked(mask, lights));
        let wiring = Wiring::Buttons(buttons.iter().map(|&mask| grid_core::row::bits(mask).collect()).collect());
        let listed = Level::new(list(lit), 2, wiring, Goal::Target(list(target))).unwrap();
        assert_same(&level, &level.solve().unwrap(), &walked(&listed));
        prop_assert_eq!(level, listed);
        prop_assert_eq!(Level::from_masks(lights - 1, 1 << (lights - 1), buttons, None).map_err(|error| error.field()), Err("lights"));
    }
}
