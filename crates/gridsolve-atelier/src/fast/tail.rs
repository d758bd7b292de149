//! The vector kernels: what the later placements do to a kiln, and scoring candidates before them.
//!
//! Vectors are used in two ways. A [`Tail`] has a lane for each cell of the kiln:
//!
//! ```text
//!  0  1  2  3  4
//!  5  6  7  8  9        lanes 25 to 31 stay empty
//! 10 11 12 13 14
//! 15 16 17 18 19        corner 3 covers 6-9, 11-14, 16-19 and 21-24
//! 20 21 22 23 24
//! ```
//!
//! A [`Gap`] turns that on its side: it walks the cells, with a lane for each of 32 candidates.

use fearless_simd::{i16x32, prelude::*};
use grid_core::row::bits;

use super::blocks::Block;
use super::shapes::{Cells, LANE_CELLS, LANES, WHITE, footprint, mask};

/// A kiln at least as good, cell by cell, as any that some earlier placements could leave.
#[derive(Clone, Copy)]
pub(super) struct StandIn {
    qualities: [i16; LANES],
    weights: [i16; LANES],
}

impl StandIn {
    pub(super) const EMPTY: Self = Self { qualities: [0; LANES], weights: [0; LANES] };

    /// With no quality on some lanes, and no colour on some.
    #[inline(always)]
    pub(super) fn without<S: Simd>(&self, simd: S, qualities: u64, weights: u64) -> Self {
        let zero = i16x32::splat(simd, 0);
        Self {
            qualities: mask(simd, qualities)
                .select(zero, i16x32::load_array(simd, self.qualities))
                .to_array(),
            weights: mask(simd, weights)
                .select(zero, i16x32::load_array(simd, self.weights))
                .to_array(),
        }
    }

    /// This kiln after one more stand-in at `corner`.
    #[inline(always)]
    pub(super) fn then<S: Simd>(&self, simd: S, strongest: &Cells, corner: usize) -> Self {
        let (effects, weights) = strongest.at(simd, corner);
        let qualities = effects + i16x32::load_array(simd, self.qualities);
        Self {
            qualities: qualities.max(0).min(9).to_array(),
            weights: weights.max(self.weights).to_array(),
        }
    }
}

/// The lanes that an earlier step is charged for: in full, for its effect, or for its colour.
pub(super) struct Charges<'a> {
    pub(super) exact: u64,
    pub(super) effects: u64,
    pub(super) colours: u64,
    /// The stand-in for the steps before it, and that for all the open steps.
    pub(super) before: &'a StandIn,
    pub(super) including: &'a StandIn,
}

/// The placements chosen so far, which are the last of the plan.
///
/// However many they are, they take a cell's quality `q` to `clamp(q + shift, low, high)`.
#[derive(Clone, Copy)]
pub(super) struct Tail<S: Simd> {
    shift: i16x32<S>,
    low: i16x32<S>,
    high: i16x32<S>,
    /// `WHITE` where an earlier placement still decides the colour.
    weights: i16x32<S>,
}

