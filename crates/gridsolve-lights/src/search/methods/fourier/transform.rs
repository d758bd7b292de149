//! The tables of the transform, and the descent through them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::scale::Scale;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid_core::{Run, lock};

use crate::algebra::modular::{Ring, gcd};
use crate::halt::Halt;
use crate::problem::coset::{Coset, Pattern, count};
use crate::problem::tally::Tally;
use crate::search::methods::hadamard::Report;

const LANES: usize = 16;
/// The most solutions in a lane between looks at the clock.
const MOST_INNER: f64 = 1e6;
/// So many inner solutions for each slot of the first table pay for making it.
const INNER_PER_SLOT: f64 = 16.0;
/// So many outer choices leave few lanes idle.
const LEAST_OUTER: f64 = 4.0 * LANES as f64;
pub(super) const SOLUTIONS_WORTH_THREADS: f64 = 1e6;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Costs<W>([W; LANES]);

impl<W: Copy + std::ops::AddAssign> Costs<W> {
    /// The compiler makes a few vector additions of this.
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

/// A class's costs begin at `first`, and are for the multiples of `step`.
#[derive(Clone, Copy)]
struct Slots {
    first: usize,
    step: u8,
}

/// By how the inner patterns press them, the innermost first.
type Classes = BTreeMap<Vec<u8>, Slots>;

/// Takes one table to the next: for each multiple and each new slot, the old slots to add up.
struct Fold {
    counts: Vec<u32>,
    sources: Vec<u32>,
}

/// A solution. These are in the order of the plans.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    weight: u64,
    /// The number of the outer choice.
    outer: u64,
    inner_digits: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Button {
    class: Slots,
    /// How far a step of its class moves it.
    step: u8,
}

pub(super) struct Transform<'a, T> {
    scale: &'a T,
    coset: &'a Coset,
    start: &'a [u8],
    outer: &'a [Pattern],
    inner: &'a [Pattern],
    buttons: Vec<Button>,
    folds: Vec<Fold>,
    slots: usize,
    best: Mutex<Choice>,
    tally: Mutex<Tally>,
    is_counting: bool,
}

/// How many of the patterns are outer.
fn outer_count<W>(coset: &Coset, run: &Run) -> usize {
    let patterns = &coset.patterns[..];
    let colours = f64::from(coset.ring.modulus());
    let buttons = coset.buttons() as f64;
    let takes_another_inner = |&outer: &usize| {
        let now = count(&patterns[outer..]);
        let then = count(&patterns[outer - 1..]);
        let classes = (then / coset.ring.units().count() as f64).min(buttons);
        let bytes_per_slot = 4.0 * colours + (2 * size_of::<Costs<W>>() * run.threads()) as f64;
        now < INNER_PER_SLOT * buttons * colours
            && then <= MOST_INNER
            && count(&patterns[..outer - 1]) >= LEAST_OUTER
            && classes * colours * bytes_per_slot <= run.memory() as f64 / 2.0
    };
    (1..patterns.len()).rev().find(|outer| !takes_another_inner(outer)).unwrap_or(0)
}

/// Gives each class its slots, and counts those.
fn lay_out(ring: Ring, signatures: impl Iterator<Item = Vec<u8>>) -> (Classes, usize) {
    let mut classes: Classes =
        signatures.map(|signature| (signature, Slots { first: 0, step: 1 })).collect();
    let mut slots = 0;
    for (signature, own) in &mut classes {
        *own = Slots { first: slots, step: signature.iter().copied().fold(ring.modulus(), gcd) };
        slots += usize::from(ring.modulus() / own.step);
    }
    (classes, slots)
}

