//! Counts of plans and of boards against listing them, and the packs that rest on those.

use super::*;
use crate::{PackOrder, count_shortest, solve};

/// Goes through every way to end and every sum of quiet patterns. Their orders must be the colours.
fn listed(level: &Level) -> u64 {
    let patterns = level.survey(&Options::new().memory(0)).unwrap().quiet_patterns.unwrap();
    let algebra = crate::algebra::level::Algebra::new(level, &Run::new(&Options::new())).unwrap();
    let mut plans: HashSet<Vec<u8>> =
        level.changes(level.ring()).filter_map(|changes| algebra.solve(changes)).collect();
    for pattern in &patterns {
        for mut plan in plans.clone() {
            for _ in 1..level.colours() {
                level.ring().add_scaled(&mut plan, pattern, 1);
                plans.insert(plan.clone());
            }
        }
    }
    let fewest = plans.iter().map(|plan| solution::presses(plan)).min();
    plans.iter().filter(|plan| Some(solution::presses(plan)) == fewest).count() as u64
}

fn counted(level: &Level) -> Option<u64> {
    level.count_shortest(&level.solve().unwrap(), &Options::new())
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_count_of_shortest_plans_matches_listing_them(colours in 2..=6u8, seed: u64) {
        let level = any_level(colours, 5000u32.ilog(colours.into()) as usize, &mut Rng::new(seed));
        prop_assert_eq!(counted(&level), Some(listed(&level)));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn each_method_counts_alone(colours in 2..=6u8, seed: u64) {
        let level = any_level(colours, 5000u32.ilog(colours.into()) as usize, &mut Rng::new(seed));
        let Some(best) = level.solve().unwrap().into_plan() else { return Ok(()) };
        let counting: [Methods; 5] = [&["walk"], &["hadamard"], &["fourier"], &["trellis"], &["parts", "hubs", "walk"]];
        for methods in counting.into_iter().filter(|methods| applies(methods, &level)) {
            let trial = Trial { thresholds: LOWERED, ..Trial::of(methods) };
            prop_assert_eq!(trial.run(|context| level.count(&best, context)).0, Some(listed(&level)), "{:?}", methods);
        }
    }
}

#[test]
fn the_transforms_count_as_listing_does() {
    for (colours, lights, spare) in [(2, 14, 16), (3, 9, 10), (6, 5, 6)] {
        let rng = &mut Rng::new(colours.into());
        let like = choosing::wired(lights, lights + spare, colours, rng);
        let level = like.generate(Family::Solvable, 1).unwrap();
        assert_eq!(counted(&level), Some(listed(&level)));
    }
    let board = lit(&blank(19, 19), Family::AllLit, 0);
    let expected = listed(&Level::try_from(&board).unwrap());
    assert!(expected > 1);
    assert_eq!(count_shortest(&board, &solve(&board), &Options::new()), Some(expected));
}

#[test]
fn a_pack_makes_up_for_an_answer_that_runs_out() {
    let fill =
        |like: &Level, order: PackOrder| like.fill_pack(&order, &Options::new(), |_| ()).unwrap();
    let pack = fill(&grid(4, 4, 2), PackOrder::new(1..=3, 30).unique(true));
    assert_eq!((pack.levels.len(), pack.ran_out[&1]), (30, 3));
    assert!(pack.levels.iter().all(|level| listed(level) == 1));
    assert!(pack.levels.is_sorted_by_key(|level| level.solve().unwrap().answer()));
    assert_eq!(fill(&grid(3, 3, 2), PackOrder::new(0..=1, 9)).levels.len(), 4);

    let torus = |cells| {
        Level::new(cells, 2, Wiring::Grid { wrap: true, press: Press::PLUS }, Goal::Dark).unwrap()
    };
    assert_eq!(
        fill(&torus(Cells::from_rows([[0; 4]; 4])), PackOrder::new(1..=1, 9)).levels.len(),
        1
    );
    // With a hole in the corner, the cells differ by their distances from it: 01, 02, 11, 12 and 22.
    let holed = (0..4).map(|row| (0..4).map(move |col| (row + col > 0).then_some(0)));
    assert_eq!(fill(&torus(Cells::from_rows(holed)), PackOrder::new(1..=1, 9)).levels.len(), 5);
}

#[test]
fn a_stopped_pack_is_spread_over_its_range() {
    let stop = Arc::new(std::sync::atomic::AtomicBool::new(false));
    let options = Options::new().cancel_flag(stop.clone());
    let stop_at_sixteen = |made| stop.store(made == 16, std::sync::atomic::Ordering::Relaxed);
    let pack =
        grid(5, 5, 3).fill_pack(&PackOrder::new(3..=10, 100), &options, stop_at_sixteen).unwrap();
    let answers: HashSet<_> =
        pack.levels.iter().map(|level| level.solve().unwrap().answer()).collect();
    assert_eq!((pack.was_stopped, pack.levels.len(), answers.len()), (true, 16, 8));
}

#[test]
fn depths_past_64_bits_are_exact() {
    let depths = |like: Level| like.survey(&Options::new()).unwrap().depths.unwrap();
    assert_eq!(depths(grid(10, 10, 2))[50].to_string(), "100891344545564193334812497256");
    let all: u128 =
        depths(grid(6, 6, 6)).iter().map(|count| count.to_string().parse::<u128>().unwrap()).sum();
    assert_eq!(all, 6u128.pow(36));
    let survey = blank(9999, 9999).survey(&Options::new()).unwrap();
    assert_eq!((survey.solutions, survey.solvable), (vec![(2, 64)], vec![(2, 9999 * 9999 - 64)]));
}
