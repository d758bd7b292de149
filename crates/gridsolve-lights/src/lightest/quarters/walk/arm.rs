//! Sifts pair by pair, where each streamed state has only a few partners.

use fearless_simd::prelude::*;

use super::{Diagonal, Scratch, Stretch};

impl Diagonal<'_> {
    #[inline(always)]
    pub(super) fn sift_arm<S: Simd>(&self, simd: S, stretch: &mut Stretch, scratch: &mut Scratch) {
        let (Scratch { states, rows, row, .. }, task) = (scratch, stretch.task);
        let encoder = &self.encoders[1 - task.side];
        for (weight, streamed) in stretch.streamed.classes_in(task.streamed.clone()) {
            let below = |sum: u64| states.partition_point(|held| held.0 + weight < sum);
            let partners = below(stretch.band.start)..below(stretch.band.end);
            if partners.is_empty() {
                continue;
            }
            for &state in streamed {
                encoder.encode(simd, state, row);
                for at in partners.clone() {
                    let third = encoder.weigh_sum(simd, row, &rows[at * row.len()..]);
                    let known = states[at].0 + weight + third;
                    if known + stretch.last <= stretch.best.weight {
                        self.confirm(simd, stretch, [states[at].1, state], known);
                    }
                }
            }
        }
    }
}