impl<'a, T: Scale> Transform<'a, T> {
    pub(super) fn new(
        scale: &'a T,
        coset: &'a Coset,
        start: &'a [u8],
        is_counting: bool,
        run: &Run,
    ) -> Self {
        let ring = coset.ring;
        let (outer, inner) = coset.patterns.split_at(outer_count::<T::Weight>(coset, run));

        // The least multiple by a unit stays the least when its last entry is dropped.
        let units: Vec<u8> = ring.units().collect();
        let signature = |button: usize, unit: u8| {
            inner.iter().rev().map(move |pattern| ring.times(pattern.presses[button], unit))
        };
        let least_unit = |button| {
            units
                .iter()
                .copied()
                .min_by(|&a, &b| signature(button, a).cmp(signature(button, b)))
                .unwrap_or(1)
        };
        let least_units: Vec<u8> = (0..start.len()).map(least_unit).collect();
        let of_button = |(button, &unit): (usize, &u8)| signature(button, unit).collect();
        let signatures: Vec<Vec<u8>> = least_units.iter().enumerate().map(of_button).collect();
        let (mut classes, slots) = lay_out(ring, signatures.iter().cloned());
        let button = |(signature, &unit): (&Vec<u8>, &u8)| {
            let class = classes[signature];
            let (inverse, _) = ring.normalise(unit);
            Button { class, step: ring.times(inverse, class.step % ring.modulus()) }
        };
        let buttons = signatures.iter().zip(&least_units).map(button).collect();
        let folds =
            inner.iter().map(|pattern| Fold::new(ring, &mut classes, pattern.order)).collect();
        let best = Mutex::new(Choice {
            weight: scale.of_plan(start),
            outer: u64::MAX,
            inner_digits: Vec::new(),
        });
        let tally = Mutex::new(Tally::up_to(scale.of_plan(start)));
        Self { scale, coset, start, outer, inner, buttons, folds, slots, best, tally, is_counting }
    }

    pub(super) fn improve(self, own: &mut Vec<u8>, run: &Run, report: Report) -> Result<u64, Halt> {
        let finished = self.run(run, report);
        let best = lock(&self.best).clone();
        if best.outer != u64::MAX {
            *own = self.outer_plan(best.outer);
            for (pattern, digit) in self.inner.iter().zip(best.inner_digits) {
                self.coset.set_digit(own, pattern, digit);
            }
            debug_assert_eq!(self.scale.of_plan(own), best.weight);
        }
        finished.map(|()| lock(&self.tally).plans)
    }

    fn run(&self, run: &Run, report: Report) -> Result<(), Halt> {
        let choices = count(self.outer) as u64;
        let tables = || {
            let sizes =
                [self.slots].into_iter().chain(self.folds.iter().map(|fold| fold.counts.len()));
            sizes.map(|size| vec![Costs::default(); size]).collect::<Vec<_>>()
        };
        let weigh = |tables: &mut Vec<_>, group: usize| {
            // Spare lanes repeat the last choice.
            let numbers =
                std::array::from_fn(|lane| ((group * LANES + lane) as u64).min(choices - 1));
            self.weigh(numbers, tables);
            let best = lock(&self.best).weight;
            report(best, (group * LANES) as f64 / choices as f64)
        };
        let groups = choices.div_ceil(LANES as u64) as usize;
        run.tasks(groups, self.coset.solutions() > SOLUTIONS_WORTH_THREADS, tables, weigh)
    }

    fn set_limits(&self, lanes: &mut Lanes<T::Weight>) {
        if self.is_counting {
            let limit = lock(&self.tally).presses + 1;
            let is_spare = |lane: usize| lane > 0 && lanes.numbers[lane] == lanes.numbers[lane - 1];
            lanes.limits =
                std::array::from_fn(|lane| T::narrowed(if is_spare(lane) { 0 } else { limit }));
        } else {
            let best = lock(&self.best);
            lanes.limits =
                lanes.numbers.map(|own| T::narrowed(best.weight + u64::from(own <= best.outer)));
        }
    }

    fn outer_plan(&self, number: u64) -> Vec<u8> {
        let mut plan = self.start.to_vec();
        let mut below = count(self.outer) as u64;
        for pattern in self.outer {
            below /= u64::from(pattern.order);
            self.coset.set_digit(
                &mut plan,
                pattern,
                (number / below % u64::from(pattern.order)) as u8,
            );
        }
        plan
    }

    fn weigh(&self, numbers: [u64; LANES], tables: &mut [Vec<Costs<T::Weight>>]) {
        let ring = self.coset.ring;
        let plans = numbers.map(|number| self.outer_plan(number));
        let mut lanes = Lanes {
            numbers,
            plans,
            multiples: vec![0; self.inner.len()],
            limits: Default::default(),
        };
        self.set_limits(&mut lanes);
        dispatch!(ring.vectors, simd => {
            let modulus = u32::from(ring.modulus());
            tables[0].fill(Costs::default());
            for (button, &Button { class, step }) in self.buttons.iter().enumerate() {
                let weight = self.scale.of_button(button);
                let mut times: [u32; LANES] = std::array::from_fn(|lane| lanes.plans[lane][button].into());
                for costs in &mut tables[0][class.first..][..usize::from(ring.modulus() / class.step)] {
                    for (cost, times) in costs.0.iter_mut().zip(&mut times) {
                        *cost += weight(*times);
                        let more = *times + u32::from(step);
                        *times = more.min(more.wrapping_sub(modulus));
                    }
                }
            }
            self.descend(simd, 0, tables, &mut lanes);
        });
    }

