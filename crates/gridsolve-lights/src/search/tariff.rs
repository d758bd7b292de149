//! Costs and limits as one weight, which a search can minimise.
//!
//! A button that goes over its limit weighs a *penalty*, which is more than the dearest legal plan
//! costs. So the lightest solution is legal if any is, and a search may pass through illegal ones.

use grid_core::SolveError;

use crate::Level;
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
}

/// By button, also where the level has neither costs nor limits.
pub(crate) fn prices(level: &Level) -> Vec<Price> {
    let price = |button| Price { cost: level.cost(button), limit: level.most_presses(button) };
    (0..level.buttons()).map(price).collect()
}

/// Without a tariff, a plan weighs its presses.
#[inline]
pub(crate) fn weigh(tariff: Option<&Tariff>, plan: &[u8]) -> u64 {
    let Some(tariff) = tariff else { return presses(plan) };
    let weight = |(&price, &times): (&Price, &u8)| tariff.weight(price, times.into());
    tariff.prices.iter().zip(plan).map(weight).sum()
}

/// Whether a plan of this weight keeps the limits.
pub(crate) fn is_legal(tariff: Option<&Tariff>, weight: u64) -> bool {
    tariff.is_none_or(|tariff| weight < tariff.penalty)
}

impl Tariff {
    /// `None` for a level without costs and limits.
    pub(crate) fn of(level: &Level) -> Result<Option<Self>, SolveError> {
        if !level.is_priced() {
            return Ok(None);
        }
        let prices = prices(level);
        let dearest: u64 =
            prices.iter().map(|price| u64::from(price.cost) * u64::from(price.limit)).sum();
        let limited = prices.iter().filter(|price| price.limit < level.colours() - 1).count();
        let penalty = dearest + 1;
        match penalty.checked_mul(limited as u64 + 2) {
            Some(_) => Ok(Some(Self { prices, penalty })),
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
        Self { prices, penalty: self.penalty }
    }
}
