//! The trellis against trying every plan, with costs, limits and a beam of one state.

use fearless_simd::Level as Vectors;
use grid_core::{Options, Rng, Run};
use proptest::prelude::*;
use proptest::sample::select;

use super::dual::{Dual, UNIT};
use super::*;
use crate::algebra::modular::{Entry, Sparse};
use crate::bound::Bound;
use crate::testing::config;

struct Case {
    ring: Ring,
    moves: Sparse,
    prices: Vec<Price>,
    changes: Vec<u8>,
}

impl Case {
    /// Each light has so many `copies`, which widen the keys and change no plan.
    fn draw(colours: u8, copies: usize, rng: &mut Rng) -> Self {
        let buttons = rng.range(1..=20_000u32.ilog(colours.into()) as usize);
        let lights = rng.range(1..=buttons);
        let dearest = rng.pick(&[1, 1, 3, 1_000_000]);
        let has_limits = rng.chance(1, 3);
        let mut case = Self {
            ring: Ring::new(colours, Vectors::new()),
            moves: Sparse::default(),
            prices: Vec::new(),
            changes: vec![0; lights * copies],
        };
        for _ in 0..buttons {
            let mut steps = vec![0; lights];
            for _ in 0..rng.below(4) {
                steps[rng.below(lights)] = rng.below(colours.into()) as u8;
            }
            case.moves.push_dense(&steps.repeat(copies));
            let limit = if has_limits { rng.below(colours.into()) as u8 } else { colours - 1 };
            case.prices.push(Price { cost: rng.range(1..=dearest) as u32, limit });
        }
        let scramble: Vec<u8> = (0..buttons).map(|_| rng.below(colours.into()) as u8).collect();
        case.changes = case.moved_by(&scramble);
        case
    }

    fn moved_by(&self, plan: &[u8]) -> Vec<u8> {
        let mut moved = vec![0; self.changes.len()];
        for (row, &presses) in self.moves.rows().zip(plan) {
            for entry in row {
                moved[entry.at()] =
                    self.ring.add(moved[entry.at()], self.ring.times(entry.value, presses));
            }
        }
        moved
    }

    fn cost(&self, plan: &[u8]) -> u64 {
        plan.iter()
            .zip(&self.prices)
            .map(|(&presses, price)| u64::from(presses) * u64::from(price.cost))
            .sum()
    }

    /// Every solution within the limits, with its cost, in order.
    fn solutions(&self) -> Vec<(u64, Vec<u8>)> {
        let longer = |plans: Vec<Vec<u8>>, price: &Price| {
            let each = |plan: &Vec<u8>| {
                (0..=price.limit).map(|last| [&plan[..], &[last]].concat()).collect::<Vec<_>>()
            };
            plans.iter().flat_map(each).collect()
        };
        let plans = self.prices.iter().fold(vec![Vec::new()], longer);
        let solving = plans.into_iter().filter(|plan| self.moved_by(plan) == self.changes);
        let mut solutions: Vec<_> = solving.map(|plan| (self.cost(&plan), plan)).collect();
        solutions.sort();
        solutions
    }

    fn frontiers(&self) -> Vec<Arc<Frontier>> {
        let all: Vec<u32> = (0..self.moves.len() as u32).collect();
        Frontier::all(&self.moves, self.changes.len(), &all, &Run::new(&Options::new())).unwrap()
    }
}

fn check(case: &Case, beam: usize) {
    let solutions = case.solutions();
    let cheapest = solutions.first().map_or(u64::MAX, |first| first.0);
    let frontiers = case.frontiers();
    let mut trellis =
        Trellis::new(case.ring, &frontiers, case.prices[..].into(), &case.changes, 1 << 28)
            .unwrap();
    trellis.components.iter_mut().for_each(|component| component.beam = beam);
    while trellis.open().next().is_some() && trellis.bound() != Bound::ALL_MET {
        trellis.round(u64::MAX, &|| Ok(())).unwrap();
        let found = trellis.plan().map(|plan| (case.cost(&plan), plan));
        assert!(found.iter().all(|found| solutions.contains(found)));
        assert!(trellis.bound().fewest(found.map_or(u64::MAX, |found| found.0)) <= cheapest);
    }
    assert_eq!(trellis.plan().as_ref(), solutions.first().map(|first| &first.1));
    let equals = solutions.iter().filter(|solution| solution.0 == cheapest).count() as u64;
    assert!(equals == 0 || trellis.count() == Some(equals));
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_round_is_sound_and_the_last_is_exact(colours in select(&[2u8, 2, 2, 3, 4, 5, 6, 9, 64][..]), seed: u64) {
        check(&Case::draw(colours, 1, &mut Rng::new(seed)), 1);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn wide_keys_are_as_exact(colours in select(&[3u8, 5, 17][..]), copies in select(&[9usize, 20, 50, 200][..]), seed: u64) {
        check(&Case::draw(colours, copies, &mut Rng::new(seed)), 2);
    }

    #[test]
    fn any_shares_give_a_true_bound(colours in 2..=5u8, seed: u64) {
        let rng = &mut Rng::new(seed);
        let case = Case::draw(colours, 1, rng);
        let Some(&(cheapest, _)) = case.solutions().first() else { return Ok(()) };
        let mut bound = 0;
        for frontier in &case.frontiers() {
            let odd = [0.0, 0.3, 0.5, -0.7, 1e30, -1e30, f32::NAN, f32::INFINITY];
            let shares: Vec<f32> = (0..frontier.links.len() * usize::from(colours)).map(|at| if at % usize::from(colours) == 0 { 0.0 } else { rng.pick(&odd) }).collect();
            let changes: Vec<u8> = frontier.lights.iter().map(|&light| case.changes[light as usize]).collect();
            let graph = Graph { ring: case.ring, frontier: frontier.clone(), prices: case.prices[..].into() };
            bound += Dual::new(&graph, &changes, &shares).unwrap().bound;
        }
        prop_assert!(bound <= cheapest as i64 * UNIT);
    }
}

/// A lit row with a button for each light and for each two neighbours. With 2n + 1 lights, one of the
/// n + 1 at even places is pressed alone, and the least plan takes the last.
#[test]
fn a_long_history_keeps_every_tie() {
    const LIGHTS: usize = 20_001;
    let mut moves = Sparse::default();
    (0..LIGHTS).for_each(|light| moves.push([Entry::new(light, 1)]));
    (1..LIGHTS).for_each(|light| moves.push([Entry::new(light - 1, 1), Entry::new(light, 1)]));
    let prices = vec![Price { cost: 1, limit: 1 }; moves.len()];
    let case = Case { ring: Ring::new(2, Vectors::new()), moves, prices, changes: vec![1; LIGHTS] };
    let frontiers = case.frontiers();
    let mut trellis =
        Trellis::new(case.ring, &frontiers, case.prices[..].into(), &case.changes, 1 << 28)
            .unwrap();
    trellis.round(u64::MAX, &|| Ok(())).unwrap();
    let plan = trellis.plan().unwrap();
    assert_eq!((case.cost(&plan), trellis.count()), (10_001, Some(10_001)));
    assert_eq!(plan.iter().position(|&presses| presses > 0), Some(LIGHTS - 1));
}
