//! Information-set decoding, after Lee and Brickell. It finds short plans on any wiring, and proves
//! nothing.
//!
//! The quiet patterns are kept so that each presses one button, its pivot, which no other does. The
//! pivots are an *information set*, and exactly one solution presses none of them. A short plan is
//! likely to press few, so it is that solution plus a pattern or two. If not, some pivots are swapped
//! for random buttons, and the search goes on.
//!
//! A pair is first weighed on a sample of the other buttons, which is one vector. Only the few that
//! look light there are weighed in full.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use grid_core::{Rng, Run};

use crate::algebra::modular::{Ring, gcd};
use crate::halt;
use crate::halt::{Halt, Poll};
use crate::level::solution::presses;
use crate::search::attempt::{Attempt, fewest_found, is_count_proven, lowest_bound};
use crate::search::coset::Coset;
use crate::search::parts::Part;
use crate::search::schedule::Turn;

/// A pattern is paired with itself and with the next ones, up to so many.
const PARTNERS: usize = 128;
/// The swaps of a step. They cost about as much as its pairs.
const SWAPS: usize = 8;
const SAMPLE: usize = 32;
/// In nanoseconds: weighing a pair's sample, and adding up two whole plans, and each of their buttons.
const WORK_PER_PAIR: f64 = 2.0;
const WORK_PER_SUM: f64 = 8.0;
const WORK_PER_BUTTON: f64 = 1.0 / 20.0;

/// It works on the part with the most solutions.
pub(crate) struct Isd<'a> {
    coset: Option<&'a Coset>,
    set: Option<InformationSet>,
    spent: f64,
}

struct InformationSet {
    ring: Ring,
    patterns: Vec<Vec<u8>>,
    pivots: Vec<usize>,
    /// Without the padding.
    buttons: usize,
    /// For each attempt, a solution that presses no pivot.
    solutions: Vec<Vec<u8>>,
    rng: Rng,
}

impl<'a> Isd<'a> {
    pub(crate) fn new(parts: &'a [Part]) -> Self {
        let cosets = parts.iter().filter_map(|part| part.coset.as_ref());
        let coset = cosets.max_by_key(|coset| coset.patterns.len());
        Self { coset: coset.filter(|coset| !coset.patterns.is_empty()), set: None, spent: 0.0 }
    }

    pub(crate) fn take(
        &mut self,
        turn: Turn,
        attempts: &mut [Attempt],
        run: &Run,
    ) -> Result<(), Halt> {
        let Some(coset) = self.coset else { return Ok(()) };
        let patterns = coset.patterns.len();
        let pairs = attempts.len() * patterns * PARTNERS.min(patterns / 2 + 1);
        let sums = patterns * (SWAPS + 4 * attempts.len());
        let per_sum = WORK_PER_SUM + WORK_PER_BUTTON * coset.buttons() as f64;
        let work = pairs as f64 * WORK_PER_PAIR + sums as f64 * per_sum;
        let is_due = |spent: f64, attempts: &[Attempt]| {
            spent + work <= turn.work && !is_count_proven(attempts)
        };
        if !is_due(self.spent, attempts) {
            return Ok(());
        }
        run.only(turn.method.name(), turn, || {
            while is_due(self.spent, attempts) {
                self.spent += work;
                let fewest = fewest_found(attempts);
                let floor = lowest_bound(attempts).fewest(fewest);
                self.step(coset, attempts, &|| {
                    run.report(fewest, floor, false);
                    halt::check(run)
                })?;
            }
            Ok(())
        })
    }

    fn step(&mut self, coset: &Coset, attempts: &mut [Attempt], poll: Poll) -> Result<(), Halt> {
        let set = match &mut self.set {
            Some(set) => set,
            none => none.insert(InformationSet::new(coset, attempts, poll)?),
        };
        for _ in 0..SWAPS {
            let pattern = set.rng.below(set.patterns.len());
            set.swap(pattern);
            poll()?;
        }
        let sample = set.sample();
        for (attempt, solution) in attempts.iter_mut().zip(&set.solutions) {
            // One that is settled has its least plan, which must stay.
            if !attempt.bound.settles(attempt.cost) {
                attempt.within(coset, |best, _| set.improve(solution, &sample, best, poll))?;
            }
        }
        Ok(())
    }
}

