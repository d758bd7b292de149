//! The rules, cell by cell. It shares only the turning of an ingredient with the searches, so it
//! can check them.

use grid_core::{Grid, Pos, Size};

use crate::ingredient::SIZE;
use crate::{Colour, Placement, Rules, Workshop};

/// Why a plan is illegal. Fields count from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The plan does not have one placement a pick.
    #[error("the number of placements is {found}, expected {expected}")]
    Length {
        /// The plan's length.
        found: usize,
        /// The number of picks.
        expected: usize,
    },
    /// A placement names an ingredient that does not exist.
    #[error("placement {} uses ingredient {}, which does not exist", step + 1, *ingredient as u128 + 1)]
    NoSuchIngredient {
        /// The placement's index in the plan.
        step: usize,
        /// The index that it gives.
        ingredient: usize,
    },
    /// An ingredient goes in twice.
    #[error("placement {} uses ingredient {} again", step + 1, ingredient + 1)]
    Reused {
        /// The later placement's index in the plan.
        step: usize,
        /// The ingredient's index.
        ingredient: usize,
    },
    /// An ingredient sticks out of the kiln.
    #[error("placement {} at {top_left} is not wholly inside the kiln", step + 1)]
    Outside {
        /// The placement's index in the plan.
        step: usize,
        /// Where it was put.
        top_left: Pos,
    },
}

/// The 5×5 kiln at some point of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kiln {
    cells: Grid<(u8, Colour)>,
}

impl Kiln {
    const SIZE: Size = match Size::new(5, 5) {
        Ok(size) => size,
        Err(_) => unreachable!(),
    };

    /// The quality (0..=9) and the colour at `pos`, or `None` outside the kiln.
    pub fn get(&self, pos: Pos) -> Option<(u8, Colour)> {
        self.cells.get(pos).copied()
    }

    /// The summed quality of the cells of one colour.
    pub fn total(&self, colour: Colour) -> u64 {
        let cells = self.cells.cells().iter().filter(|cell| cell.1 == colour);
        cells.map(|cell| u64::from(cell.0)).sum()
    }

    /// Each colour's total times its weight, summed.
    pub fn score(&self, rules: &Rules) -> u64 {
        Colour::ALL.map(|colour| self.total(colour) * u64::from(rules.weight(colour))).iter().sum()
    }
}

impl Workshop {
    /// Plays a plan by the rules and returns its score.
    ///
    /// # Errors
    /// If the plan is illegal.
    pub fn replay(&self, plan: &[Placement]) -> Result<u64, PlanError> {
        Ok(self.kilns(plan)?.last().map_or(0, |kiln| kiln.score(&self.rules)))
    }

    /// Plays a plan by the rules and returns the kiln after each placement.
    ///
    /// # Errors
    /// If the plan is illegal.
    pub fn kilns(&self, plan: &[Placement]) -> Result<Vec<Kiln>, PlanError> {
        if plan.len() != self.rules.picks() {
            return Err(PlanError::Length { found: plan.len(), expected: self.rules.picks() });
        }
        let mut cells = Grid::new(Kiln::SIZE, (0u8, Colour::White));
        let mut kilns = Vec::new();
        for (step, &Placement { ingredient, turns, top_left }) in plan.iter().enumerate() {
            let Some(stamp) = self.ingredients.get(ingredient) else {
                return Err(PlanError::NoSuchIngredient { step, ingredient });
            };
            if plan[..step].iter().any(|earlier| earlier.ingredient == ingredient) {
                return Err(PlanError::Reused { step, ingredient });
            }
            if top_left.row > 1 || top_left.col > 1 {
                return Err(PlanError::Outside { step, top_left });
            }
            let stamp = stamp.rotated(turns);
            for Pos { row, col } in SIZE.positions() {
                let (quality, colour) =
                    &mut cells[Pos::new(top_left.row + row, top_left.col + col)];
                *quality = quality.saturating_add_signed(stamp.effects[row][col]).min(9);
                if stamp.colours[row][col] != Colour::White {
                    *colour = stamp.colours[row][col];
                }
            }
            kilns.push(Kiln { cells: cells.clone() });
        }
        Ok(kilns)
    }
}