impl<S: Simd> Tail<S> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        let splat = |value| i16x32::splat(simd, value);
        Self { shift: splat(0), low: splat(0), high: splat(9), weights: splat(WHITE.into()) }
    }

    #[inline(always)]
    fn apply(&self, qualities: i16x32<S>) -> i16x32<S> {
        (qualities + self.shift).max(self.low).min(self.high)
    }

    /// This tail with one more placement before it. Clamps compose to a clamp:
    ///
    /// ```text
    /// low, high = apply(0 + effect), apply(9 + effect)
    /// shift    += effect
    /// weight    = if weight is WHITE { the placement's } else { weight }
    /// ```
    #[inline(always)]
    pub(super) fn after(&self, simd: S, shape: &Cells, corner: usize) -> Self {
        let (effects, weights) = shape.at(simd, corner);
        let undecided = self.weights.simd_lt(0);
        Self {
            shift: self.shift + effects,
            low: self.apply(effects),
            high: self.apply(effects + 9),
            weights: undecided.select(weights, self.weights),
        }
    }

    #[inline(always)]
    fn cell_scores(&self, simd: S, before: &StandIn) -> i16x32<S> {
        let earlier = i16x32::load_array_ref(simd, &before.weights);
        let weights = self.weights.simd_lt(0).select(earlier, self.weights);
        self.apply(i16x32::load_array_ref(simd, &before.qualities)) * weights
    }

    /// The score of the `counted` lanes when this tail follows `before`.
    #[inline(always)]
    pub(super) fn score(&self, simd: S, before: &StandIn, counted: u64) -> i16 {
        let scores = self.cell_scores(simd, before);
        mask(simd, counted).select(scores, i16x32::splat(simd, 0)).reduce_sum()
    }

    /// The lanes whose colour is still open.
    #[inline(always)]
    pub(super) fn undecided(&self) -> u64 {
        self.weights.simd_lt(0).to_bitmask()
    }

    /// Prepares to score what is charged to an earlier step at `corner`. `later` is this tail with
    /// the stand-in for each open step after that one.
    #[inline(always)]
    pub(super) fn charges(&self, simd: S, later: &Self, corner: usize, charges: &Charges) -> Gap {
        let Charges { exact, effects, colours, before, including } = *charges;
        let zero = i16x32::splat(simd, 0);
        let gains = mask::<S>(simd, effects);
        let best_weights = i16x32::load_array_ref(simd, &including.weights);
        // A gain is `clamp(effect, 0, range) * weight`.
        let range = self.apply(i16x32::load_array_ref(simd, &including.qualities)) - self.low;
        let mixed = Self {
            shift: gains.select(zero, later.shift),
            low: gains.select(zero, later.low),
            high: gains.select(range, later.high),
            weights: (gains & self.weights.simd_lt(0)).select(best_weights, self.weights),
        };
        let counted = exact | (effects | colours) & footprint(corner);
        mixed.gap(simd, &before.without(simd, effects, !0), corner, counted)
    }

    /// Prepares to score the `counted` lanes for candidates that go to `corner`, between `before`
    /// and this tail. Each lane is of one of three kinds:
    ///
    /// | Kind | The candidate decides | It adds |
    /// | --- | --- | --- |
    /// | `undecided` | quality and colour | `apply(before + effect) * its weight` |
    /// | `varying` | quality | `apply(before + effect) * the tail's weight` |
    /// | settled | nothing | a constant |
    #[inline(always)]
    pub(super) fn gap(&self, simd: S, before: &StandIn, corner: usize, counted: u64) -> Gap {
        let covered = footprint(corner) & counted;
        let zero = i16x32::splat(simd, 0);
        let undecided = self.weights.simd_lt(0).to_bitmask() & covered;
        let varying =
            (self.weights.simd_gt(0) & self.low.simd_lt(self.high)).to_bitmask() & covered;

        // clamp(effect + shift, low, high) is shift + clamp(effect, low - shift, high - shift).
        let shift = self.shift + i16x32::load_array_ref(simd, &before.qualities);
        let settled = mask(simd, undecided | !counted).select(zero, self.cell_scores(simd, before));
        let coloured = i16x32::load_array_ref(simd, &before.weights).simd_gt(0).to_bitmask();
        Gap {
            constant: mask(simd, varying).select(shift * self.weights, settled).reduce_sum(),
            shift: shift.to_array(),
            low: (self.low - shift).to_array(),
            high: (self.high - shift).to_array(),
            weights: self.weights.to_array(),
            cells: &LANE_CELLS[corner],
            varying,
            undecided,
            coloured,
        }
    }
}

/// The score as a function of the one placement that is being chosen. Sums may wrap on the way,
/// but the result fits.
pub(super) struct Gap {
    constant: i16,
    shift: [i16; LANES],
    low: [i16; LANES],
    high: [i16; LANES],
    weights: [i16; LANES],
    cells: &'static [u8; LANES],
    /// Lanes where the candidate's effect matters, and where its colour does too.
    varying: u64,
    undecided: u64,
    /// Lanes that may have a colour under the candidate.
    coloured: u64,
}

impl Gap {
    #[inline(always)]
    pub(super) fn add(&mut self, score: i16) {
        self.constant = self.constant.wrapping_add(score);
    }

    /// The score, or its bound, with each candidate of each block. For one candidate:
    ///
    /// ```text
    /// sum = constant
    /// for lane in varying:   sum += clamp(effect[lane], low, high) * weights[lane]
    /// for lane in undecided: sum += (clamp(effect[lane], low, high) + shift) * weight[lane]
    /// ```
    #[inline(always)]
    pub(super) fn scores<S: Simd, const N: usize>(
        &self,
        simd: S,
        blocks: [&Block; N],
    ) -> [i16x32<S>; N] {
        let mut sums = [i16x32::splat(simd, self.constant); N];
        for lane in bits(self.varying).map(|lane| lane % LANES) {
            let cell = self.cell(lane);
            for (sum, block) in sums.iter_mut().zip(blocks) {
                *sum += self.clamped(simd, block, lane, cell) * self.weights[lane];
            }
        }
        for lane in bits(self.undecided).map(|lane| lane % LANES) {
            let cell = self.cell(lane);
            let under = (self.coloured >> lane & 1) as usize;
            for (sum, block) in sums.iter_mut().zip(blocks) {
                let weights = i16x32::load_array_ref(simd, &block.weights[under][cell]);
                *sum += (self.clamped(simd, block, lane, cell) + self.shift[lane]) * weights;
            }
        }
        sums
    }

    /// What one covered lane scores with each candidate of a block, if no colour is under them.
    #[inline(always)]
    pub(super) fn lane_scores<S: Simd>(&self, simd: S, lane: usize, block: &Block) -> i16x32<S> {
        let cell = self.cell(lane);
        let qualities = self.clamped(simd, block, lane, cell) + self.shift[lane];
        match self.weights[lane] {
            ..0 => qualities * i16x32::load_array_ref(simd, &block.weights[0][cell]),
            weight => qualities * weight,
        }
    }

    #[inline(always)]
    fn cell(&self, lane: usize) -> usize {
        usize::from(self.cells[lane]) % 16
    }

    #[inline(always)]
    fn clamped<S: Simd>(&self, simd: S, block: &Block, lane: usize, cell: usize) -> i16x32<S> {
        i16x32::load_array_ref(simd, &block.effects[cell]).max(self.low[lane]).min(self.high[lane])
    }
}
