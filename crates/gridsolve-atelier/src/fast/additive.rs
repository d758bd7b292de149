//! A second bound, for small effects that never clamp.
//!
//! The stand-in has the best effect in every cell at once, which no ingredient has. But an earlier
//! placement can raise a cell's final quality by at most its positive effect there. So each one adds
//! at most what the best real shape's positive effects are worth, whatever the others are.
//!
//! It only drops candidates and never orders them, so the plan does not depend on when it is used.

use fearless_simd::prelude::*;

use super::Ranked;
use super::scan::Scanner;
use super::tail::{StandIn, Tail};

/// The bound is tried at every step while it has credit, and otherwise at one in so many.
const RETRY: u32 = 64;

#[derive(Default)]
pub(super) struct Additive {
    /// Placements that it has saved, less those that it has evaluated.
    credit: i64,
    skipped: u32,
    passing: Vec<Ranked>,
}

/// The step whose candidates are to be sifted.
pub(super) struct Step<'a, S: Simd> {
    pub(super) tail: &'a Tail<S>,
    /// The stand-in for the earlier steps, and that with this step too. Only their colours are used.
    pub(super) colours: [&'a StandIn; 2],
    /// The corners of the earlier steps, and then of this one.
    pub(super) corners: &'a [usize],
    pub(super) needed: i16,
}

impl Additive {
    /// Drops those of the candidates from `start` on, which are in the order of their shapes, that
    /// cannot reach what is needed.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<S>,
        scanner: &mut Scanner,
        stack: &mut Vec<Ranked>,
        start: usize,
    ) {
        self.skipped += 1;
        let (Some((&own, earlier)), count) = (step.corners.split_last(), stack.len() - start)
        else {
            return;
        };
        if count <= earlier.len() || (self.credit < 0 && self.skipped < RETRY) {
            return;
        }
        let (before, mut needed) = (scanner.evaluated, i32::from(step.needed));
        for &corner in earlier {
            let gains = step.tail.gains(simd, step.colours[1], corner);
            needed -= i32::from(scanner.highest(simd, &gains, 0).unwrap_or(0));
        }
        if needed > 0 {
            self.passing.clear();
            let alone = step.tail.gap(simd, &step.colours[0].emptied(), own, !0);
            scanner.collect(simd, &alone, needed as i16, &mut self.passing);
            let mut kept = start;
            for at in start..stack.len() {
                stack[kept] = stack[at];
                kept += usize::from(
                    self.passing
                        .binary_search_by_key(&stack[at].index(), |own| own.index())
                        .is_ok(),
                );
            }
            stack.truncate(kept);
        }
        // Each candidate that is dropped would have cost at least one scan.
        let (spent, dropped) =
            ((scanner.evaluated - before) as i64, (start + count - stack.len()) as i64);
        self.credit = (self.credit + dropped * spent / step.corners.len() as i64 - spent)
            .clamp(-spent, 256 * spent);
        self.skipped = 0;
    }
}
