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

use super::plan::Plan;

use super::tariff::{Tariff, weigh};
use crate::algebra::kernel::Kernel;
use crate::algebra::modular::{Howell, Ring};
use crate::halt::{Halt, Poll};

/// Plans are padded to whole vectors of this many buttons.
pub(crate) const CHUNK: usize = 32;
const BUTTONS_PER_POLL: usize = 256;

pub(crate) struct Coset {
    pub(crate) ring: Ring,
    /// The buttons that some pattern presses. A plan of the part has a number for each.
    buttons: Vec<u32>,
    pub(crate) patterns: Vec<Pattern>,
    /// For those buttons.
    pub(crate) tariff: Option<Tariff>,
}

pub(crate) struct Pattern {
    pub(crate) pivot: usize,
    /// How many of its multiples differ at the pivot.
    pub(crate) order: u8,
    pub(crate) presses: Vec<u8>,
}

/// How many solutions the patterns span.
pub(crate) fn count(patterns: &[Pattern]) -> f64 {
    patterns.iter().map(|pattern| f64::from(pattern.order)).product()
}

impl Coset {
    pub(crate) fn new(
        ring: Ring,
        kernel: &dyn Kernel,
        tariff: Option<&Tariff>,
        poll: Poll,
    ) -> Result<Self, Halt> {
        let rows: Vec<_> = (0..kernel.nullity()).map(|pattern| kernel.entries(pattern)).collect();
        let mut buttons = Vec::with_capacity(rows.iter().map(|row| row.len()).sum());
        rows.iter().for_each(|row| buttons.extend(row.iter().map(|entry| entry.index)));
        // The rows are sorted, which a stable sort makes use of.
        buttons.sort();
        buttons.dedup();
        let length = buttons.len().next_multiple_of(CHUNK);
        let mut howell = Howell::new(ring, length);
        for row in rows {
            let mut dense = vec![0; length];
            let mut place = 0;
            for entry in row.iter() {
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
        let tariff = tariff.map(|tariff| tariff.only(&buttons));
        Ok(Self { ring, buttons, patterns: howell.into_rows().map(pattern).collect(), tariff })
    }

    pub(crate) fn buttons(&self) -> usize {
        self.buttons.len()
    }

    pub(crate) fn cost(&self, own: &[u8]) -> u64 {
        weigh(self.tariff.as_ref(), own)
    }

    pub(crate) fn solutions(&self) -> f64 {
        count(&self.patterns)
    }

    /// The part's share of a whole plan.
    pub(crate) fn own(&self, plan: &Plan) -> Vec<u8> {
        let mut own = vec![0; self.buttons.len().next_multiple_of(CHUNK)];
        own.iter_mut()
            .zip(&self.buttons)
            .for_each(|(times, &button)| *times = plan.get(button as usize));
        own
    }

    /// `plan` with another share.
    pub(crate) fn placed(&self, own: &[u8], plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        self.buttons.iter().zip(own).for_each(|(&button, &times)| plan.set(button as usize, times));
        plan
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
}
