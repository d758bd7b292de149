//! The vector kernels. A cell's reach is the least of its four runs of open cells, itself included,
//! so a cross of size k fits there exactly when the reach exceeds k.

use fearless_simd::{mask8x64, mask16x32, prelude::*, u8x64, u16x32};

/// A number for each of a word's 64 columns, or for each of a band's 64 rows.
pub(super) type Lanes = [u16; 64];

#[derive(Clone, Copy)]
pub(super) struct Runs<S: Simd>(u16x32<S>, u16x32<S>);

const COUNTING: [u8; 64] = {
    let mut counting = [0; 64];
    let mut lane = 0;
    while lane < 64 {
        counting[lane] = lane as u8 + 1;
        lane += 1;
    }
    counting
};

impl<S: Simd> Runs<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, lanes: &Lanes) -> Self {
        Self(u16x32::from_slice(simd, &lanes[..32]), u16x32::from_slice(simd, &lanes[32..]))
    }

    #[inline(always)]
    pub(super) fn store(self, lanes: &mut Lanes) {
        self.0.store_slice(&mut lanes[..32]);
        self.1.store_slice(&mut lanes[32..]);
    }

    /// The vertical runs one row further on, where `open` is that row:
    /// `run[col] = if open[col] { run[col] + 1 } else { 0 }`.
    #[inline(always)]
    pub(super) fn extended(self, simd: S, open: u64) -> Self {
        let zero = u16x32::splat(simd, 0);
        Self(self.0 + 1, self.1 + 1).select(simd, open, Self(zero, zero))
    }

    /// A bit for each lane that is at least `least`.
    #[inline(always)]
    pub(super) fn at_least(self, least: usize) -> u64 {
        self.0.simd_ge(least as u16).to_bitmask() | self.1.simd_ge(least as u16).to_bitmask() << 32
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    pub(super) fn highest(self) -> u16 {
        self.0.max(self.1).reduce_max()
    }

    /// The lesser of each cell's two horizontal runs, given the open cells beside the word.
    ///
    /// ```text
    /// open      # # . # # # # . #       on_left = 5, on_right = 0
    /// left      6 7 0 1 2 3 4 0 1       col + 1 - (place of the last blocked cell so far)
    /// right     2 1 0 4 3 2 1 0 1       the same, mirrored
    /// lesser    2 1 0 1 2 2 1 0 1
    /// ```
    #[inline(always)]
    pub(super) fn horizontal(simd: S, open: u64, on_left: u16, on_right: u16) -> Self {
        let rising = u8x64::load_array(simd, COUNTING);
        let falling = rising.reverse();
        if open == !0 {
            return Self::widened(rising).plus(on_left).min(Self::widened(falling).plus(on_right));
        }
        // A running maximum carries each blocked cell's place to the open cells after it.
        let is_open = mask8x64::from_bitmask(simd, open);
        let zero = u8x64::splat(simd, 0);
        let mut before = is_open.select(zero, rising);
        let mut after = is_open.select(zero, falling);
        macro_rules! carry {
            ($($step:literal)+) => {$(
                before = before.max(before.shift_elements_right::<$step>(0));
                after = after.max(after.shift_elements_left::<$step>(0));
            )+};
        }
        carry!(1 2 4 8 16 32);
        let left = Self::widened(rising - before);
        let right = Self::widened(falling - after);
        let first_run = open & !open.wrapping_add(1);
        let last_run = !(!0 >> open.leading_ones());
        let left = left.plus(on_left).select(simd, first_run, left);
        left.min(right.plus(on_right).select(simd, last_run, right))
    }

    #[inline(always)]
    fn widened(bytes: u8x64<S>) -> Self {
        let (low, high) = bytes.widen();
        Self(low, high)
    }

    #[inline(always)]
    fn plus(self, more: u16) -> Self {
        Self(self.0 + more, self.1 + more)
    }

    #[inline(always)]
    fn select(self, simd: S, lanes: u64, otherwise: Self) -> Self {
        Self(
            mask16x32::from_bitmask(simd, lanes & 0xffff_ffff).select(self.0, otherwise.0),
            mask16x32::from_bitmask(simd, lanes >> 32).select(self.1, otherwise.1),
        )
    }
}