    fn descend<S: Simd>(
        &self,
        simd: S,
        depth: usize,
        tables: &mut [Vec<Costs<T::Weight>>],
        lanes: &mut Lanes<T::Weight>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let fold = &self.folds[depth];
                let Some((from, rest)) = tables.split_first_mut() else { return };
                let mut sources = &fold.sources[..];
                for multiple in 0..self.inner[depth].order {
                    lanes.multiples[depth] = multiple;
                    for (to, &count) in rest[0].iter_mut().zip(&fold.counts) {
                        let (own, later) = sources.split_at(count as usize);
                        sources = later;
                        let mut sum = Costs::default();
                        for &source in own {
                            sum.add(&from[source as usize]);
                        }
                        *to = sum;
                    }
                    if depth + 1 < self.folds.len() {
                        self.descend(simd, depth + 1, rest, lanes);
                        continue;
                    }
                    let weights = &rest[0][0].0;
                    let is_light = |lane: usize| weights[lane] < lanes.limits[lane];
                    if (0..LANES).fold(false, |any, lane| any | is_light(lane)) {
                        self.offer_light(weights, lanes);
                    }
                }
            },
        );
    }

    #[cold]
    fn offer_light(&self, weights: &[T::Weight; LANES], lanes: &mut Lanes<T::Weight>) {
        for (lane, &weight) in weights.iter().enumerate() {
            if weight < lanes.limits[lane] {
                self.offer(weight.into(), lane, lanes);
            }
        }
    }

    fn offer(&self, weight: u64, lane: usize, lanes: &mut Lanes<T::Weight>) {
        lock(&self.tally).add(weight);
        let digit = |own: &Pattern| {
            let added =
                self.inner.iter().zip(&lanes.multiples).map(|(pattern, &times)| {
                    self.coset.ring.times(pattern.presses[own.pivot], times)
                });
            added.fold(lanes.plans[lane][own.pivot], |sum, more| self.coset.ring.add(sum, more))
                / own.presses[own.pivot]
        };
        let choice = Choice {
            weight,
            outer: lanes.numbers[lane],
            inner_digits: self.inner.iter().map(digit).collect(),
        };
        let mut best = lock(&self.best);
        if choice < *best {
            *best = choice;
        }
        drop(best);
        self.set_limits(lanes);
    }
}

/// The outer choices that are weighed side by side.
struct Lanes<W> {
    numbers: [u64; LANES],
    plans: [Vec<u8>; LANES],
    multiples: Vec<u8>,
    /// What a solution must weigh less than. A tie counts only where it could come earlier.
    limits: [W; LANES],
}

impl Fold {
    /// Drops the last entry of every class's signature.
    fn new(ring: Ring, classes: &mut Classes, order: u8) -> Self {
        let shorter = |signature: &[u8]| signature[..signature.len() - 1].to_vec();
        let (merged, _) = lay_out(ring, classes.keys().map(|signature| shorter(signature)));
        let old: Vec<(&Vec<u8>, &Slots)> = classes.iter().collect();
        let mut counts = Vec::new();
        let mut sources = Vec::new();
        for multiple in 0..order {
            let families = old.chunk_by(|(a, _), (b, _)| a[..a.len() - 1] == b[..b.len() - 1]);
            for (family, slots) in families.zip(merged.values()) {
                for value in (0..ring.modulus()).step_by(slots.step.into()) {
                    counts.extend((multiple == 0).then_some(family.len() as u32));
                    sources.extend(family.iter().map(|(signature, own)| {
                        let shifted =
                            ring.add(value, ring.times(signature[signature.len() - 1], multiple));
                        (own.first + usize::from(shifted / own.step)) as u32
                    }));
                }
            }
        }
        *classes = merged;
        Self { counts, sources }
    }
}
