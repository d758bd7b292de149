//! Transforms a block to the end, in lanes that hold any sum.

use std::sync::Arc;

use fearless_simd::prelude::*;
use grid_core::row::bits;

use super::table::{INNER_BITS, Lane, Layout, splat};
use super::{Job, Stage, Worker};
use crate::problem::terms::Choice;

pub(super) struct Exact<'a, S, V> {
    simd: S,
    job: &'a Job<'a>,
    layout: Arc<Layout<S, V>>,
    table: Vec<V>,
}

impl<'a, S: Simd, V: SimdInt<S, Element: Lane>> Exact<'a, S, V> {
    pub(super) fn stage(simd: S, job: &'a Job, most_bits: usize) -> Stage<'a> {
        let lane_bits = Layout::<S, V>::LANE_BITS;
        let slot_bits = job.table_bits.min(most_bits - lane_bits);
        let layout = Arc::new(Layout::new(simd, &job.waves, slot_bits, slot_bits.min(INNER_BITS)));
        let hire = move || -> Box<dyn Worker> {
            Box::new(Self { simd, job, table: layout.table(), layout: layout.clone() })
        };
        Stage { bits: lane_bits + slot_bits, hire: Box::new(hire) }
    }

    #[inline(always)]
    fn collect(&mut self, first: u64, ceiling: u64, found: &mut Vec<Choice>) {
        let Self { job, layout, table, .. } = self;
        layout.transform(first, table, layout.slot_bits, usize::MAX);
        let mut highest = table[0];
        for &scores in table.iter() {
            highest = highest.max(scores);
        }
        let highest = highest.reduce_max().into();
        let floor = job.score(ceiling);
        if highest < floor {
            return;
        }
        let wants_one = job.collector.wants_one();
        let floor: V = splat(self.simd, if wants_one { highest } else { floor });
        for (slot, scores) in table.iter().enumerate() {
            for lane in bits(scores.simd_ge(floor).to_bitmask()) {
                let index = first + (slot * V::LEN + lane) as u64;
                if wants_one && !found.is_empty() || index >> job.dimension != 0 {
                    return;
                }
                found.push(Choice { weight: job.weight(scores[lane].into()), index: index.into() });
            }
        }
    }
}

impl<S: Simd, V: SimdInt<S, Element: Lane>> Worker for Exact<'_, S, V> {
    fn block(&mut self, first: u64, ceiling: u64, found: &mut Vec<Choice>) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || self.collect(first, ceiling, found),
        );
        true
    }
}