impl InformationSet {
    fn new(coset: &Coset, attempts: &[Attempt], poll: Poll) -> Result<Self, Halt> {
        let mut set = Self {
            ring: coset.ring,
            patterns: coset.patterns.iter().map(|pattern| pattern.presses.clone()).collect(),
            pivots: coset.patterns.iter().map(|pattern| pattern.pivot).collect(),
            buttons: coset.buttons(),
            solutions: attempts.iter().map(|attempt| coset.own(&attempt.plan)).collect(),
            rng: Rng::new(0),
        };
        for pattern in 0..set.patterns.len() {
            set.swap(pattern);
            poll()?;
        }
        Ok(set)
    }

    /// Gives a pattern a random new pivot. That takes a button which it presses by a unit.
    fn swap(&mut self, pattern: usize) {
        let ring = self.ring;
        let old = &self.patterns[pattern];
        let first = self.rng.below(old.len());
        let is_unit = |&button: &usize| old[button] != 0 && gcd(ring.modulus(), old[button]) == 1;
        let Some(pivot) = (first..old.len()).chain(0..first).find(is_unit) else { return };
        let mut new = vec![0; old.len()];
        ring.add_scaled(&mut new, old, ring.normalise(old[pivot]).0);
        for plan in self.patterns.iter_mut().chain(&mut self.solutions) {
            let times = ring.negative(plan[pivot]);
            ring.add_scaled(plan, &new, times);
        }
        self.patterns[pattern] = new;
        self.pivots[pattern] = pivot;
    }

    /// Some buttons that are no pivots, from a random one on.
    fn sample(&mut self) -> Vec<usize> {
        let mut is_pivot = vec![false; self.buttons];
        self.pivots.iter().for_each(|&pivot| is_pivot[pivot] = true);
        let first = self.rng.below(self.buttons);
        let all = (first..self.buttons).chain(0..first);
        all.filter(|&button| !is_pivot[button]).take(SAMPLE).collect()
    }

    /// Makes `best` the shortest of itself with one pattern added, and of `solution` with up to two.
    fn improve(
        &self,
        solution: &[u8],
        sample: &[usize],
        best: &mut [u8],
        poll: Poll,
    ) -> Result<(), Halt> {
        let ring = self.ring;
        let sampled = |plan: &[u8]| {
            let mut values = [0; SAMPLE];
            values.iter_mut().zip(sample).for_each(|(value, &button)| *value = plan[button]);
            values
        };
        let samples: Vec<[u8; SAMPLE]> =
            self.patterns.iter().map(|pattern| sampled(pattern)).collect();
        let others = self.buttons.saturating_sub(self.patterns.len()).max(1) as u64;
        let old_best = best.to_vec();
        let mut fewest = presses(best);
        let mut offer = |plan: &[u8], added: &[&[u8]]| {
            let mut sum = plan.to_vec();
            added.iter().for_each(|pattern| ring.add_scaled(&mut sum, pattern, 1));
            if presses(&sum) < fewest {
                fewest = presses(&sum);
                best.copy_from_slice(&sum);
            }
            // What a plan as short as the best has on the sample, on average.
            (fewest * sample.len() as u64 / others).min(u16::MAX.into()) as u16
        };
        let mut light = offer(solution, &[]);
        dispatch!(ring.vectors, simd => {
            let add = |a: u8x32<_>, b: &[u8; SAMPLE]| {
                let sum = a + u8x32::load_array_ref(simd, b);
                sum.min(sum - ring.modulus())
            };
            let weigh = |values: u8x32<_>| {
                let (low, high) = values.widen();
                (low + high).reduce_sum()
            };
            let of_solution = u8x32::load_array_ref(simd, &sampled(solution));
            let of_best = u8x32::load_array_ref(simd, &sampled(&old_best));
            for (at, (pattern, own)) in self.patterns.iter().zip(&samples).enumerate() {
                if weigh(add(of_best, own)) <= weigh(of_best) {
                    light = offer(&old_best, &[pattern]);
                }
                let with_one = add(of_solution, own);
                if weigh(with_one) <= light {
                    light = offer(solution, &[pattern]);
                }
                for (other, partner) in (at..).zip(&samples[at..samples.len().min(at + PARTNERS)]) {
                    if weigh(add(with_one, partner)) < light {
                        light = offer(solution, &[pattern, &self.patterns[other]]);
                    }
                }
                if at % PARTNERS == PARTNERS - 1 {
                    poll()?;
                }
            }
            Ok(())
        })
    }
}
