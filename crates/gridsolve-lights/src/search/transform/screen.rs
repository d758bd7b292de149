//! Transforms a block in narrow lanes, and leaves out its last three levels.
//!
//! The block's top three bits split the terms into eight classes, each transformed alone. The levels
//! that would join them only add and subtract, so few lanes need them:
//!
//! ```text
//! score[any top bits, slot, lane] ≤ |class 0[slot][lane]| + … + |class 7[slot][lane]|
//! ```
//!
//! A class's sums may overflow a lane, and then saturate. That always shows at the end, since the
//! larger of |a + b| and |a − b| is at least |a|. Such a block is left to the exact transform.

use std::sync::Arc;

use fearless_simd::prelude::*;
use grid_core::row::{bits, is_odd};

use super::table::{INNER_BITS, Lane, Layout, splat};
use super::{Job, MAX_BLOCK_BITS, Stage, Worker};
use crate::problem::terms::Choice;

const CLASS_BITS: usize = 3;
const CLASSES: usize = 1 << CLASS_BITS;
/// A lane must hold this many standard deviations of a class's score, or too many blocks saturate.
const HEADROOM: f64 = 5.0;
/// Under a floor of this many standard deviations, too many lanes pass.
const LEAST_FLOOR: f64 = 3.0;
/// With more lanes than this passing for each slot of a class, the exact transform is quicker.
const MOST_PASSING: usize = 4;

pub(super) enum Width {
    Byte,
    Short,
}

impl Width {
    /// The narrowest lanes that are likely to do.
    pub(super) fn for_spread(spread: f64) -> Option<Self> {
        let room = HEADROOM * spread / (CLASSES as f64).sqrt();
        let widths = [(Self::Byte, i8::MAX.into()), (Self::Short, f64::from(i16::MAX))];
        widths.into_iter().find(|&(_, most)| room <= most).map(|(width, _)| width)
    }
}

pub(super) struct Screen<'a, S, V> {
    simd: S,
    job: &'a Job<'a>,
    layout: Arc<Layout<S, V>>,
    safe_levels: usize,
    table: Vec<V>,
    /// Slots of a class, with their lanes that need the last levels.
    passing: Vec<(usize, u64)>,
}

impl<'a, S: Simd, V: SimdInt<S, Element: Lane>> Screen<'a, S, V> {
    /// `None` if there are too few blocks to pay, or if a slot's own terms might overflow it.
    pub(super) fn stage(simd: S, job: &'a Job) -> Option<Stage<'a>> {
        let lane_bits = Layout::<S, V>::LANE_BITS;
        let slot_bits = job.table_bits.clamp(CLASS_BITS, MAX_BLOCK_BITS - lane_bits);
        if job.dimension < lane_bits + slot_bits + 2 {
            return None;
        }
        let layout =
            Layout::new(simd, &job.waves, slot_bits, INNER_BITS.min(slot_bits - CLASS_BITS));
        let safe_levels = layout.safe_levels()?;
        let layout = Arc::new(layout);
        let hire = move || -> Box<dyn Worker> {
            let table = layout.table();
            let passing = vec![(0, 0); 1 << (slot_bits - CLASS_BITS)];
            Box::new(Self { simd, job, layout: layout.clone(), safe_levels, table, passing })
        };
        Some(Stage { bits: lane_bits + slot_bits, hire: Box::new(hire) })
    }

    #[inline(always)]
    fn sift(&mut self, first: u64, floor: i64, levels: usize, found: &mut Vec<Choice>) -> bool {
        let simd = self.simd;
        let most = V::Element::MAX;
        self.layout.transform(first, &mut self.table, levels, self.safe_levels);

        let slots = 1 << levels;
        let mut passed = 0;
        let mut highest = splat::<S, V>(simd, 0).to_bytes();
        // Each half of the classes is summed from below zero, to use the whole of a signed lane.
        let bias = (floor / 2).min(most);
        let start: V = splat(simd, -bias);
        let full: V = splat(simd, most);
        let rest: V = splat(simd, (floor - 2 * bias).min(most));
        let table = &self.table[..CLASSES * slots];
        for slot in 0..slots {
            let mut halves = [start; 2];
            for class in 0..CLASSES {
                let size = table[class * slots + slot].abs();
                highest = highest.max(size.to_bytes());
                halves[class % 2] = halves[class % 2].saturating_add(size);
            }
            let [even, odd] = halves;
            let lanes = even.saturating_add(odd).simd_ge(rest) | even.max(odd).simd_eq(full);
            self.passing[passed] = (slot, lanes.to_bitmask());
            passed += usize::from(self.passing[passed].1 != 0);
        }
        // The lowest value's size wraps round to itself.
        let highest = V::from_bytes(highest);
        let passing = &self.passing[..passed];
        let count: u32 = passing.iter().map(|(_, lanes)| lanes.count_ones()).sum();
        if highest.reduce_max().into() == most
            || highest.reduce_min().into() < 0
            || count as usize > MOST_PASSING * slots
        {
            return false;
        }
        for &(slot, lanes) in passing {
            for lane in bits(lanes) {
                let mut values = [0; CLASSES];
                for (class, value) in values.iter_mut().enumerate() {
                    *value = table[class * slots + slot][lane].into();
                }
                let index = first + (slot * V::LEN + lane) as u64;
                self.finish(values, index, (slots * V::LEN) as u64, floor, found);
            }
        }
        true
    }

    /// The last three levels, for one lane.
    #[inline(always)]
    fn finish(
        &self,
        values: [i64; CLASSES],
        index: u64,
        stride: u64,
        floor: i64,
        found: &mut Vec<Choice>,
    ) {
        for top in 0..CLASSES as u64 {
            let mut score = 0;
            for (class, value) in (0..).zip(values) {
                score += if is_odd(class & top) { -value } else { value };
            }
            if score >= floor {
                let index = (index + top * stride).into();
                found.push(Choice { weight: self.job.weight(score), index });
            }
        }
    }
}

impl<S: Simd, V: SimdInt<S, Element: Lane>> Worker for Screen<'_, S, V> {
    fn block(&mut self, first: u64, ceiling: u64, found: &mut Vec<Choice>) -> bool {
        let floor = self.job.score(ceiling);
        floor as f64 > LEAST_FLOOR * self.job.spread
            && self.simd.vectorize(
                #[inline(always)]
                || match self.layout.slot_bits - CLASS_BITS {
                    // The usual size is spelt out, so that it needs no checks of bounds.
                    INNER_BITS => self.sift(first, floor, INNER_BITS, found),
                    levels => self.sift(first, floor, levels, found),
                },
            )
    }
}
