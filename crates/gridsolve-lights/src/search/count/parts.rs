//! Counts a level's shortest plans. The parts do not affect each other, so their counts multiply.

use grid_core::Run;

use crate::algebra::level::{Algebra, frontiers};
use crate::halt::Halt;
use crate::level::solution::presses;
use crate::search::coset::Coset;
use crate::search::methods::decoding::wiring;
use crate::search::methods::fourier;
use crate::search::methods::trellis::Trellis;
use crate::search::parts;
use crate::search::schedule::{FEW_SOLUTIONS, ORDERING_PER_LINK, REACH, counting_allowance};
use crate::search::tally::Tally;
use crate::search::tariff::{self, Tariff, weigh};
use crate::{Level, halt};

/// The descent may take one step for so many solutions, before the transform weighs them all.
const SOLUTIONS_PER_STEP: f64 = 100.0;
/// What the descent may take where the transform is out of reach.
const MOST_STEPS: f64 = 1e8;

/// The plans that do the same as `plan`, for each of those.
pub(crate) fn tallies(
    level: &Level,
    algebra: &Algebra,
    plans: &[Vec<u8>],
    run: &Run,
) -> Result<Vec<Tally>, Halt> {
    let tariff = Tariff::of(level).map_err(|_| Halt::TooLarge)?;
    let tariff = tariff.as_ref();
    if let Some(tallies) = by_trellis(level, algebra, tariff, plans, run)? {
        return Ok(tallies);
    }
    let mut kernel = algebra.kernel(run)?;
    // Buttons that do the same give different plans.
    algebra.twins.iter().for_each(|twin| kernel.push(twin.entries(algebra.ring)));
    let parts = parts::split(algebra.ring, &kernel, level.buttons(), true, run)?;
    let is_many = parts.iter().any(|part| part.measures().solutions > FEW_SOLUTIONS);
    let tally = |plan: &Vec<u8>| {
        if level.colours() == 2 && is_many && tariff.is_none() {
            match wiring::tally(level, &kernel, plan, run) {
                Err(Halt::TooLarge) => {}
                tally => return tally,
            }
        }
        let mut whole = Tally { presses: weigh(tariff, plan), plans: 1 };
        for part in &parts {
            let coset = part.coset.as_ref().ok_or(Halt::TooLarge)?;
            let own = coset.own(plan);
            let tariff = tariff.map(|tariff| tariff.only(coset.members()));
            let before = weigh(tariff.as_ref(), &own);
            let own = of_part(coset, own, tariff.as_ref(), run)?;
            whole.presses -= before - own.presses;
            whole.plans = whole.plans.checked_mul(own.plans).ok_or(Halt::TooLarge)?;
        }
        Ok(whole)
    };
    plans.iter().map(tally).collect()
}

/// `None` where weighing the solutions is quicker, or the trellis falls short.
fn by_trellis(
    level: &Level,
    algebra: &Algebra,
    tariff: Option<&Tariff>,
    plans: &[Vec<u8>],
    run: &Run,
) -> Result<Option<Vec<Tally>>, Halt> {
    let solutions = algebra.orders().map(f64::from).product();
    let mut left = counting_allowance(solutions, run.effort())
        - ORDERING_PER_LINK * level.rules.links() as f64;
    if left < 0.0 || level.rules.lines.is_some() {
        return Ok(None);
    }
    // Buttons that do the same give different plans, so none is left out.
    let frontiers = frontiers(level.rules.moves(), level.lights.len(), &[], run)?;
    let prices = tariff::prices(level);
    let fewest = plans.iter().map(|plan| weigh(tariff, plan)).min().unwrap_or(0);
    let mut tallies = Vec::new();
    for plan in plans {
        let mut moved = Level::under(level.rules.clone(), vec![0; level.lights.len()]);
        moved.press_all(plan.iter().map(|&times| times.into()));
        let Some(mut trellis) =
            Trellis::new(algebra.ring, &frontiers, &prices, &moved.lights, run.memory())
        else {
            return Ok(None);
        };
        trellis.offer(plan);
        while !trellis.bound().settles(fewest) {
            if trellis.next_work() > left {
                return Ok(None);
            }
            match trellis.round(fewest, &|| halt::check(run)) {
                Err(Halt::TooLarge) => return Ok(None),
                work => left -= work?,
            }
        }
        let presses = trellis.plan().map_or(u64::MAX, |plan| weigh(tariff, &plan));
        let plans = if presses > fewest { 0 } else { trellis.count().ok_or(Halt::TooLarge)? };
        tallies.push(Tally { presses, plans });
    }
    Ok(Some(tallies))
}

fn of_part(
    coset: &Coset,
    mut own: Vec<u8>,
    tariff: Option<&Tariff>,
    run: &Run,
) -> Result<Tally, Halt> {
    let solutions = coset.solutions();
    let by_transform = |own: &[u8]| {
        if solutions <= REACH { fourier::tally(coset, own, tariff, run) } else { Err(Halt::Spent) }
    };
    // The descent counts presses, so it cannot go by a tariff.
    if tariff.is_some() {
        return by_transform(&own);
    }
    let steps = if solutions <= FEW_SOLUTIONS {
        f64::INFINITY
    } else {
        (solutions / SOLUTIONS_PER_STEP).min(MOST_STEPS)
    };
    let most = presses(&own);
    match coset.descend(&mut own, most, &mut (steps as u64), &|| halt::check(run)) {
        Ok(plans) => Ok(Tally { presses: presses(&own), plans }),
        Err(Halt::Spent) => by_transform(&own),
        Err(halt) => Err(halt),
    }
}
