//! The methods that prove nothing, and how long a search without a proof goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::choosing::{scrambled, wired};
use super::*;

fn listed(lights: usize, colours: u8, buttons: impl Iterator<Item = Vec<usize>>) -> Level {
    let wiring = Wiring::Buttons(buttons.collect());
    Level::new(Cells::list(vec![0; lights]), colours, wiring, Goal::Dark).unwrap()
}

/// Twice as many buttons as lights. Each moves three, and each light has six.
fn sparse(lights: usize, colours: u8, rng: &mut Rng) -> Level {
    let mut ends: Vec<usize> = (0..6 * lights).map(|end| end % lights).collect();
    rng.shuffle(&mut ends);
    listed(lights, colours, ends.chunks(3).map(Vec::from))
}

/// A button on each edge of a torus.
fn dominoes(side: usize, colours: u8) -> Level {
    let at = move |row: usize, col: usize| row % side * side + col % side;
    let edges = |cell| {
        [(0, 1), (1, 0)].map(|(down, right)| vec![cell, at(cell / side + down, cell + right)])
    };
    listed(side * side, colours, (0..side * side).flat_map(edges))
}

/// Stops at a plan that is short enough.
pub(super) fn until(enough: usize) -> Options {
    let is_done = Arc::new(AtomicBool::new(false));
    Options::new().cancel_flag(is_done.clone()).on_progress(move |progress| {
        is_done.fetch_or(progress.best <= enough as u64, Relaxed);
    })
}

/// By these methods alone, under an effort that is counted in work and not by the clock.
fn improved(methods: Methods, level: &Level) -> LevelSolution {
    improved_to(0, methods, level)
}

fn improved_to(enough: usize, methods: Methods, level: &Level) -> LevelSolution {
    let trial = Trial { options: until(enough).effort(Duration::ZERO), ..Trial::of(methods) };
    let (solution, ran) = trial.run(|context| level.search(Ask::Cheapest, context));
    let solution = solution.unwrap();
    assert!(methods.iter().all(|method| ran.contains(method)), "{ran:?}");
    assert_eq!(level.replay(solution.plan().unwrap()).ok(), solution.answer());
    solution
}

#[test]
fn each_undoes_a_scramble_that_the_first_plan_does_not() {
    let rng = &mut Rng::new(1);
    for colours in [2, 3, 6] {
        let cases: [(Methods, Level, usize); 3] = [
            (&["belief"], sparse(300, colours, rng), 20),
            (&["isd"], wired(60, 120, colours, rng), 6),
            (&["subspace"], wired(60, 66, colours, rng), 12),
        ];
        for (methods, like, presses) in cases {
            let mut scrambles = std::iter::repeat_with(|| scrambled(&like, presses, rng));
            let is_hard = |level: &Level| improved(&[], level).answer() > Some(presses as u64);
            let level = scrambles.by_ref().take(20).find(is_hard).unwrap();
            assert!(
                improved_to(presses, methods, &level).answer() <= Some(presses as u64),
                "{methods:?} in {colours}"
            );
        }
    }
}

#[test]
fn greedy_takes_whole_lines_back() {
    let lines =
        blank(201, 201).with_rules(crate::Rules::default().with_press(Press::LINES)).unwrap();
    let level = Level::try_from(&lit(&lines, Family::AllLit, 0)).unwrap();
    assert!(improved(&[], &level).answer() > Some(201));
    assert_eq!(improved(&["greedy"], &level).answer(), Some(201));
}

#[test]
fn a_wiring_too_wide_to_eliminate_is_proven_by_its_bound() {
    let rng = &mut Rng::new(1);
    let level = scrambled(&sparse(20_000, 2, rng), 30, rng);
    let solution = level.solve().unwrap();
    assert_eq!(
        (solution.answer(), solution.is_least(), solution.nullity()),
        (Some(30), true, None)
    );
    assert_eq!(level.replay(solution.plan().unwrap()), Ok(30));
}

#[test]
fn belief_comes_near_the_minimum_where_it_does_not_converge() {
    let rng = &mut Rng::new(1);
    let level = scrambled(&dominoes(16, 2), 100, rng);
    let fewest = level.solve().unwrap().bound().unwrap();
    assert!(improved(&["belief"], &level).answer() <= Some(fewest + fewest / 10));
}

#[test]
fn belief_finds_a_plan_within_tight_limits() {
    let like = dominoes(12, 4).with_limits([Some(1); 288]).unwrap();
    for seed in 0..3 {
        improved(&["belief"], &like.generate(Family::Solvable, seed).unwrap());
    }
}

proptest! {
    #![proptest_config(config(100))]

    /// Copies of the lights make the states wide, so the bound is tried alone, and may show a plan to be
    /// the only one.
    #[test]
    fn the_bound_alone_settles_only_true_ties(colours in 2..=4u8, seed: u64) {
        let rng = &mut Rng::new(seed);
        let base = any_level(colours, 8, rng);
        let copies = |button| base.moves(button).flat_map(|(light, steps)| (0..300 * usize::from(steps)).map(move |copy| 300 * light + copy % 300)).collect();
        let like = listed(300 * base.lights.len().max(1), colours, (0..base.buttons()).map(copies));
        prop_assume!(like.buttons() > 0);
        let level = scrambled(&like, 3, rng);
        let expected = walked(&level);
        let found = by(Trial::of(&["trellis"]), &level);
        prop_assert!((found.bound()..=found.answer()).contains(&expected.answer()));
        prop_assume!(found.is_least());
        assert_same(&level, &found, &expected);
        let count = |methods| Trial::of(methods).run(|context| level.count(expected.plan().unwrap(), context)).0;
        prop_assert!([None, count(&["walk"])].contains(&count(&["trellis"])));
    }
}

#[test]
fn an_unproven_search_uses_its_effort() {
    let rng = &mut Rng::new(1);
    let effort = Duration::from_millis(300);
    for like in
        [sparse(600, 2, rng), sparse(300, 5, rng), wired(100, 300, 3, rng), grid(159, 159, 2)]
    {
        let level = like.generate(Family::Solvable, 1).unwrap();
        let start = std::time::Instant::now();
        let solution = level.solve_with(&Options::new().effort(effort)).unwrap();
        assert!(solution.status() == Status::Unproven && start.elapsed() >= effort);
    }
}
