//! Bounds each candidate for a step, whatever the open steps before it are.
//!
//! Every cell's score is charged to the open steps so that each can be maximised alone, by one scan
//! of the real shapes. With step 0 at the top left and the candidate at the bottom right:
//!
//! ```text
//! p p p p .      p  private to step 0, which is charged its exact score
//! p s s s c      s  shared: charged by a `Pricing`
//! p s s s c      c  the candidate's alone
//! p s s s c      .  the tail's alone
//! . c c c c
//! ```

use fearless_simd::prelude::*;

use super::scan::Scanner;
use super::shapes::{Cells, footprint};
use super::shortfalls::Shortfalls;
use super::tail::{Charges, Gap, StandIn, Tail};

/// How the earlier steps are charged for a shared cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Price {
    /// Not at all: the candidate is scored on the stand-in. Good where effects are large.
    StandIn,
    /// Each for its positive effect, at the best weight that the cell could end with. A shift and a
    /// clamp never enlarge a gain. Good where effects are small, or seldom positive.
    Effect,
    /// Each for its own colour, at the best quality that its effect allows. Good where colours are rare.
    Colour,
}

/// For the cells whose colour the tail has decided, and for the others.
#[derive(Clone, Copy)]
pub(super) struct Pricing {
    pub(super) decided: Price,
    pub(super) undecided: Price,
}

/// A step that is to be chosen.
pub(super) struct Step<'a, S: Simd> {
    pub(super) tail: &'a Tail<S>,
    /// The number of open steps before it.
    pub(super) earlier: usize,
    /// Of every step: two bits each, the first lowest.
    pub(super) corners: usize,
    /// By the number of steps placed, and then by their corners.
    pub(super) stand_ins: &'a [Vec<StandIn>],
    /// The stand-in's effects, in white.
    pub(super) strongest: &'a Cells,
    pub(super) needed: i16,
}

impl<S: Simd> Step<'_, S> {
    #[inline(always)]
    pub(super) fn corner(&self, step: usize) -> usize {
        self.corners >> (2 * step) & 3
    }

    #[inline(always)]
    pub(super) fn stand_in(&self, placed: usize) -> &StandIn {
        &self.stand_ins[placed][self.corners % (1 << (2 * placed))]
    }

    /// The lanes that just one open step covers, which is an earlier one.
    #[inline(always)]
    fn private(&self) -> u64 {
        let own = footprint(self.corner(self.earlier));
        let mut once = own;
        let mut twice = own;
        for step in 0..self.earlier {
            twice |= once & footprint(self.corner(step));
            once |= footprint(self.corner(step));
        }
        once & !twice
    }

    /// The candidates' own charges, and the most of all the others; or `None` if no candidate can
    /// reach what is needed.
    #[inline(always)]
    pub(super) fn bound(
        &self,
        simd: S,
        pricing: Pricing,
        scanner: &mut Scanner,
        mut shortfalls: Option<&mut Shortfalls>,
    ) -> Option<(Gap, i32)> {
        let private = self.private();
        let undecided = self.tail.undecided();
        let priced = |price: Price| {
            let lanes = |own: Price, lanes: u64| if own == price { lanes & !private } else { 0 };
            lanes(pricing.decided, !undecided) | lanes(pricing.undecided, undecided)
        };
        let effects = priced(Price::Effect);
        let colours = priced(Price::Colour);
        let including = self.stand_in(self.earlier + 1);
        let mut counted = !0;
        let mut later = *self.tail;
        let mut others = 0;
        for step in (0..self.earlier).rev() {
            let corner = self.corner(step);
            let mut floor = 0;
            let exact = private & footprint(corner);
            counted &= !exact;
            if effects | colours == 0 {
                if exact == 0 && shortfalls.is_none() {
                    continue;
                }
                floor = self.needed - others as i16 - self.tail.score(simd, including, counted);
            }
            let gap = if effects | colours == 0 {
                self.tail.gap(simd, &StandIn::EMPTY, corner, exact)
            } else {
                later = later.after(simd, self.strongest, self.corner(step + 1));
                let charges =
                    Charges { exact, effects, colours, before: self.stand_in(step), including };
                self.tail.charges(simd, &later, corner, &charges)
            };
            others += i32::from(match &mut shortfalls {
                Some(shortfalls) => shortfalls.note(simd, &gap, scanner)?,
                None => scanner.highest(simd, &gap, floor)?,
            });
        }
        let before = self.stand_in(self.earlier).without(simd, effects, colours);
        Some((self.tail.gap(simd, &before, self.corner(self.earlier), counted), others))
    }
}
