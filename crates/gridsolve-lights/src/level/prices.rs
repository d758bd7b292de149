//! What each button costs, and how often it may be pressed.

use std::sync::Arc;

use super::wiring::admit_counts;
use super::{Level, LevelError, LevelPlanError};

/// As the caller gave them, with one entry for each button.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prices {
    pub(crate) costs: Option<Arc<[u32]>>,
    pub(crate) limits: Option<Arc<[Option<u32>]>>,
}

impl Level {
    /// The most that one press may cost.
    pub const MAX_COST: u32 = 1_000_000;

    /// The same level where a press of each button has a cost. Its answer is then the least total
    /// cost, and ties, counts of plans and packs go by that too.
    ///
    /// On a board they may also come one for each cell, row by row. Those on the holes are not read.
    ///
    /// ```
    /// use gridsolve_lights::{Cells, Goal, Level, Wiring};
    ///
    /// let wiring = Wiring::Buttons(vec![vec![0, 1], vec![0], vec![1]]);
    /// let level = Level::new(Cells::list([1, 1]), 2, wiring, Goal::Dark)?.with_costs([5, 1, 1])?;
    /// assert_eq!(level.solve()?.plan(), Some(&[0, 1, 1][..]));
    ///
    /// let locked = level.with_limits([None, Some(0), None])?;
    /// assert_eq!(locked.solve()?.answer(), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one for each button, or one is outside 1 to [`Level::MAX_COST`].
    pub fn with_costs(self, costs: impl IntoIterator<Item = u32>) -> Result<Self, LevelError> {
        let costs = self.for_each_button("costs", costs)?;
        if let Some(button) = costs.iter().position(|cost| !(1..=Self::MAX_COST).contains(cost)) {
            let cause = format!(
                "{} costs {}, expected 1 to 1,000,000",
                self.button_name(button),
                costs[button]
            );
            return Err(LevelError::new("costs", cause));
        }
        let prices = Prices { costs: Some(costs), ..self.rules.prices.clone() };
        Ok(Self { rules: self.rules.with_prices(prices), ..self })
    }

    /// The same level where each button may be pressed at most so often. `None` is no limit, and 0
    /// locks the button, though its light still moves. [`Level::press`] uses a limit up. They
    /// may come in the board's shape, as [costs](Level::with_costs) may.
    ///
    /// # Errors
    /// If there is not one for each button, or presses take whole lines and have over 2^25 links.
    pub fn with_limits(
        self,
        limits: impl IntoIterator<Item = Option<u32>>,
    ) -> Result<Self, LevelError> {
        let limits = self.for_each_button("limits", limits)?;
        if self.rules.lines.is_some() {
            admit_counts(self.buttons(), self.rules.links())
                .map_err(|cause| LevelError::new("limits", cause))?;
        }
        let prices = Prices { limits: Some(limits), ..self.rules.prices.clone() };
        Ok(Self { rules: self.rules.with_prices(prices), ..self })
    }

    /// What a press of each button costs, if the level says.
    pub fn costs(&self) -> Option<&[u32]> {
        self.rules.prices.costs.as_deref()
    }

    /// How often each button may still be pressed, if the level says.
    pub fn limits(&self) -> Option<&[Option<u32>]> {
        self.rules.prices.limits.as_deref()
    }

    /// Whether it has costs or limits.
    #[inline]
    pub fn is_priced(&self) -> bool {
        self.costs().is_some() || self.limits().is_some()
    }

    pub(crate) fn cost(&self, button: usize) -> u32 {
        self.costs().map_or(1, |costs| costs[button])
    }

    pub(crate) fn limit(&self, button: usize) -> Option<u32> {
        self.limits()?[button]
    }

    pub(crate) fn is_locked(&self, button: usize) -> bool {
        self.limit(button) == Some(0)
    }

    /// The most presses of a button that are allowed and worth making.
    pub(crate) fn most_presses(&self, button: usize) -> u8 {
        self.limit(button).unwrap_or(u32::MAX).min(u32::from(self.colours()) - 1) as u8
    }

    /// What a plan costs, or its presses where there are no costs. It need not solve the level.
    ///
    /// # Errors
    /// If it is of another length, goes over a limit, or costs 2^63 or more.
    pub fn cost_of(&self, plan: &[impl Copy + Into<u32>]) -> Result<u64, LevelPlanError> {
        super::replay::expect_length(plan.len(), self.buttons())?;
        let mut total = 0u128;
        for (button, times) in plan.iter().map(|&times| times.into()).enumerate() {
            if let Some(limit) = self.limit(button).filter(|&limit| times > limit) {
                return Err(LevelPlanError::OverLimit { button, limit });
            }
            total += u128::from(u64::from(times) * u64::from(self.cost(button)));
        }
        i64::try_from(total).map(i64::cast_unsigned).map_err(|_| LevelPlanError::TooCostly)
    }

    /// Takes one press off a button's limit.
    pub(super) fn use_up(&mut self, button: usize) -> Result<(), LevelPlanError> {
        let Some(limit) = self.limit(button) else { return Ok(()) };
        let left = limit.checked_sub(1).ok_or(LevelPlanError::OverLimit { button, limit })?;
        let mut prices = self.rules.prices.clone();
        prices.limits.iter_mut().for_each(|limits| Arc::make_mut(limits)[button] = Some(left));
        self.rules = self.rules.with_prices(prices);
        Ok(())
    }

    fn for_each_button<T>(
        &self,
        field: &'static str,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Arc<[T]>, LevelError> {
        let values: Vec<T> = values.into_iter().take(Self::MAX_CELLS + 1).collect();
        if values.len() == self.buttons() {
            return Ok(values.into());
        } else if self.has_buttons_on_cells() && values.len() == self.blank().len() {
            let cells = self.blank().rows().flatten();
            return Ok(cells.zip(values).filter_map(|(cell, value)| cell.map(|_| value)).collect());
        }
        let cause = format!(
            "its length is {}, expected one number for each of the {} buttons",
            values.len(),
            self.buttons()
        );
        Err(LevelError::new(field, cause))
    }

    fn has_buttons_on_cells(&self) -> bool {
        !matches!(self.wiring(), super::Wiring::Buttons(_))
    }

    /// By its cell, if it has one.
    pub(super) fn button_name(&self, button: usize) -> String {
        match self.blank().positions().nth(button).filter(|_| self.has_buttons_on_cells()) {
            Some(pos) => format!("the button at {pos}"),
            None => format!("button {button}, counting from 0,"),
        }
    }
}
