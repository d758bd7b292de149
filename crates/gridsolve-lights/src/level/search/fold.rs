//! Weighs every solution of a part by a transform over its group, in integers.
//!
//! The last few patterns are *inner*. Buttons that they press alike, up to a unit, form a class, and
//! a table says what each class costs for each value that those patterns may give it. Choosing one
//! pattern's multiple shifts each class's costs, and merges the classes that only it told apart:
//!
//! ```text
//! table[class without the pattern][v] += table[class][v + multiple * the class's press]
//! ```
//!
//! The last table has one entry, the weight. That is about K additions for each inner pattern and
//! solution, whatever the number of buttons. Vector lanes hold different choices of the outer patterns.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*, u32x16};
use grid_core::row::bits;
use grid_core::{Run, Stopped, lock};

use super::coset::{Coset, Pattern, count};
use crate::level::solution::presses;
use crate::modular::{Ring, gcd};

const LANES: usize = 16;
/// The most solutions in a lane between looks at the clock.
const MOST_INNER: f64 = 1e6;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Costs([u32; LANES]);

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

/// A weight, the number of the outer choice, and the inner digits: the order of the plans.
type Choice = (u32, u64, Vec<u8>);

struct Transform<'a> {
    coset: &'a Coset,
    start: &'a [u8],
    outer: &'a [Pattern],
    inner: &'a [Pattern],
    /// Each button's class, and how far a step of that class moves it.
    buttons: Vec<(Slots, u8)>,
    folds: Vec<Fold>,
    slots: usize,
    best: Mutex<Choice>,
}

