//! Goes through the solutions depth first, one quiet pattern after another.
//!
//! With few solutions it simply visits them all. With many it *deepens*: it looks only for plans as
//! light as the bound, which cuts most branches off early, and raises the bound by one if there is none.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u16x16};

use super::meet::choices;
use crate::algebra::modular::Ring;
use crate::bound::Bound;
use crate::halt::Halt;
use crate::level::solution::presses;
use crate::problem::Problem;
use crate::problem::coset::{CHUNK, Coset, Pattern};
use crate::problem::tally::Tally;
use crate::search::best::Best;
use crate::search::method::{Bid, Method, SLIM, Standing, Turn};

/// The buttons that a descent handles between looks at the clock.
const WORK_PER_POLL: u64 = 1 << 18;
/// A pass over a plan handles about this many buttons in a nanosecond, a vector at a time.
const BUTTONS_PER_NANOSECOND: f64 = 24.0;
/// Beside that pass: the nanoseconds of a solution, and of a step from one pattern to another.
const WORK_PER_SOLUTION: f64 = 4.0;
const WORK_PER_STEP: f64 = 10.0;
/// No depth is given less.
const LEAST_DEPTH: f64 = 2e4;
/// Of the time, unless the trellis is likely to win.
const SHARE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Walk {
    /// The work that the next depth is expected to take.
    next: f64,
    /// The last depth that was finished, and its work.
    last: Option<(u64, f64)>,
}

/// Where a descent stands at one pattern.
#[derive(Clone, Copy)]
struct Depth {
    /// How many of its digits.
    tried: u8,
    /// The presses before its pivot.
    settled: u64,
}

fn work_per_step(buttons: usize) -> f64 {
    WORK_PER_STEP + buttons as f64 / BUTTONS_PER_NANOSECOND
}

/// Of going through all plans of interest, once the coset is made.
fn proof(problem: &Problem, best: &Best) -> Option<f64> {
    let span = problem.span()?;
    let pass =
        span.buttons as f64 / if problem.tariff.is_some() { 1.0 } else { BUTTONS_PER_NANOSECOND };
    let all = span.solutions * (WORK_PER_SOLUTION + pass);
    if span.solutions <= problem.context.thresholds.few_solutions {
        return Some(all);
    }
    // Each pattern's digit is at most the presses of its first button.
    let presses = (best.ceiling() / problem.least_cost()).saturating_add(1);
    Some(all.min(choices(span.patterns + 1, presses, u8::MAX) * (WORK_PER_STEP + pass)))
}

impl Method for Walk {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let span = problem.span()?;
        let start = problem.coset_work()?;
        let proof = Some(start + proof(problem, best)?);

        // The buttons that are settled before the last pattern usually have half of their most presses.
        let last = problem.quiet.coset().and_then(|coset| coset.patterns.last());
        let leading = last.map_or(4 * span.patterns, |last| last.pivot) as u64;
        let prunes = 2 * best.bound().0 < leading * u64::from(problem.colours() - 1);
        let share = match problem.tariff {
            None if prunes && problem.is_loose() => SLIM,
            None if prunes => SHARE,
            _ => 0.0,
        };
        Some(Bid::chance(start + self.next.max(LEAST_DEPTH), share).or_proof(proof))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let best = turn.best;
        let coset = problem.coset(&|| turn.poll())?;
        let plan = best.solution();
        let mut own = coset.own(&plan);
        let elsewhere = best.cost() - coset.cost(&own);
        best.raise(Bound(elsewhere));
        if best.is_settled() {
            return Ok(());
        }
        let most = if turn.is_proof { best.ceiling() } else { best.bound().0 };
        let per_step = work_per_step(coset.buttons());
        // A depth may take twice what was expected of it.
        let allowed = if turn.is_proof {
            u64::MAX
        } else {
            (2.0 * self.next.max(LEAST_DEPTH) / per_step) as u64
        };
        let expected = proof(problem, best).unwrap_or(f64::INFINITY);
        let poll = |left: u64| {
            let share = ((allowed - left) as f64 * per_step / expected).min(0.99);
            (turn.watch)(Standing { cost: best.cost(), bound: Bound::NONE, share })
        };
        let mut left = allowed;
        let found = descend(coset, &mut own, most - elsewhere, &mut left, &poll);
        best.offer(coset.placed(&own, &plan));
        let work = (allowed - left) as f64 * per_step;
        match found {
            Err(Halt::Spent) if left == 0 => self.next = 2.0 * work,
            Ok(0) => {
                best.raise(Bound(most + 1));
                self.expect(most, work);
            }
            found => best.settle(Some(found?)),
        }
        Ok(())
    }
}

