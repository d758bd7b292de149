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

use fearless_simd::{dispatch, prelude::*, u8x32, u16x16};
use grid_core::Stopped;

use crate::level::solution::presses;
use crate::modular::{Entry, Howell, Ring};

/// Plans are padded to whole vectors of this many buttons.
const CHUNK: usize = 32;

pub(super) struct Coset {
    pub(super) ring: Ring,
    /// The buttons that some pattern presses. A plan of the part has a number for each.
    buttons: Vec<u32>,
    pub(super) patterns: Vec<Pattern>,
}

pub(super) struct Pattern {
    pub(super) pivot: usize,
    /// How many of its multiples differ at the pivot.
    pub(super) order: u8,
    pub(super) presses: Vec<u8>,
}

/// How many solutions the patterns span.
pub(super) fn count(patterns: &[Pattern]) -> f64 {
    patterns.iter().map(|pattern| f64::from(pattern.order)).product()
}

impl Coset {
    pub(super) fn new<'a>(ring: Ring, rows: impl Iterator<Item = &'a [Entry]> + Clone) -> Self {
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
        }
        let pattern = |(pivot, row): (usize, Vec<u8>)| Pattern {
            pivot,
            order: ring.modulus() / row[pivot],
            presses: row,
        };
        Self { ring, buttons, patterns: howell.into_rows().map(pattern).collect() }
    }

    pub(super) fn solutions(&self) -> f64 {
        count(&self.patterns)
    }

    /// The part's share of a whole plan.
    pub(super) fn own(&self, plan: &[u8]) -> Vec<u8> {
        let mut own = vec![0; self.buttons.len().next_multiple_of(CHUNK)];
        own.iter_mut()
            .zip(&self.buttons)
            .for_each(|(times, &button)| *times = plan[button as usize]);
        own
    }

    pub(super) fn put(&self, own: &[u8], plan: &mut [u8]) {
        self.buttons.iter().zip(own).for_each(|(&button, &times)| plan[button as usize] = times);
    }

    /// Adds the multiple of a pattern that gives its pivot the `digit`-th lowest value.
    pub(super) fn set_digit(&self, own: &mut [u8], pattern: &Pattern, digit: u8) {
        let present = own[pattern.pivot] / pattern.presses[pattern.pivot];
        self.ring.add_scaled(
            own,
            &pattern.presses,
            self.ring.add(digit, self.ring.negative(present)),
        );
    }

    /// Raises `bound` one press at a time, for about so many `steps`, until a plan is that light.
    pub(super) fn deepen(
        &self,
        plan: &mut [u8],
        bound: &mut u64,
        steps: u64,
        poll: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut own = self.own(plan);
        let mut steps = steps / (1 + own.len() as u64 / 512);
        while !self.descend(&mut own, *bound, &mut steps, poll)? {
            *bound += 1;
        }
        self.put(&own, plan);
        Ok(())
    }

    /// Goes through the plans, leaving each branch once its settled buttons have over `most` presses.
    /// Makes `best` the least of the lightest within that, and returns whether there is one.
    pub(super) fn descend(
        &self,
        best: &mut [u8],
        mut most: u64,
        steps: &mut u64,
        poll: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<bool, Stopped> {
        let patterns = &self.patterns[..];
        let last = self.patterns.len() - 1;
        let mut is_found = false;
        // How often each pattern has been added, and the presses before its pivot. Any run of its
        // multiples covers all of its digits, so nothing is taken back and one plan serves every depth.
        let mut own = best.to_vec();
        let mut levels = vec![(1u8, 0u64); last + 1];
        let mut depth = 0;
        dispatch!(self.ring.vectors, simd => loop {
            *steps = steps.checked_sub(1).ok_or(Stopped)?;
            if steps.is_multiple_of(1 << 10) {
                poll()?;
            }
            if depth == last {
                for _ in 0..patterns[last].order {
                    let weight = self.add(simd, &mut own, &patterns[last]);
                    if weight < most || (weight == most && (!is_found || own[..] < *best)) {
                        most = weight;
                        is_found = true;
                        best.copy_from_slice(&own);
                    }
                }
                levels[last].0 = patterns[last].order;
            } else {
                let settled = levels[depth].1 + presses(&own[patterns[depth].pivot..patterns[depth + 1].pivot]);
                if settled <= most {
                    depth += 1;
                    levels[depth] = (1, settled);
                    continue;
                }
            }
            while levels[depth].0 == patterns[depth].order {
                let Some(above) = depth.checked_sub(1) else { return Ok(is_found) };
                depth = above;
            }
            levels[depth].0 += 1;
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
