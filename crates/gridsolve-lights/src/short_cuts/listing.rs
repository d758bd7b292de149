//! Every quiet pattern, written out, for the levels of a pack.
//!
//! With three colours 5×5 has 27. A level's solutions are its first plan plus each of them. The list
//! has a row for each button and a lane for each pattern, so one pass over the first plan weighs 64
//! solutions at once:
//!
//! ```text
//! button   first plan   patterns        solutions
//! 0        2            0 1 2 0 …       2 0 1 2 …
//! 1        1            0 0 0 1 …       1 1 1 2 …
//!                                       3 1 2 4 …    presses
//! ```

use fearless_simd::dispatch;
use grid_core::{Options, Run, Size};

use crate::Level;
use crate::algebra::kernel::Listed;
use crate::algebra::level::{Algebra, usable};
use crate::algebra::modular::Ring;
use crate::bound::Found;
use crate::problem::coset::Coset;
use crate::problem::plan::Plan;

const LANES: usize = 64;
const MOST_BYTES: f64 = (1 << 20) as f64;
/// A plan's presses then fit 16 bits, and the equations take no time to speak of.
const MOST_BUTTONS: usize = 1 << 9;

pub(crate) const NAME: &str = "listing";
pub(crate) const WHY: &str = "these rules have come before, and have few solutions";

pub(crate) struct Listing {
    algebra: Algebra,
    pub(crate) dimensions: usize,
    /// For each 64 patterns, a row for each button. Spare lanes hold the empty pattern.
    rows: Vec<[u8; LANES]>,
    patterns: usize,
}

impl Listing {
    /// `None` if the list would be long.
    pub(crate) fn new(level: &Level, ring: Ring) -> Option<Self> {
        let buttons = level.buttons();
        if buttons == 0 || buttons.max(level.lights.len()) > MOST_BUTTONS {
            return None;
        }
        // It serves later calls too, so this call's options must not cut it short.
        let options = Options::new();
        let run = Run::new(&options);
        let algebra = Algebra::over(level, &usable(level, true), ring, &run).ok()?;
        if algebra.solutions() * buttons as f64 > MOST_BYTES {
            return None;
        }
        let kernel =
            Listed { basis: algebra.kernel(&run).ok()?, size: Size::new(1, buttons).ok()? };
        let coset = Coset::new(ring, &kernel, None, &|| Ok(())).ok()?;
        let mut all = vec![0; buttons];
        for pattern in &coset.patterns {
            let added =
                coset.placed(&pattern.presses, &Plan::Times(vec![0; buttons])).into_times(buttons);
            let earlier = all.len();
            for _ in 1..pattern.order {
                let start = all.len();
                all.extend_from_within(start - earlier..);
                all[start..].chunks_mut(buttons).for_each(|sum| ring.add_scaled(sum, &added, 1));
            }
        }
        let mut rows = vec![[0; LANES]; (all.len() / buttons).div_ceil(LANES) * buttons];
        for (number, pattern) in all.chunks(buttons).enumerate() {
            for (row, &times) in rows[number / LANES * buttons..].iter_mut().zip(pattern) {
                row[number % LANES] = times;
            }
        }
        Some(Self {
            dimensions: algebra.orders().count(),
            algebra,
            rows,
            patterns: all.len() / buttons,
        })
    }

    /// The least of the shortest plans of a level on these rules, if it has any.
    pub(crate) fn solve(&self, level: &Level) -> Option<Found> {
        let plans = level.changes(self.algebra.ring).filter_map(|changes| self.shortest(changes));
        plans.map(Found::proven).min_by(|a, b| (a.cost, &a.plan).cmp(&(b.cost, &b.plan)))
    }

    /// The same for one way to end.
    fn shortest(&self, changes: Vec<u8>) -> Option<Vec<u8>> {
        let ring = self.algebra.ring;
        let first = self.algebra.solve(changes)?;
        let mut best = first.clone();
        let mut fewest = u16::MAX;
        dispatch!(ring.vectors, _ => for (rows, before) in self.rows.chunks(first.len()).zip((0..).step_by(LANES)) {
            let weights = weigh(ring, rows, &first);
            let lightest = weights.iter().copied().fold(u16::MAX, u16::min);
            if lightest > fewest {
                continue;
            }
            let lanes = 0..LANES.min(self.patterns - before);
            for lane in lanes.filter(|&lane| weights[lane] == lightest) {
                let plan = || rows.iter().zip(&first).map(|(row, &own)| ring.add(row[lane], own));
                if lightest < fewest || plan().lt(best.iter().copied()) {
                    fewest = lightest;
                    best.iter_mut().zip(plan()).for_each(|(best, times)| *best = times);
                }
            }
        });
        Some(best)
    }
}

#[inline(always)]
fn weigh(ring: Ring, rows: &[[u8; LANES]], first: &[u8]) -> [u16; LANES] {
    let buttons_per_byte = usize::from(u8::MAX / (ring.modulus() - 1));
    let mut weights = [0u16; LANES];
    for (rows, first) in rows.chunks(buttons_per_byte).zip(first.chunks(buttons_per_byte)) {
        let mut sums = [0u8; LANES];
        for (row, &own) in rows.iter().zip(first) {
            for (sum, &times) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(ring.add(times, own));
            }
        }
        for (weight, sum) in weights.iter_mut().zip(sums) {
            *weight = weight.wrapping_add(sum.into());
        }
    }
    weights
}