impl Walk {
    /// Each depth grows by a little less than the one before did.
    fn expect(&mut self, depth: u64, work: f64) {
        let growth = |(last, before): (u64, f64)| {
            // Another method may have ruled out the depths between.
            0.7 * (work / before).powf(1.0 / depth.saturating_sub(last).max(1) as f64)
        };
        self.next = work * self.last.map_or(1.0, growth).max(1.0);
        self.last = Some((depth, work));
    }
}

/// Goes through the plans, leaving each branch once its settled buttons must cost over `most`.
/// Makes `best` the least of the lightest within that, and returns how many those are.
fn descend(
    coset: &Coset,
    best: &mut [u8],
    most: u64,
    steps: &mut u64,
    poll: &dyn Fn(u64) -> Result<(), Halt>,
) -> Result<u64, Halt> {
    let patterns = &coset.patterns[..];
    let last = coset.patterns.len() - 1;
    let mut tally = Tally::up_to(most);
    let least_cost = coset.tariff.as_ref().map_or(1, |tariff| tariff.least_cost);
    // Any run of a pattern's multiples covers all of its digits, so nothing is taken back, and one
    // plan serves every depth.
    let mut own = best.to_vec();
    let mut depths = vec![Depth { tried: 1, settled: 0 }; last + 1];
    let mut depth = 0;
    let steps_per_poll = (WORK_PER_POLL / own.len() as u64).next_power_of_two();
    dispatch!(coset.ring.vectors, simd => loop {
        let pattern = &patterns[depth];
        *steps = steps.checked_sub(1).ok_or(Halt::Spent)?;
        if *steps & (steps_per_poll - 1) == 0 {
            poll(*steps)?;
        }
        if depth == last {
            for _ in 0..pattern.order {
                let mut weight = least_cost * add(simd, coset.ring, &mut own, pattern);
                if weight <= tally.presses && coset.tariff.is_some() {
                    weight = coset.cost(&own);
                }
                if weight <= tally.presses {
                    tally.add(weight);
                    if tally.plans == 1 || own[..] < *best {
                        best.copy_from_slice(&own);
                    }
                }
            }
            depths[last].tried = pattern.order;
        } else {
            let settled = depths[depth].settled + presses(&own[pattern.pivot..patterns[depth + 1].pivot]);
            if least_cost * settled <= tally.presses {
                depth += 1;
                depths[depth] = Depth { tried: 1, settled };
                continue;
            }
        }
        while depths[depth].tried == patterns[depth].order {
            let Some(above) = depth.checked_sub(1) else { return Ok(tally.plans) };
            depth = above;
        }
        depths[depth].tried += 1;
        add(simd, coset.ring, &mut own, &patterns[depth]);
    })
}

/// `own[button] = (own[button] + pattern[button]) % K`, and returns the sum of those.
#[inline(always)]
fn add<S: Simd>(simd: S, ring: Ring, own: &mut [u8], pattern: &Pattern) -> u64 {
    let own = own.as_chunks_mut::<CHUNK>().0;
    let added = pattern.presses.as_chunks::<CHUNK>().0;
    let mut total = 0;
    // So many chunks fit a sum of 16 bits.
    for (own, added) in own.chunks_mut(32).zip(added.chunks(32)) {
        let mut sums = u16x16::splat(simd, 0);
        for (own, added) in own.iter_mut().zip(added) {
            let sum = u8x32::load_array_ref(simd, own) + u8x32::load_array_ref(simd, added);
            let sum = sum.min(sum - ring.modulus());
            sum.store_array(own);
            let (low, high) = sum.widen();
            sums += low + high;
        }
        total += u64::from(sums.reduce_sum());
    }
    total
}
