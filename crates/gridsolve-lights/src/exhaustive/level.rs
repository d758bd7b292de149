//! Tries every plan of a level, and if none solves it, every certificate.

use grid_core::{Run, SolveError, Stopped};

use crate::bound::{Bound, Found};
use crate::{Level, LevelSolution};

const MOST: u64 = 1 << 26;
const LIMIT: &str = "2^26 plans, and as many boards";

/// `None` if it is stopped.
pub(crate) fn solve(level: &Level, run: &Run) -> Result<Option<LevelSolution>, SolveError> {
    let colours = level.colours();
    let digits = level.buttons().max(level.lights.len()) as u32;
    if u64::from(colours).checked_pow(digits).is_none_or(|all| all > MOST) {
        return Err(SolveError::TooLarge { limit: LIMIT });
    }
    let endings: Vec<Vec<u8>> = level.endings().collect();
    let mut played = level.clone();
    let mut best = None::<Found>;
    let mut quiet = 0u64;
    let tried = count(level.buttons(), colours, run, |plan, changed| {
        // A digit that goes back to 0 has been pressed once more, like the one that rises.
        (changed..plan.len()).for_each(|button| played.press_times(button, 1));
        let spares_locked =
            || (0..plan.len()).all(|button| plan[button] == 0 || !level.is_locked(button));
        quiet += u64::from(played.lights == level.lights && spares_locked());
        if endings.contains(&played.lights)
            && let Ok(cost) = level.cost_of(plan)
            && best.as_ref().is_none_or(|best| cost < best.cost)
        {
            best = Some(Found { plan: plan.to_vec(), cost, bound: Bound::ALL_MET });
        }
    });
    let mut weights = None;
    let tried = tried.and_then(|()| match best {
        Some(_) => Ok(()),
        None => count(level.lights.len(), colours, run, |tried, _| {
            if weights.is_none() && level.check_certificate(tried).is_ok() {
                weights = Some(tried.to_vec());
            }
        }),
    });
    if tried.is_err() {
        return Ok(None);
    }
    let outcome = best.ok_or(weights);
    Ok(Some(level.solution(level.nullity(quiet.ilog(colours.into()) as usize), outcome)))
}

/// Gives `visit` every sequence of so many digits in order, with the first digit that has changed.
fn count(
    digits: usize,
    base: u8,
    run: &Run,
    mut visit: impl FnMut(&[u8], usize),
) -> Result<(), Stopped> {
    let mut number = vec![0; digits];
    let mut changed = digits;
    for turn in 1u64.. {
        visit(&number, changed);
        let Some(rising) = number.iter().rposition(|&digit| digit + 1 < base) else { break };
        number[rising] += 1;
        number[rising + 1..].fill(0);
        changed = rising;
        if turn % (1 << 14) == 0 {
            run.check()?;
        }
    }
    Ok(())
}
