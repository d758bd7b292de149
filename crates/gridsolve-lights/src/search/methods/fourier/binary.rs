//! Costs in two colours. The transform is then that of Walsh and Hadamard, which takes far fewer additions.
//!
//! Give each button a *signature*, with a bit for each pattern that presses it, and count its cost as
//! positive where it is not pressed. The transform of those costs then gives each solution's *score*,
//! which is all the costs less twice its own. The low bits of a solution's index are transformed, and
//! the high bits are tried in turn, a few side by side.

use std::sync::Mutex;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i64x4};
use grid_core::{Run, lock};

use super::SOLUTIONS_WORTH_THREADS;
use crate::halt::Halt;
use crate::search::coset::Coset;
use crate::search::tally::Tally;
use crate::search::tariff::{Tariff, weigh};

const LANES: usize = 4;
/// A table has a few entries for each button, so that filling it costs less than transforming it.
const SPARE_BITS: u32 = 2;
const LEAST_LOW_BITS: u32 = 9;
const MOST_LOW_BITS: u32 = 16;
/// Of a task, between looks at the clock.
const LOW_AND_MIDDLE_BITS: u32 = 16;

type Scores = [i64; LANES];

struct Term {
    signature: u64,
    /// Negative if the solution with index 0 presses the button.
    cost: i64,
}

/// The highest score, the first index that has it, and how many do.
#[derive(Clone, Copy)]
struct Best {
    score: i64,
    index: u64,
    count: u64,
}

impl Best {
    const NONE: Self = Self { score: i64::MIN, index: 0, count: 0 };

    fn add(&mut self, other: Self) {
        if other.score > self.score {
            *self = other;
        } else if other.score == self.score {
            self.index = self.index.min(other.index);
            self.count += other.count;
        }
    }
}

/// Makes `own` the least of the cheapest solutions, or the best so far once `poll` stops it, and counts
/// those. No button may be locked.
pub(super) fn improve(
    coset: &Coset,
    own: &mut Vec<u8>,
    tariff: &Tariff,
    run: &Run,
    poll: &(dyn Fn(u64) -> Result<(), Halt> + Sync),
) -> Result<Tally, Halt> {
    debug_assert!(tariff.prices.iter().all(|price| price.limit == 1));
    let (first, patterns) = in_order_of_plans(coset, own);
    let term = |button: usize| {
        let signature =
            patterns.iter().fold(0, |bits, pattern| bits << 1 | u64::from(pattern[button]));
        let cost = i64::from(tariff.prices[button].cost);
        Term { signature, cost: if first[button] == 0 { cost } else { -cost } }
    };
    let terms: Vec<Term> = (0..coset.buttons()).map(term).collect();
    let total: i64 = terms.iter().map(|term| term.cost.abs()).sum();
    let known = weigh(Some(tariff), own);
    let cost_of = |best: Best| {
        if best.count == 0 { u64::MAX } else { (total - best.score).cast_unsigned() / 2 }
    };

    let bits = patterns.len() as u32;
    let low_bits =
        (terms.len().ilog2() + SPARE_BITS).clamp(LEAST_LOW_BITS, MOST_LOW_BITS).min(bits);
    let highs = 1u64 << (bits - low_bits);
    let per_task = (LANES as u64) << LOW_AND_MIDDLE_BITS.saturating_sub(low_bits);
    let best = Mutex::new(Best::NONE);
    let task = |table: &mut Vec<Scores>, task: usize| {
        let start = task as u64 * per_task;
        let mut found = Best { count: 0, index: u64::MAX, ..*lock(&best) };
        dispatch!(coset.ring.vectors, simd => for high in (start..highs.min(start + per_task)).step_by(LANES) {
            fill(table, &terms, high);
            transform(simd, table);
            collect(table, high..highs, &mut found);
        });
        let mut best = lock(&best);
        best.add(found);
        let cost = cost_of(*best);
        drop(best);
        poll(cost.min(known))
    };
    let table = || vec![Scores::default(); 1 << low_bits];
    let tasks = highs.div_ceil(per_task) as usize;
    let finished = run.tasks(tasks, coset.solutions() > SOLUTIONS_WORTH_THREADS, table, task);

    let best = *lock(&best);
    if cost_of(best) <= known {
        *own = first;
        for (bit, pattern) in patterns.iter().rev().enumerate() {
            coset.ring.add_scaled(own, pattern, (best.index >> bit & 1) as u8);
        }
        debug_assert_eq!(weigh(Some(tariff), own), cost_of(best));
    }
    finished.map(|()| Tally { presses: cost_of(best), plans: best.count })
}

/// A solution that presses no pivot, and patterns that press only their own. With the first pattern as
/// the highest bit, a lower index is then a lesser plan.
fn in_order_of_plans(coset: &Coset, own: &[u8]) -> (Vec<u8>, Vec<Vec<u8>>) {
    let cleared = |plan: &[u8], from: usize| {
        let mut plan = plan.to_vec();
        coset.patterns[from..].iter().for_each(|pattern| coset.set_digit(&mut plan, pattern, 0));
        plan
    };
    let patterns =
        (1..).zip(&coset.patterns).map(|(next, pattern)| cleared(&pattern.presses, next));
    (cleared(own, 0), patterns.collect())
}

/// The lanes are for the high bits from `high` on.
#[inline(always)]
fn fill(table: &mut [Scores], terms: &[Term], high: u64) {
    let low_bits = table.len().ilog2();
    table.fill(Scores::default());
    for term in terms {
        let entry = &mut table[term.signature as usize & (table.len() - 1)];
        for (score, high) in entry.iter_mut().zip(high..) {
            let is_flipped = (term.signature >> low_bits & high).count_ones() % 2 == 1;
            *score += if is_flipped { -term.cost } else { term.cost };
        }
    }
}

#[inline(always)]
fn transform<S: Simd>(simd: S, table: &mut [Scores]) {
    let load = |scores: &Scores| i64x4::load_array_ref(simd, scores);
    let mut width = 1;
    // Two levels at a time halve the loads and the stores.
    while 4 * width <= table.len() {
        for block in table.chunks_exact_mut(4 * width) {
            let (low, high) = block.split_at_mut(2 * width);
            let (a, b) = low.split_at_mut(width);
            let (c, d) = high.split_at_mut(width);
            for ((a, b), (c, d)) in a.iter_mut().zip(b).zip(c.iter_mut().zip(d)) {
                let sums = [load(a) + load(b), load(c) + load(d)];
                let differences = [load(a) - load(b), load(c) - load(d)];
                (sums[0] + sums[1]).store_array(a);
                (differences[0] + differences[1]).store_array(b);
                (sums[0] - sums[1]).store_array(c);
                (differences[0] - differences[1]).store_array(d);
            }
        }
        width *= 4;
    }
    let (low, high) = table.split_at_mut(width);
    for (a, b) in low.iter_mut().zip(high) {
        let difference = load(a) - load(b);
        (load(a) + load(b)).store_array(a);
        difference.store_array(b);
    }
}

/// Lanes past the end of `highs` are spare.
#[inline(always)]
fn collect(table: &[Scores], highs: std::ops::Range<u64>, best: &mut Best) {
    if !table.as_flattened().iter().fold(false, |any, &score| any | (score >= best.score)) {
        return;
    }
    for (low, scores) in (0..).zip(table) {
        for (high, &score) in highs.clone().zip(scores) {
            best.add(Best { score, index: high * table.len() as u64 + low, count: 1 });
        }
    }
}
