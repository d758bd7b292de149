//! A level with costs or limits, made as plain as it can be.
//!
//! Locked buttons are taken out, the costs are divided by what they have in common, and a limit that
//! allows every colour is dropped. A grid with a few locked cells then has no prices left, and every
//! method applies to it.

use std::sync::Arc;

use crate::algebra::modular::gcd;
use crate::bound::Bound;
use crate::level::prices::Prices;
use crate::level::rules::LevelRules;
use crate::level::solution::Found;
use crate::{Level, LevelSolution};

pub(crate) struct Reduction {
    rules: Arc<LevelRules>,
    /// The buttons that are not locked.
    kept: Vec<u32>,
    /// What a cost of 1 stands for.
    unit: u32,
}

impl Reduction {
    pub(crate) fn new(level: &Level) -> Self {
        let kept: Vec<u32> = (0..level.buttons() as u32)
            .filter(|&button| !level.is_locked(button as usize))
            .collect();
        let buttons = || kept.iter().map(|&button| button as usize);
        let unit = buttons().map(|button| level.cost(button)).fold(0, gcd).max(1);
        let has_costs = buttons().any(|button| level.cost(button) != unit);
        let has_limits = buttons().any(|button| level.most_presses(button) < level.colours() - 1);
        let prices = Prices {
            costs: has_costs.then(|| buttons().map(|button| level.cost(button) / unit).collect()),
            limits: has_limits.then(|| buttons().map(|button| level.limit(button)).collect()),
        };
        let rules = if kept.len() == level.buttons() {
            level.rules.with_prices(prices)
        } else {
            level.rules.with_only(&kept, prices)
        };
        Self { rules, kept, unit }
    }

    /// `level` may have other lights and another goal than the one that this was made from.
    pub(crate) fn level(&self, level: &Level) -> Level {
        Level::under(self.rules.with_goal(level.goal()), level.lights.clone())
    }

    pub(crate) fn plan(&self, plan: &[u8]) -> Vec<u8> {
        self.kept.iter().map(|&button| plan[button as usize]).collect()
    }

    /// A solution of the reduced level, as one of `level`. A certificate holds as it is.
    pub(crate) fn restore(&self, level: &Level, solution: LevelSolution) -> LevelSolution {
        let restored = |found: Found| {
            let mut plan = vec![0; level.buttons()];
            self.kept
                .iter()
                .zip(found.plan)
                .for_each(|(&button, times)| plan[button as usize] = times);
            let unit = u64::from(self.unit);
            Found {
                plan,
                cost: found.cost * unit,
                bound: Bound(found.bound.0.saturating_mul(unit)),
            }
        };
        level.solution(solution.nullity, solution.outcome.map(restored))
    }
}
