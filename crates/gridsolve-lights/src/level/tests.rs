//! Every search against trying every plan, and the wirings against the boards.

use std::collections::HashSet;
use std::time::Duration;

use grid_core::{Method, Options, Rng, Run, Status, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::problem::Ask;
use crate::short_cuts::listing::Listing;
use crate::testing::{LOWERED, Trial, any_board, blank, config, lit};
use crate::{Family, GenerateError, PackOrder, Press};

/// The methods whose time does not depend on the answer or on the number of lights.
const BY_SOLUTIONS: &[Methods] =
    &[&["tree"], &["hadamard"], &["fourier"], &["parts", "hadamard", "fourier"]];
/// And all the others that can prove a small level.
const BY_ANY: &[Methods] =
    &[&["walk"], &["trellis"], &["meet"], &["information-sets"], &["parts", "walk"]];

type Methods = &'static [&'static str];

fn grid(rows: usize, cols: usize, colours: u8) -> Level {
    Level::new(Cells::from_rows(vec![vec![0; cols]; rows]), colours, Wiring::default(), Goal::Dark)
        .unwrap()
}

fn hexagon(side: usize, colours: u8) -> Level {
    let rows = (0..2 * side - 1).map(|row| vec![0; 2 * side - 1 - row.abs_diff(side - 1)]);
    Level::new(Cells::from_rows(rows), colours, Wiring::Hex, Goal::Dark).unwrap()
}

fn tree(lights: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..lights).collect();
    let is_loose = rng.chance(1, 2);
    rng.shuffle(&mut order);
    let mut buttons = vec![Vec::new(); lights];
    for at in 0..lights {
        let light = order[at];
        let parent = order[rng.below(at)];
        for (button, moved) in [(light, light), (light, parent), (parent, light)]
            .into_iter()
            .take(if at == 0 { 1 } else { 3 })
        {
            buttons[button].extend(vec![moved; if is_loose { rng.below(3) } else { 1 }]);
        }
    }
    buttons
}

/// Any wiring, goal and family, with up to `most` lights and as many buttons.
fn any_level(colours: u8, most: usize, rng: &mut Rng) -> Level {
    let count = rng.range(1..=most);
    let rows = rng.range(1..=most.min(4));
    let mut holed =
        |length: usize| (0..length).map(|_| rng.chance(9, 10).then_some(0)).collect::<Vec<_>>();
    let rectangle: Vec<_> = (0..rows).map(|_| holed(most / rows)).collect();
    let hex: Vec<_> = (0..3).map(|row| holed((most / 3).max(2) - 1 + row % 2)).collect();
    let (cells, wiring) = match rng.below(5) {
        0 => (
            Cells::from_rows(rectangle),
            Wiring::Grid {
                wrap: rng.chance(1, 2),
                press: [Press::PLUS, Press::SQUARE, Press::LINES][rng.below(3)].clone(),
            },
        ),
        1 if most > 3 => (Cells::from_rows(hex), Wiring::Hex),
        2 => (Cells::list(vec![0; count]), Wiring::Buttons(tree(count, rng))),
        _ => {
            let lights = rng.range(1..=count);
            let button = |_| (0..rng.below(2 * lights + 2)).map(|_| rng.below(lights)).collect();
            (Cells::list(vec![0; lights]), Wiring::Buttons((0..most).map(button).collect()))
        }
    };
    let target = cells.with_values(std::iter::repeat_with(|| rng.below(colours.into()) as u8));
    let goal = [Goal::Dark, Goal::Uniform, Goal::Target(target)][rng.below(3)].clone();
    let like = Level::new(cells, colours, wiring, goal).unwrap();
    like.generate(rng.pick(Family::ALL), rng.word()).unwrap_or(like)
}

fn assert_same(level: &Level, found: &LevelSolution, expected: &LevelSolution) {
    assert_eq!(
        (found.plan(), found.status(), found.nullity()),
        (expected.plan(), expected.status(), expected.nullity()),
        "{level:?}"
    );
    assert_eq!(found.is_least(), found.plan().is_some());
    match found.plan() {
        Some(plan) => assert_eq!(level.replay(plan).ok(), found.bound()),
        None => assert_eq!(level.check_certificate(found.certificate().unwrap()), Ok(())),
    }
}

/// Whether these methods are bound to prove a small level, with nothing beside them but the algebra.
fn applies(methods: Methods, level: &Level) -> bool {
    match methods {
        ["hadamard"] | ["information-sets"] => level.colours() == 2,
        ["fourier"] => level.colours() > 2,
        ["meet"] => crate::problem::tariff::Tariff::of(level).unwrap().is_none(),
        _ => true,
    }
}

