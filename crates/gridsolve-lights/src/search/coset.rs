//! One part's solutions, numbered so that their order is that of the plans.
//!
//! In Howell form each pattern presses a first button, its pivot, that no later one does. Choosing
//! the patterns' multiples in turn therefore settles the plan from left to right:
//!
//! ```text
//! pattern 0    1 2 . . 1 2 . 1
//! pattern 1        1 . 2 . 1 1        after digit 0, the first two buttons are settled
//! pattern 2          1 1 . 2 2
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u16x16};

use super::tally::Tally;
use crate::algebra::modular::{Entry, Howell, Ring};
use crate::halt::{Halt, Poll};
use crate::level::solution::presses;

/// Plans are padded to whole vectors of this many buttons.
const CHUNK: usize = 32;
const BUTTONS_PER_POLL: usize = 256;
/// The buttons that a descent handles between looks at the clock.
const WORK_PER_POLL: u64 = 1 << 18;

pub(crate) struct Coset {
    pub(crate) ring: Ring,
    /// The buttons that some pattern presses. A plan of the part has a number for each.
    buttons: Vec<u32>,
    pub(crate) patterns: Vec<Pattern>,
}

pub(crate) struct Pattern {
    pub(crate) pivot: usize,
    /// How many of its multiples differ at the pivot.
    pub(crate) order: u8,
    pub(crate) presses: Vec<u8>,
}

/// Where a descent stands at one pattern.
#[derive(Clone, Copy)]
struct Depth {
    /// How many of its digits.
    tried: u8,
    /// The presses before its pivot.
    settled: u64,
}

/// How many solutions the patterns span.
pub(crate) fn count(patterns: &[Pattern]) -> f64 {
    patterns.iter().map(|pattern| f64::from(pattern.order)).product()
}

impl Coset {
    pub(crate) fn new<'a>(
        ring: Ring,
        rows: impl Iterator<Item = &'a [Entry]> + Clone,
        poll: Poll,
    ) -> Result<Self, Halt> {
        let mut buttons = Vec::with_capacity(rows.clone().map(<[_]>::len).sum());
        rows.clone().for_each(|row| buttons.extend(row.iter().map(|entry| entry.index)));
        // The rows are sorted, which a stable sort makes use of.
        buttons.sort();
        buttons.dedup();
        let length = buttons.len().next_multiple_of(CHUNK);
        let mut howell = Howell::new(ring, length);
        for row in rows {
            let mut dense = vec![0; length];
            let mut place = 0;
            for entry in row {
                while buttons[place] < entry.index {
                    place += 1;
                }
                dense[place] = entry.value;
            }
            howell.insert(dense);
            if length > BUTTONS_PER_POLL {
                poll()?;
            }
        }
        let pattern = |(pivot, row): (usize, Vec<u8>)| Pattern {
            pivot,
            order: ring.modulus() / row[pivot],
            presses: row,
        };
        Ok(Self { ring, buttons, patterns: howell.into_rows().map(pattern).collect() })
    }

    pub(crate) fn buttons(&self) -> usize {
        self.buttons.len()
    }

    pub(crate) fn members(&self) -> &[u32] {
        &self.buttons
    }

    pub(crate) fn solutions(&self) -> f64 {
        count(&self.patterns)
    }

    /// The part's share of a whole plan.
    pub(crate) fn own(&self, plan: &[u8]) -> Vec<u8> {
        let mut own = vec![0; self.buttons.len().next_multiple_of(CHUNK)];
        own.iter_mut()
            .zip(&self.buttons)
            .for_each(|(times, &button)| *times = plan[button as usize]);
        own
    }

    pub(crate) fn put(&self, own: &[u8], plan: &mut [u8]) {
        self.buttons.iter().zip(own).for_each(|(&button, &times)| plan[button as usize] = times);
    }

    /// Adds the multiple of a pattern that gives its pivot the `digit`-th lowest value.
    pub(crate) fn set_digit(&self, own: &mut [u8], pattern: &Pattern, digit: u8) {
        let present = own[pattern.pivot] / pattern.presses[pattern.pivot];
        self.ring.add_scaled(
            own,
            &pattern.presses,
            self.ring.add(digit, self.ring.negative(present)),
        );
    }

    /// Goes through the plans, leaving each branch once its settled buttons have over `most` presses.
    /// Makes `best` the least of the lightest within that, and returns how many those are.
    pub(crate) fn descend(
        &self,
        best: &mut [u8],
        most: u64,
        steps: &mut u64,
        poll: Poll,
    ) -> Result<u64, Halt> {
        let patterns = &self.patterns[..];
        let last = self.patterns.len() - 1;
        let mut tally = Tally::up_to(most);
        // Any run of a pattern's multiples covers all of its digits, so nothing is taken back, and one
        // plan serves every depth.
        let mut own = best.to_vec();
        let mut depths = vec![Depth { tried: 1, settled: 0 }; last + 1];
        let mut depth = 0;
        let steps_per_poll = (WORK_PER_POLL / own.len() as u64).next_power_of_two();
        dispatch!(self.ring.vectors, simd => loop {
            let pattern = &patterns[depth];
            *steps = steps.checked_sub(1).ok_or(Halt::Spent)?;
            if *steps & (steps_per_poll - 1) == 0 {
                poll()?;
            }
            if depth == last {
                for _ in 0..pattern.order {
                    let weight = self.add(simd, &mut own, pattern);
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
                if settled <= tally.presses {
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
            self.add(simd, &mut own, &patterns[depth]);
        })
    }

    /// `own[button] = (own[button] + pattern[button]) % K`, and returns the sum of those.
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, own: &mut [u8], pattern: &Pattern) -> u64 {
        let own = own.as_chunks_mut::<CHUNK>().0;
        let added = pattern.presses.as_chunks::<CHUNK>().0;
        let mut total = 0;
        // So many chunks fit a sum of 16 bits.
        for (own, added) in own.chunks_mut(32).zip(added.chunks(32)) {
            let mut sums = u16x16::splat(simd, 0);
            for (own, added) in own.iter_mut().zip(added) {
                let sum = u8x32::load_array_ref(simd, own) + u8x32::load_array_ref(simd, added);
                let sum = sum.min(sum - self.ring.modulus());
                sum.store_array(own);
                let (low, high) = sum.widen();
                sums += low + high;
            }
            total += u64::from(sums.reduce_sum());
        }
        total
    }
}
