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

pub(crate) const NAME: &str = "words";
pub(crate) const WHY: &str =
    "each button fits a word, which is enough where there are few solutions";

#[derive(Clone, Copy, Default)]
struct Sum {
    lights: u64,
    buttons: u64,
}

/// Buttons that have been eliminated, and are ready for any changes.
pub(crate) struct Words {
    /// No sum has the lowest light of an earlier one.
    sums: [Sum; MOST],
    rank: usize,
    quiet: [u64; MOST_QUIET],
    pub(crate) nullity: usize,
}

impl Words {
    /// `None` if they have too many quiet patterns.
    #[inline]
    pub(crate) fn new(buttons: &[u64]) -> Option<Self> {
        let mut words = Self { sums: [Sum::default(); MOST], rank: 0, quiet: [0; _], nullity: 0 };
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
        let Sum { lights: 0, buttons: plan } = self.reduced(Sum { lights: changes, buttons: 0 })
        else {
            return None;
        };
        Some(lightest(plan, &self.quiet[..self.nullity]))
    }
}

/// Takes plans with the first button highest, and returns one with the first button lowest.
#[inline]
fn lightest(mut plan: u64, quiet: &[u64]) -> u64 {
    let ranked = |plan: u64| u128::from(plan.count_ones()) << MOST | u128::from(plan);
    let mut best = ranked(plan);
    for step in 1u32..1 << quiet.len() {
        plan ^= quiet[step.trailing_zeros() as usize];
        best = best.min(ranked(plan));
    }
    (best as u64).reverse_bits()
}

/// A plan from [`Words::shortest`], and the nullity.
#[derive(Clone, Copy)]
pub(crate) struct Shortest {
    pub(crate) plan: u64,
    pub(crate) nullity: usize,
}

/// For buttons that are used once. `None` if there is no plan, or there are too many.
#[inline]
pub(crate) fn shortest(lights: usize, buttons: &[u64], changes: u64) -> Option<Shortest> {
    const HALF: usize = 16;
    if lights > HALF || buttons.len() >= HALF {
        let words = Words::new(buttons)?;
        return Some(Shortest { plan: words.shortest(changes)?, nullity: words.nullity });
    }
    // A sum now fits 32 bits, with its buttons in the upper half. Each is taken out of all the others
    // and of the changes at once, which is a few vector instructions and no branch.
    let mut sums = [changes as u32; HALF];
    for (button, (sum, &lights)) in sums.iter_mut().zip(buttons).enumerate() {
        *sum = lights as u32 | 1 << (31 - button);
    }
    let as_plan = |sum: u32| u64::from(sum >> HALF) << (MOST - HALF);
    let mut quiet = [0; HALF];
    let mut nullity = 0;
    for button in 0..buttons.len() {
        let own = sums[button];
        let lowest = u32::from(own as u16 & (own as u16).wrapping_neg());
        quiet[nullity % HALF] = as_plan(own);
        nullity += usize::from(lowest == 0);
        sums = sums.map(|sum| if sum & lowest == 0 { sum } else { sum ^ own });
    }
    let left = sums[HALF - 1];
    (left as u16 == 0)
        .then(|| Shortest { plan: lightest(as_plan(left), &quiet[..nullity]), nullity })
}