/// Each of the `paths` alone, at every vector level. The tree is left out unless it runs.
fn each_alone(level: &Level, paths: &[Methods]) -> Vec<LevelSolution> {
    let mut solutions = Vec::new();
    for (vectors, threads) in vector_levels().into_iter().zip([2, 1, 3, 1]) {
        let options = Options::new().threads(threads).effort(Duration::ZERO);
        for &methods in paths.iter().filter(|methods| applies(methods, level)) {
            let trial = Trial {
                vectors,
                thresholds: LOWERED,
                options: options.clone(),
                ..Trial::of(methods)
            };
            let (solution, ran) = trial.run(|context| level.search(Ask::Cheapest, context));
            if methods != ["tree"] || ran.contains(&"tree") {
                let solution =
                    solution.unwrap_or_else(|error| panic!("{methods:?} {level:?}: {error}"));
                assert_eq!(solution.is_least(), solution.plan().is_some(), "{methods:?} {level:?}");
                solutions.push(solution);
            }
        }
        solutions.push(
            Trial { vectors, options, ..Trial::of_all() }
                .run(|context| level.search(Ask::Cheapest, context))
                .0
                .unwrap(),
        );
    }
    solutions
}

fn check_every_path(level: &Level, expected: &LevelSolution, paths: &[Methods]) {
    assert_same(level, expected, expected);
    assert_same(level, &level.solve().unwrap(), expected);
    each_alone(level, paths).iter().for_each(|found| assert_same(level, found, expected));
    let listings = vector_levels()
        .into_iter()
        .filter_map(|vectors| Listing::new(level, Ring::new(level.colours(), vectors)));
    for listing in listings {
        assert_eq!(listing.solve(level).as_ref().map(|found| &found.plan[..]), expected.plan());
    }
}

fn by(trial: Trial, level: &Level) -> LevelSolution {
    trial.run(|context| level.search(Ask::Cheapest, context)).0.unwrap()
}

fn walked(level: &Level) -> LevelSolution {
    by(Trial::of(&["walk"]), level)
}

