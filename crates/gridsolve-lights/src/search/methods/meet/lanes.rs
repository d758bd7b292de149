//! What some presses do to the lights, in one wide word.

/// Numbers modulo K side by side: one for each light if they fit, or else random sums of the lights.
pub(super) type Key = u128;

#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub(super) colours: u8,
    /// With a bit to spare for a carry.
    pub(super) width: u32,
    /// The lowest bit of each lane.
    ones: Key,
    /// What takes a lane that has reached K into its spare bit.
    bias: Key,
}

impl Lanes {
    pub(super) fn new(colours: u8) -> Self {
        let width = if colours == 2 { 1 } else { (colours - 1).ilog2() + 2 };
        let ones = (0..Key::BITS / width).fold(0, |ones, lane| ones | 1 << (lane * width));
        let bias = ones * Key::saturating_sub(1 << (width - 1), colours.into());
        Self { colours, width, ones, bias }
    }

    pub(super) fn count(self) -> usize {
        (Key::BITS / self.width) as usize
    }

    #[inline(always)]
    pub(super) fn add(self, a: Key, b: Key) -> Key {
        if self.colours == 2 {
            return a ^ b;
        }
        let wrapped = (a + b + self.bias) >> (self.width - 1) & self.ones;
        a + b - wrapped * Key::from(self.colours)
    }

    pub(super) fn times(self, key: Key, factor: u8) -> Key {
        let doubled =
            |sum, bit: u32| self.add(self.add(sum, sum), key * Key::from(factor >> bit & 1));
        (0..u8::BITS - factor.leading_zeros()).rev().fold(0, doubled)
    }
}
