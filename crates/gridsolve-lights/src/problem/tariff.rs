//! Costs and limits as one weight, which a search can minimise.
//!
//! A button that goes over its limit weighs a *penalty*, which is more than the dearest legal plan
//! costs. So the lightest solution is legal if any is, and a search may pass through illegal ones.

use grid_core::SolveError;

use crate::Level;
use crate::algebra::modular::gcd;
use crate::level::solution::presses;

/// What a button costs, and how often it may be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Price {
    pub(crate) cost: u32,
    /// Less than the number of colours.
    pub(crate) limit: u8,
}

#[derive(Debug)]
pub(crate) struct Tariff {
    pub(crate) prices: Vec<Price>,
    pub(crate) penalty: u64,
    /// Of one press.
    pub(crate) least_cost: u64,
}

/// What all the costs of a level are multiples of. A search counts in this unit.
pub(crate) fn unit(level: &Level) -> u32 {
    let Some(costs) = level.costs() else { return 1 };
    let unlocked = costs.iter().enumerate().filter(|&(button, _)| !level.is_locked(button));
    unlocked.fold(0, |unit, (_, &cost)| if unit == 1 { 1 } else { gcd(unit, cost) }).max(1)
}

/// What one press of a button costs.
#[inline(always)]
pub(crate) fn cost_of(tariff: Option<&Tariff>, button: usize) -> u32 {
    tariff.map_or(1, |tariff| tariff.prices[button].cost)
}

/// What so many presses of a button weigh.
pub(crate) fn press_weight(tariff: Option<&Tariff>, button: usize, times: u8) -> u64 {
    tariff.map_or(times.into(), |tariff| tariff.weight(tariff.prices[button], times.into()))
}

/// Without a tariff, a plan weighs its presses.
#[inline]
pub(crate) fn weigh(tariff: Option<&Tariff>, plan: &[u8]) -> u64 {
    let Some(tariff) = tariff else { return presses(plan) };
    let weight = |(&price, &times): (&Price, &u8)| tariff.weight(price, times.into());
    tariff.prices.iter().zip(plan).map(weight).sum()
}

/// The most that a plan within the limits weighs.
pub(crate) fn most_legal(tariff: Option<&Tariff>) -> u64 {
    tariff.map_or(u64::MAX - 1, |tariff| tariff.penalty - 1)
}

impl Tariff {
    /// `None` where all the buttons that can be pressed cost the same, and no limit binds.
    pub(crate) fn of(level: &Level) -> Result<Option<Self>, SolveError> {
        if !level.is_priced() {
            return Ok(None);
        }
        let unit = unit(level);
        let price = |button| Price {
            cost: (level.cost(button) / unit).max(1),
            limit: level.most_presses(button),
        };
        let prices: Vec<Price> = (0..level.buttons()).map(price).collect();
        let unlocked = || prices.iter().filter(|price| price.limit > 0);
        let limited = unlocked().filter(|price| price.limit < level.colours() - 1).count();
        if limited == 0 && unlocked().all(|price| price.cost == 1) {
            return Ok(None);
        }
        let dearest: u64 =
            unlocked().map(|price| u64::from(price.cost) * u64::from(price.limit)).sum();
        let least_cost = unlocked().map(|price| price.cost).min().unwrap_or(1).into();
        let penalty = dearest + 1;
        match penalty.checked_mul(limited as u64 + 2) {
            Some(_) => Ok(Some(Self { prices, penalty, least_cost })),
            None => Err(SolveError::PastLimit {
                limit: "2^64 for its dearest plan's cost times its limited buttons",
            }),
        }
    }

    #[inline(always)]
    pub(crate) fn weight(&self, price: Price, times: u32) -> u64 {
        if times <= price.limit.into() {
            u64::from(times) * u64::from(price.cost)
        } else {
            self.penalty
        }
    }

    /// For a plan that has a number for each of these buttons.
    pub(crate) fn only(&self, buttons: &[u32]) -> Self {
        let prices = buttons.iter().map(|&button| self.prices[button as usize]).collect();
        Self { prices, ..*self }
    }
}