/// Makes `own` the least of the lightest solutions, or the best so far once `poll` stops it.
pub(super) fn improve(
    coset: &Coset,
    own: &mut Vec<u8>,
    run: &Run,
    poll: &(dyn Fn(u64) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    let start = own.clone();
    let transform = Transform::new(coset, &start, run);
    let choices = count(transform.outer) as u64;
    let tables = || {
        let sizes = transform.folds.iter().map(|fold| fold.counts.len());
        [transform.slots]
            .into_iter()
            .chain(sizes)
            .map(|size| vec![Costs::default(); size])
            .collect::<Vec<_>>()
    };
    let finished = run.tasks(
        choices.div_ceil(LANES as u64) as usize,
        coset.solutions() > 1e6,
        tables,
        |tables, group| {
            // Spare lanes repeat the last choice.
            transform.weigh(
                std::array::from_fn(|lane| ((group * LANES + lane) as u64).min(choices - 1)),
                tables,
            );
            let best = lock(&transform.best).0;
            poll(best.into())
        },
    );
    let (_, number, digits) = lock(&transform.best).clone();
    if number < choices {
        *own = transform.outer_plan(number);
        transform
            .inner
            .iter()
            .zip(digits)
            .for_each(|(pattern, digit)| coset.set_digit(own, pattern, digit));
    }
    finished
}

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

impl<'a> Transform<'a> {
    fn new(coset: &'a Coset, start: &'a [u8], run: &Run) -> Self {
        let ring = coset.ring;
        let patterns = &coset.patterns[..];
        let colours = f64::from(ring.modulus());
        let buttons = start.len() as f64;
        // Enough inner solutions to pay for the first table, and enough outer ones to fill the lanes.
        let may_grow = |&split: &usize| {
            let now = count(&patterns[split..]);
            let then = count(&patterns[split - 1..]);
            let slots = (then / ring.units().count() as f64).min(buttons) * colours;
            let bytes = slots * (4.0 * colours + 128.0 * run.threads() as f64);
            now < 16.0 * buttons * colours
                && then <= MOST_INNER
                && count(&patterns[..split - 1]) >= 64.0
                && bytes <= run.memory() as f64 / 2.0
        };
        let split = (1..patterns.len()).rev().find(|split| !may_grow(split)).unwrap_or(0);
        let (outer, inner) = patterns.split_at(split);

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
        let normal: Vec<(Vec<u8>, u8)> = (0..start.len())
            .map(|button| (button, least_unit(button)))
            .map(|(button, unit)| (signature(button, unit).collect(), ring.normalise(unit).0))
            .collect();
        let (mut classes, slots) = lay_out(ring, normal.iter().map(|normal| normal.0.clone()));
        let buttons = normal
            .iter()
            .map(|(signature, inverse)| {
                (classes[signature], ring.times(*inverse, classes[signature].step % ring.modulus()))
            })
            .collect();
        let folds =
            inner.iter().map(|pattern| Fold::new(ring, &mut classes, pattern.order)).collect();
        let best = Mutex::new((presses(start) as u32, u64::MAX, Vec::new()));
        Self { coset, start, outer, inner, buttons, folds, slots, best }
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

    fn weigh(&self, numbers: [u64; LANES], tables: &mut [Vec<Costs>]) {
        let ring = self.coset.ring;
        let plans = numbers.map(|number| self.outer_plan(number));
        let mut lanes =
            Lanes { numbers, plans, multiples: vec![0; self.inner.len()], limits: [0; LANES] };
        lanes.set_limits(&lock(&self.best));
        dispatch!(ring.vectors, simd => {
            let modulus = u32::from(ring.modulus());
            tables[0].fill(Costs::default());
            for (button, &(slots, step)) in self.buttons.iter().enumerate() {
                let mut times = u32x16::from_fn(simd, |lane| lanes.plans[lane][button].into());
                for costs in &mut tables[0][slots.first..][..usize::from(ring.modulus() / slots.step)] {
                    (u32x16::load_array_ref(simd, &costs.0) + times).store_array(&mut costs.0);
                    times += u32::from(step);
                    times = times.min(times - modulus);
                }
            }
            self.descend(simd, 0, tables, &mut lanes);
        });
    }

    fn descend<S: Simd>(
        &self,
        simd: S,
        depth: usize,
        tables: &mut [Vec<Costs>],
        lanes: &mut Lanes,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (fold, Some((from, rest))) = (&self.folds[depth], tables.split_first_mut())
                else {
                    return;
                };
                let mut sources = &fold.sources[..];
                for multiple in 0..self.inner[depth].order {
                    lanes.multiples[depth] = multiple;
                    for (to, &count) in rest[0].iter_mut().zip(&fold.counts) {
                        let (own, mut sum);
                        (own, sources) = sources.split_at(count as usize);
                        sum = u32x16::splat(simd, 0);
                        for &source in own {
                            sum += u32x16::load_array_ref(simd, &from[source as usize].0);
                        }
                        sum.store_array(&mut to.0);
                    }
                    if depth + 1 < self.folds.len() {
                        self.descend(simd, depth + 1, rest, lanes);
                        continue;
                    }
                    let weights = &rest[0][0].0;
                    let light = u32x16::load_array_ref(simd, weights)
                        .simd_lt(u32x16::load_array_ref(simd, &lanes.limits));
                    bits(light.to_bitmask())
                        .for_each(|lane| self.offer(weights[lane], lane, lanes));
                }
            },
        );
    }

    #[cold]
    fn offer(&self, weight: u32, lane: usize, lanes: &mut Lanes) {
        let digit = |own: &Pattern| {
            let added =
                self.inner.iter().zip(&lanes.multiples).map(|(pattern, &times)| {
                    self.coset.ring.times(pattern.presses[own.pivot], times)
                });
            added.fold(lanes.plans[lane][own.pivot], |sum, more| self.coset.ring.add(sum, more))
                / own.presses[own.pivot]
        };
        let choice = (weight, lanes.numbers[lane], self.inner.iter().map(digit).collect());
        let mut best = lock(&self.best);
        if choice < *best {
            *best = choice;
        }
        lanes.set_limits(&best);
    }
}

/// The outer choices that are weighed side by side.
struct Lanes {
    numbers: [u64; LANES],
    plans: [Vec<u8>; LANES],
    multiples: Vec<u8>,
    /// What a solution must weigh less than. A tie counts only where it could come earlier.
    limits: [u32; LANES],
}

impl Lanes {
    fn set_limits(&mut self, &(weight, number, _): &Choice) {
        self.limits = self.numbers.map(|own| weight + u32::from(own <= number));
    }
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
            let families = old.chunk_by(|a, b| a.0[..a.0.len() - 1] == b.0[..b.0.len() - 1]);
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
