//! Up to 64 lights and 64 buttons in two colours: a button is one word, and so is a plan.
//!
//! Each button is reduced by those before it, and carries along which buttons it is the sum of. One
//! that reduces to nothing gives a quiet pattern:
//!
//! ```text
//! button   lights        reduced   sum of
//! a        1 1 .         1 1 .     a
//! b        . 1 1         . 1 1     b
//! c        1 . 1         . . .     a b c      quiet
//! ```
//!
//! The changes reduce in the same way to a first plan, and a Gray code then adds one quiet pattern a
//! step. The first button is a plan's highest bit, so the least plan is the least word.

pub(crate) mod board;

pub(crate) const MOST: usize = u64::BITS as usize;
/// With more quiet patterns than this, the transforms are quicker than the walk.
const MOST_QUIET: usize = 14;
const FIRST_BUTTON: u64 = 1 << (MOST - 1);

pub(crate) const WHY: &str =
    "each button fits a word, which is enough where there are few solutions";

#[derive(Clone, Copy, Default)]
struct Sum {
    lights: u64,
    buttons: u64,
}

/// Buttons that have been eliminated, and are ready for any changes. There is room for `ROOM`.
pub(crate) struct Words<const ROOM: usize> {
    /// No sum has the lowest light of an earlier one.
    sums: [Sum; ROOM],
    rank: usize,
    quiet: [u64; MOST_QUIET],
    pub(crate) nullity: usize,
}

impl<const ROOM: usize> Words<ROOM> {
    /// `None` if they have too many quiet patterns.
    #[inline]
    pub(crate) fn new(buttons: &[u64]) -> Option<Self> {
        let mut words = Self { sums: [Sum::default(); ROOM], rank: 0, quiet: [0; _], nullity: 0 };
        for (button, &lights) in buttons.iter().enumerate() {
            let sum = words.reduced(Sum { lights, buttons: FIRST_BUTTON >> button });
            // Writing it to both lists spares a branch that cannot be foreseen.
            words.sums[words.rank] = sum;
            *words.quiet.get_mut(words.nullity)? = sum.buttons;
            words.rank += usize::from(sum.lights != 0);
            words.nullity += usize::from(sum.lights == 0);
        }
        Some(words)
    }

    #[inline(always)]
    fn reduced(&self, mut sum: Sum) -> Sum {
        for earlier in &self.sums[..self.rank] {
            let lowest = earlier.lights & earlier.lights.wrapping_neg();
            let taken = std::hint::select_unpredictable(sum.lights & lowest != 0, !0, 0);
            sum.lights ^= earlier.lights & taken;
            sum.buttons ^= earlier.buttons & taken;
        }
        sum
    }

    /// The least of the shortest plans that toggle `changes`, with button `i` as bit `i`.
    #[inline]
    pub(crate) fn shortest(&self, changes: u64) -> Option<u64> {
        let Sum { lights: 0, buttons: mut plan } =
            self.reduced(Sum { lights: changes, buttons: 0 })
        else {
            return None;
        };
        let ranked = |plan: u64| u128::from(plan.count_ones()) << MOST | u128::from(plan);
        let mut best = ranked(plan);
        for step in 1u32..1 << self.nullity {
            plan ^= self.quiet[step.trailing_zeros() as usize];
            best = best.min(ranked(plan));
        }
        Some((best as u64).reverse_bits())
    }
}
