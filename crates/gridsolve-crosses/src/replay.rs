//! The rules, cell by cell. It calls no part of a search, so it can check them.

use std::collections::HashSet;

use grid_core::Pos;

use crate::{Board, Cross};

/// Why a plan is illegal. Fields count from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// There is no plan, though two crosses fit.
    #[error("the plan has no crosses, but two fit")]
    Missing,
    /// A cross reaches past the board's edge.
    #[error("cross {} reaches outside the board", cross + 1)]
    Outside {
        /// Its index in the plan.
        cross: usize,
    },
    /// A cross covers a blocked cell.
    #[error("cross {} covers the blocked cell at {pos}", cross + 1)]
    Blocked {
        /// Its index in the plan.
        cross: usize,
        /// The cell.
        pos: Pos,
    },
    /// The crosses share this cell.
    #[error("the crosses share the cell at {0}")]
    Overlap(Pos),
}

impl Board {
    /// Lays a plan on the board and returns the product of its areas.
    ///
    /// # Errors
    /// If the plan is illegal. `None` is legal, and scores 0, only where two crosses do not fit.
    pub fn replay(&self, plan: Option<&[Cross; 2]>) -> Result<u64, PlanError> {
        let Some(plan) = plan else {
            return if self.open().count_ones() < 2 { Ok(0) } else { Err(PlanError::Missing) };
        };
        let mut taken = HashSet::new();
        let mut product = 1;
        for (cross, &Cross { centre, size }) in plan.iter().enumerate() {
            let size = isize::try_from(size).map_err(|_| PlanError::Outside { cross })?;
            let arms = (1..=size).flat_map(|far| [(-far, 0), (0, -far), (0, far), (far, 0)]);
            let mut area = 0;
            for (down, right) in [(0, 0)].into_iter().chain(arms) {
                let pos =
                    self.size().step(centre, down, right).ok_or(PlanError::Outside { cross })?;
                if !self.open()[pos] {
                    return Err(PlanError::Blocked { cross, pos });
                }
                if !taken.insert(pos) {
                    return Err(PlanError::Overlap(pos));
                }
                area += 1;
            }
            product *= area;
        }
        Ok(product)
    }
}
