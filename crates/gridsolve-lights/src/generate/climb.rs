//! Climbs to a shortest plan of a wanted length, for the generators.
//!
//! Any part of a shortest plan is a shortest plan. So to get a puzzle that needs exactly 10 presses,
//! it is enough to find one that needs 10 or more, and to leave some of its presses out. The climb adds
//! a few presses to a shortest plan, solves the puzzle that those make, and goes on from its plan.

use grid_core::Rng;

use crate::GenerateError;

pub(crate) trait Climber {
    type Plan;

    /// Its presses, or their cost.
    fn cost(&self, plan: &Self::Plan) -> u64;

    /// About how many presses have this cost.
    fn presses_for(&self, cost: u64) -> u64 {
        cost
    }

    /// Whether the budget allows another turn.
    fn takes_turn(&mut self) -> Result<bool, GenerateError>;

    /// The least shortest plan of the puzzle that `plan` and `more` random presses make. `None` if
    /// that is not proven, which ends the climb.
    fn solve_with_more(
        &mut self,
        plan: &Self::Plan,
        more: u64,
        rng: &mut Rng,
    ) -> Result<Option<Self::Plan>, GenerateError>;
}

/// Makes `plan` a shortest plan of at least `wanted` presses.
pub(crate) fn climb<C: Climber>(
    climber: &mut C,
    plan: &mut C::Plan,
    wanted: u64,
    rng: &mut Rng,
) -> Result<(), GenerateError> {
    let mut most = 0;
    while climber.cost(plan) < wanted {
        let not_found = GenerateError::NotFound { wanted, most };
        if !climber.takes_turn()? {
            return Err(not_found);
        }
        let cost = climber.cost(plan);
        let more = if rng.chance(1, 2) {
            climber.presses_for(wanted - cost)
        } else {
            rng.range(1..=3) as u64
        };
        let next = climber.solve_with_more(plan, more, rng)?.ok_or(not_found)?;
        // A step down now and then gets the climb off a local peak.
        if climber.cost(&next) + u64::from(rng.chance(1, 16)) >= cost {
            *plan = next;
        }
        most = most.max(climber.cost(plan));
    }
    Ok(())
}