fn colours() -> impl Strategy<Value = u8> {
    prop_oneof![3 => 2..=9u8, 1 => select(&[12, 16, 18, 30][..])]
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn small_levels_match_every_plan(colours in colours(), seed: u64) {
        let level = any_level(colours, 30_000u32.ilog(colours.into()) as usize, &mut Rng::new(seed));
        let expected = crate::exhaustive::level::solve(&level, &Run::new(&Options::new())).unwrap().unwrap();
        check_every_path(&level, &expected, &[BY_SOLUTIONS, BY_ANY].concat());
        let mut played = level.clone();
        let mut presses = 0;
        while let Some(button) = played.hint().filter(|_| Some(presses) < expected.answer()) {
            presses += 1;
            _ = played.press(button);
        }
        prop_assert_eq!(played.is_solved(), expected.answer() == Some(presses));
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn larger_levels_match_the_walk(colours in prop_oneof![colours(), 2..=64u8], most in 4..40usize, seed: u64) {
        let level = any_level(colours, most, &mut Rng::new(seed));
        let survey = level.survey(&Options::new().memory(0)).unwrap();
        let solutions: f64 = survey.solutions.iter().map(|&(prime, power)| f64::from(prime).powi(power as i32)).product();
        prop_assume!(solutions < 1e6);
        let expected = walked(&level);
        check_every_path(&level, &expected, BY_SOLUTIONS);
        let options = Options::new().time_limit(Duration::ZERO);
        let stopped = by(Trial { options, ..Trial::of(&["hadamard", "fourier"]) }, &level);
        prop_assert!((stopped.bound()..=stopped.answer()).contains(&expected.answer()));
        prop_assert_eq!(stopped.plan().map(|plan| level.replay(plan).unwrap()), stopped.answer());
    }

    #[test]
    fn a_board_is_the_same_as_a_level(board in any_board((1..9usize, 1..9usize))) {
        let level = Level::try_from(&board).unwrap();
        prop_assert_eq!(level.to_board().map(|again| again.changes().into_owned()), Some(board.changes().into_owned()));
        check_every_path(&level, &level.solve().unwrap(), &[]);
        prop_assert_eq!(level.solve().unwrap().answer(), crate::solve(&board).answer());
    }

    #[test]
    fn a_survey_matches_solving_every_board(colours in 2..=6u8, seed: u64) {
        let like = any_level(colours, 700u32.ilog(colours.into()) as usize, &mut Rng::new(seed));
        let count = like.lights.len() as u32;
        let base = usize::from(colours);
        let mut depths = Vec::new();
        for number in 0..base.pow(count) {
            let lights = (0..count).map(|at| (number / base.pow(at) % base) as u8).collect();
            if let Some(answer) = Level::under(like.rules.clone(), lights).solve().unwrap().answer() {
                depths.resize(depths.len().max(answer as usize + 1), 0);
                depths[answer as usize] += 1;
            }
        }
        let survey = like.survey(&Options::new()).unwrap();
        let number = |powers: &[(u8, u64)]| powers.iter().map(|&(prime, power)| u64::from(prime).pow(power as u32)).product::<u64>();
        let endings = if count == 0 { 1 } else { like.endings().count() as u64 };
        prop_assert_eq!(number(&survey.solvable), depths.iter().sum::<u64>());
        prop_assert_eq!(number(&survey.solvable) * number(&survey.solutions), endings * u64::from(colours).pow(like.buttons() as u32));
        prop_assert_eq!(survey.hardest.unwrap().solve().unwrap().answer(), Some(depths.len() as u64 - 1));
        prop_assert_eq!(survey.depths.unwrap(), depths);
        let solved = like.solved_by(&[], 0);
        prop_assert!(survey.quiet_patterns.unwrap().iter().all(|pattern| solved.solved_by(pattern, 0) == solved));
    }
}

#[test]
fn a_solver_that_is_used_again_gives_the_same_results() {
    let rng = &mut Rng::new(1);
    let mut solver = crate::Solver::new();
    for _ in 0..200 {
        let like = any_level(rng.range(2..=4) as u8, 9, rng);
        for goal in [Goal::Dark, Goal::Uniform, like.goal().clone()] {
            let lights = like.generate(Family::Random, rng.word()).unwrap().cells();
            let level = Level::new(lights, like.colours(), like.wiring().clone(), goal).unwrap();
            assert_same(
                &level,
                &solver.solve_level(&level, &Options::new()).unwrap(),
                &level.solve().unwrap(),
            );
        }
    }
}

#[test]
fn singular_boards_match_the_walk() {
    for like in [
        grid(17, 17, 3),
        grid(9, 9, 4),
        grid(11, 11, 6),
        grid(9, 9, 8),
        hexagon(4, 6),
        hexagon(4, 12),
        grid(14, 14, 5),
    ] {
        let level = like.generate(Family::Solvable, 1).unwrap();
        check_every_path(&level, &walked(&level), BY_SOLUTIONS);
    }
}

#[test]
fn a_hexagon_press_reaches_the_six_around_it() {
    let mut level = hexagon(3, 6);
    [9, 0, 18].into_iter().for_each(|button| level.press(button).unwrap());
    assert_eq!(level.cells().to_string(), "1 1 0\n1 2 1 0\n0 1 1 1 0\n0 1 2 1\n0 1 1\n");
    assert_eq!(hexagon(4, 6).survey(&Options::new()).unwrap().solutions, [(2, 4), (3, 5)]);
}

#[test]
fn a_large_tree_is_proven_and_no_quiet_pattern_improves_it() {
    for (colours, seed) in [(2, 1), (3, 2), (4, 3), (6, 4), (8, 5)] {
        let buttons = Wiring::Buttons(tree(2000, &mut Rng::new(seed)));
        let like = Level::new(Cells::list(vec![0; 2000]), colours, buttons, Goal::Dark).unwrap();
        let level = like.generate(Family::Solvable, seed).unwrap();
        let solution = level.solve().unwrap();
        assert_eq!(
            (solution.status(), level.replay(solution.plan().unwrap()).ok()),
            (Status::Proven, solution.answer())
        );
        for mut other in level.survey(&Options::new()).unwrap().quiet_patterns.unwrap() {
            level.ring().add_scaled(&mut other, solution.plan().unwrap(), 1);
            assert!(
                (level.replay(&other).ok(), Some(&other[..]))
                    > (solution.answer(), solution.plan())
            );
        }
    }
}

#[test]
fn a_board_given_as_buttons_keeps_its_reach() {
    let board = lit(&blank(61, 61), Family::Solvable, 1);
    let level = Level::try_from(&board).unwrap();
    let buttons =
        (0..level.buttons()).map(|button| level.moves(button).map(|moved| moved.0).collect());
    let wired = Level::new(
        Cells::list(level.lights.clone()),
        2,
        Wiring::Buttons(buttons.collect()),
        Goal::Dark,
    )
    .unwrap();
    assert_same(&wired, &wired.solve().unwrap(), &level.solve().unwrap());
}

#[test]
fn out_of_reach_gives_a_legal_plan_and_a_true_bound() {
    let lines = Wiring::Grid { wrap: false, press: Press::LINES };
    let like = Level::new(Cells::from_rows([[0; 16]; 16]), 5, lines, Goal::Dark).unwrap();
    let mut rng = Rng::new(1);
    let plan: Vec<u8> = (0..256).map(|_| rng.below(3) as u8).collect();
    let level = like.solved_by(&plan, 0);
    let solution = level.solve_with(&Options::new().effort(Duration::from_millis(30))).unwrap();
    assert_eq!(
        (solution.status(), level.replay(solution.plan().unwrap()).ok()),
        (Status::Unproven, solution.answer())
    );
    assert!((Some(1)..=level.replay(&plan).ok()).contains(&solution.bound()));
}

#[test]
fn a_pack_rises_evenly_and_repeats_nothing() {
    for (like, turns) in [(grid(5, 5, 2), 8), (grid(4, 5, 3), 4), (hexagon(3, 6), 12)] {
        let symmetries = crate::generate::symmetry::Symmetries::of(&like);
        assert_eq!(symmetries.listed.len(), turns);
        let pack = like
            .fill_pack(&PackOrder::new(3..=12, 50).seed(1), &Options::new(), |_| ())
            .unwrap()
            .levels;
        let answers: Vec<u64> =
            pack.iter().map(|level| level.solve().unwrap().answer().unwrap()).collect();
        assert_eq!(answers, (0..50).map(|at| 3 + at / 5).collect::<Vec<_>>());
        assert_eq!(
            pack.iter()
                .map(|level| symmetries.least_image(&level.lights))
                .collect::<HashSet<_>>()
                .len(),
            50
        );
    }
    let like = grid(4, 4, 2);
    let options = Options::new();
    let answers = |range, count| {
        like.fill_pack(&PackOrder::new(range, count), &options, |_| ()).map(|pack| {
            pack.levels
                .iter()
                .map(|level| level.solve().unwrap().answer().unwrap())
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(answers(1..=7, 3), Ok(vec![1, 4, 7]));
    assert_eq!(answers(1..=1, 4), Ok(vec![1, 1, 1]));
    assert_eq!(answers(1..=8, 2), Err(GenerateError::TooHard { wanted: 8, most: 7 }));
}

#[test]
fn the_exhaustive_method_refuses_what_it_could_not_finish() {
    let options = Options::new().method(Method::Exhaustive);
    assert!(matches!(grid(5, 5, 3).solve_with(&options), Err(crate::SolveError::TooLarge { .. })));
}

/// The counts by depth for 5×5 end in the 7,350 boards that need 15 presses.
#[test]
fn the_survey_of_five_by_five() {
    let depths = grid(5, 5, 2).survey(&Options::new()).unwrap().depths.unwrap();
    assert!(depths.len() == 16 && depths[6] == 176_176 && depths[15] == 7350, "{depths:?}");
}

mod choosing;
mod counting;
mod improving;
mod prices;
mod sparse;

#[cfg(feature = "serde")]
mod stored {
    use super::*;

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn a_level_loads_as_it_was_saved(colours in 2..=64u8, seed: u64) {
            let level = any_level(colours, 12, &mut Rng::new(seed)).with_name("<a>\n\"").with_meta(serde_json::json!({"by": [1, null]}));
            let saved = serde_json::to_string(&level).unwrap();
            let loaded: Level = serde_json::from_str(&saved).unwrap();
            // A matrix does not keep the order of a list.
            let moves = |level: &Level| level.rules.moves().clone();
            prop_assert!(loaded == level || (saved.contains("matrix") && moves(&loaded) == moves(&level)));
        }
    }

    #[test]
    fn lists_that_look_like_a_matrix_are_saved_as_one() {
        let wiring = Wiring::Buttons(vec![vec![0, 0, 1], vec![1, 1, 1]]);
        let level = Level::new(Cells::list([0, 1, 0]), 2, wiring, Goal::Dark).unwrap();
        let saved = serde_json::to_string(&level).unwrap();
        assert_eq!(saved, r#"{"lights":[0,1,0],"matrix":[[2,1,0],[0,3,0]]}"#);
        assert_eq!(
            serde_json::from_str::<Level>(&saved).unwrap().solve().unwrap().plan(),
            Some(&[0, 1][..])
        );
    }

    /// Written out, so that they stand for levels saved by earlier releases.
    #[test]
    fn saved_levels_keep_their_answers() {
        for (text, answer) in [
            (r#"{"lights":["010","111","010"]}"#, Some(1)),
            (r#"[[0,1,0],[1,1,1],[0,1,0]]"#, Some(1)),
            (r#"{"lights":["O X"],"target":["11"],"hex":false}"#, None),
            (
                r#"{"puzzle":"lights","name":"ring","lights":[[2,2,2],[2,null,2]],"colors":3,"wrap":true,"press":"square"}"#,
                Some(1),
            ),
            (
                r#"{"lights":["00","001","11"],"colours":3,"hex":true,"target":["11","111","11"]}"#,
                Some(1),
            ),
            (
                r#"{"lights":[3,1,2],"colours":4,"buttons":[[0,1],[0,1,2],[1,2]],"target":"uniform","meta":null}"#,
                Some(3),
            ),
            (r#"{"lights":[0,0,1],"matrix":[[0,0,1],[1,1,0]]}"#, Some(1)),
            (r#"{"lights":[0,0,1],"buttons":[[0,0,1],[1,1]]}"#, None),
            (r#"{"lights":[1,1],"colours":3,"matrix":[[-1,2]]}"#, Some(1)),
            (r#"{"lights":["11 _ 10"],"colours":12,"buttons":[[0,1,1]]}"#, Some(1)),
        ] {
            assert_eq!(
                serde_json::from_str::<Level>(text).unwrap().solve().unwrap().answer(),
                answer,
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_level_gets_its_field_and_cause() {
        for (text, expected) in [
            (r#"{"lights":["1"],"warp":true}"#, "`warp`: a level has no such field"),
            (r#"{"lights":["1"],"colours":3,"colors":3}"#, "`colors`: it is given twice"),
            (r#"{"lights":["1"],"colours":65}"#, "`colours`: 65 is outside"),
            (r#"{"lights":["1"],"wrap":"yes"}"#, "`wrap`: invalid type"),
            (r#"{"lights":["12"]}"#, "`lights`: row 1, column 2: found `2`"),
            (r##"{"lights":["#.","11"]}"##, "`lights`: row 1, column 2: the board is ambiguous"),
            (r#"{"lights":[[0,3]],"colours":3}"#, "`lights`: found 3 at row 1, column 2"),
            (r#"{"lights":[[0.5]]}"#, "`lights`: found 0.5"),
            (r#"{"lights":["1","11"]}"#, "`lights`: row 2 has 2 cells"),
            (r#"{"lights":["1",""]}"#, "`lights`: row 2 is empty"),
            (r#"{"lights":[1,0]}"#, "`lights`: a flat list needs `buttons`"),
            (r#"{"lights":[]}"#, "`lights`: there are no cells"),
            (r#"{"lights":[1,null],"buttons":[[1]]}"#, "`buttons`: button 0 names light 1"),
            (r#"{"lights":[1],"buttons":[[0]],"wrap":true}"#, "`buttons`: they cannot go"),
            (r#"{"lights":["1"],"hex":true,"press":"plus"}"#, "`hex`: it cannot go"),
            (r#"{"lights":["1_"],"target":["11"]}"#, "`target`: only one of"),
            (r#"{"lights":["1"],"puzzle":"crosses"}"#, "`puzzle`: found `crosses`"),
            (r#"{"lights":[1,0],"matrix":[[1,0],[1]]}"#, "`matrix`: row 2 has 1 numbers"),
            (r#"{"lights":[1],"matrix":[[1]],"buttons":[]}"#, "`matrix`: it cannot go"),
            (r#"{"lights":[0,0,1],"buttons":[[0,0,1],[1,1,0]]}"#, "`buttons`: these rows could be"),
            (
                r#"{"lights":[0,0,1],"colours":3,"buttons":[[0,0,2]]}"#,
                "`buttons`: these rows could be",
            ),
            (r#"{"lights":["oOo","OOO"]}"#, "`lights`: row 1, column 1: the board is ambiguous"),
            (r#"{"lights":[[[0]]]}"#, "`lights`: invalid type"),
            (r#"{"name":"x"}"#, "`lights`: it is missing"),
        ] {
            let error = serde_json::from_str::<Level>(text).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{text}: {error}");
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn meta_is_kept_byte_for_byte() {
    let text = r#"{"lights":["1"],"meta":{"z": 123456789012345678901234567890, "a":1.50}}"#;
    let level: Level = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&level).unwrap(), text);
    assert_eq!(level.meta().unwrap()["a"], 1.5);

    // There the reader has no text to give.
    #[derive(serde::Deserialize)]
    #[serde(untagged)]
    enum Saved {
        Level(Level),
    }
    let Saved::Level(buffered) = serde_json::from_str(text).unwrap();
    assert_eq!(buffered.meta(), level.meta());
}
