//! Information-set decoding, after Lee and Brickell. It finds short plans on any wiring, and proves
//! nothing.
//!
//! The quiet patterns are kept so that each presses one button, its pivot, which no other does. The
//! pivots are an *information set*, and exactly one solution presses none of them. A short plan is
//! likely to press few, so it is that solution plus a pattern or two. If not, some pivots are swapped
//! for random buttons, and the search goes on.

use fearless_simd::{dispatch, prelude::*, u8x32, u16x16};
use grid_core::{Rng, Run};

use super::parts::Part;
use super::{Attempt, Coset, fewest_found, is_count_proven, lowest_bound};
use crate::halt::{self, Halt, Poll};
use crate::level::schedule::Turn;
use crate::level::solution::presses;
use crate::modular::{Ring, gcd};

/// A pattern is paired with itself and with the next ones, up to so many.
const PARTNERS: usize = 128;
/// The swaps of a step. They cost about as much as its pairs.
const SWAPS: usize = 24;
/// Adding two plans and weighing the sum, in nanoseconds: its own cost, and that of each button.
const WORK_PER_SUM: f64 = 4.0;
const WORK_PER_BUTTON: f64 = 1.0 / 20.0;

/// It works on the part with the most solutions.
pub(super) struct Isd<'a> {
    coset: Option<&'a Coset>,
    set: Option<InformationSet>,
    spent: f64,
}

struct InformationSet {
    ring: Ring,
    patterns: Vec<Vec<u8>>,
    /// For each attempt, a solution that presses no pivot.
    solutions: Vec<Vec<u8>>,
    rng: Rng,
}

impl<'a> Isd<'a> {
    pub(super) fn new(parts: &'a [Part]) -> Self {
        let cosets = parts.iter().filter_map(|part| part.coset.as_ref());
        let coset = cosets.max_by_key(|coset| coset.patterns.len());
        Self { coset: coset.filter(|coset| !coset.patterns.is_empty()), set: None, spent: 0.0 }
    }

    pub(super) fn take(&mut self, turn: Turn, attempts: &mut [Attempt], run: &Run) -> Result<(), Halt> {
        let Some(coset) = self.coset else { return Ok(()) };
        let patterns = coset.patterns.len();
        let sums = patterns * (SWAPS + attempts.len() * PARTNERS.min(patterns / 2 + 1));
        let work = sums as f64 * (WORK_PER_SUM + WORK_PER_BUTTON * coset.buttons() as f64);
        let is_due = |spent: f64, attempts: &[Attempt]| spent + work <= turn.work && !is_count_proven(attempts);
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
        for (attempt, solution) in attempts.iter_mut().zip(&set.solutions) {
            // One that is settled has its least plan, which must stay.
            if !attempt.bound.settles(attempt.presses) {
                attempt.within(coset, |best, _| set.improve(solution, best, poll))?;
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
    }

    /// Makes `best` the shortest of itself with one pattern added, and of `solution` with up to two.
    fn improve(&self, solution: &[u8], best: &mut [u8], poll: Poll) -> Result<(), Halt> {
        self.add_best(solution, &[vec![0; solution.len()]], best);
        self.add_best(&Vec::from(&*best), &self.patterns, best);
        self.add_best(solution, &self.patterns, best);
        let mut with_one = solution.to_vec();
        for (at, pattern) in self.patterns.iter().enumerate() {
            with_one.copy_from_slice(solution);
            self.ring.add_scaled(&mut with_one, pattern, 1);
            let partners = &self.patterns[at..self.patterns.len().min(at + PARTNERS)];
            self.add_best(&with_one, partners, best);
            if at % PARTNERS == PARTNERS - 1 {
                poll()?;
            }
        }
        Ok(())
    }

    /// Weighs `plan` with each of the `patterns` added.
    fn add_best(&self, plan: &[u8], patterns: &[Vec<u8>], best: &mut [u8]) {
        let ring = self.ring;
        dispatch!(ring.vectors, simd => {
            let mut fewest = presses(best);
            for pattern in patterns {
                let weight = weigh_sum(simd, ring, plan, pattern);
                if weight < fewest {
                    fewest = weight;
                    best.copy_from_slice(plan);
                    ring.add_scaled(best, pattern, 1);
                }
            }
        });
    }
}

/// The presses of the sum of two plans, which are padded as a coset's.
#[inline(always)]
fn weigh_sum<S: Simd>(simd: S, ring: Ring, a: &[u8], b: &[u8]) -> u64 {
    /// So many vectors fit a sum of 16 bits.
    const VECTORS_PER_SUM: usize = 32;
    let (a, b) = (a.as_chunks().0, b.as_chunks().0);
    let mut total = 0;
    for (a, b) in a.chunks(VECTORS_PER_SUM).zip(b.chunks(VECTORS_PER_SUM)) {
        let mut sums = u16x16::splat(simd, 0);
        for (a, b) in a.iter().zip(b) {
            let sum = u8x32::load_array_ref(simd, a) + u8x32::load_array_ref(simd, b);
            let (low, high) = sum.min(sum - ring.modulus()).widen();
            sums += low + high;
        }
        total += u64::from(sums.reduce_sum());
    }
    total
}
