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

use fearless_simd::dispatch;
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

impl Coset {
    pub(super) fn new<'a>(ring: Ring, rows: impl Iterator<Item = &'a [Entry]> + Clone) -> Self {
        let mut buttons: Vec<u32> = rows.clone().flatten().map(|entry| entry.index).collect();
        buttons.sort_unstable();
        buttons.dedup();
        let length = buttons.len().next_multiple_of(CHUNK);
        let mut howell = Howell::new(ring, length);
        for row in rows {
            let (mut dense, mut place) = (vec![0; length], 0);
            for entry in row {
                place += buttons[place..].partition_point(|&button| button < entry.index);
                dense[place] = entry.value;
            }
            howell.insert(dense);
        }
        let pattern = |(pivot, row): (usize, &[u8])| Pattern {
            pivot,
            order: ring.modulus() / row[pivot],
            presses: row.to_vec(),
        };
        Self { ring, buttons, patterns: howell.rows_from(0).map(pattern).collect() }
    }

    pub(super) fn solutions(&self) -> f64 {
        self.patterns.iter().map(|pattern| f64::from(pattern.order)).product()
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
        while !self.descend(&mut own, *bound + 1, &mut steps, poll)? {
            *bound += 1;
        }
        self.put(&own, plan);
        Ok(())
    }

    /// Goes through the plans in order, leaving each branch once its settled buttons have `limit`
    /// presses. Makes `best` the least of the lightest below that, and returns whether there is one.
    pub(super) fn descend(
        &self,
        best: &mut [u8],
        mut limit: u64,
        steps: &mut u64,
        poll: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<bool, Stopped> {
        let (ring, last, first_limit) = (self.ring, self.patterns.len() - 1, limit);
        // Each pattern's digit, and the presses before its pivot. Adding a pattern once more after
        // its last digit only changes what later patterns can, so one plan serves every depth.
        let (mut own, mut levels) = (best.to_vec(), vec![(0u8, 0u64); last + 1]);
        let mut depth = 0;
        self.set_digit(&mut own, &self.patterns[0], 0);
        dispatch!(ring.level, _ => loop {
            *steps = steps.checked_sub(1).ok_or(Stopped)?;
            if (*steps).is_multiple_of(1 << 12) {
                poll()?;
            }
            if depth == last {
                let weight = total(&own);
                if weight < limit {
                    limit = weight;
                    best.copy_from_slice(&own);
                }
            } else {
                let next = &self.patterns[depth + 1];
                let settled = levels[depth].1 + presses(&own[self.patterns[depth].pivot..next.pivot]);
                if settled < limit {
                    depth += 1;
                    levels[depth] = (0, settled);
                    if own[next.pivot] >= next.presses[next.pivot] {
                        self.set_digit(&mut own, next, 0);
                    }
                    continue;
                }
            }
            while levels[depth].0 + 1 == self.patterns[depth].order {
                let Some(above) = depth.checked_sub(1) else { return Ok(limit < first_limit) };
                depth = above;
            }
            levels[depth].0 += 1;
            let chunks = own.as_chunks_mut::<CHUNK>().0.iter_mut();
            for (own, pattern) in chunks.zip(self.patterns[depth].presses.as_chunks::<CHUNK>().0) {
                *own = std::array::from_fn(|at| ring.add(own[at], pattern[at]));
            }
        })
    }
}

#[inline(always)]
fn total(own: &[u8]) -> u64 {
    let mut total = 0;
    for chunk in own.as_chunks::<CHUNK>().0 {
        total += u64::from(chunk.iter().map(|&times| u32::from(times)).sum::<u32>());
    }
    total
}
