//! Splits the quiet patterns into parts that share no cell.
//!
//! Holes leave many small local patterns, and often a few that wander over the whole board and
//! join them all. Those few are set apart as hubs, to be tried one choice at a time.

use grid_core::row::bits;

use crate::algebra::kernel::{Kernel, Spread};
use crate::context::Context;
use crate::halt::{Halt, Poll};
use crate::problem::union_find::UnionFind;

const NOBODY: u32 = u32::MAX;
/// Hubs are worth it while their choices cost about this many cell visits in all.
const HUB_REACH: f64 = 4e9;
/// With more patterns than this, a sample of them is split first.
const SAMPLED: usize = 512;

pub(crate) struct Parts {
    /// Each part's basis patterns, smallest part first.
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) hubs: Vec<usize>,
    /// Each cell's part, row by row. Empty when everything is one part.
    owners: Vec<u32>,
}

impl Parts {
    /// One part, spanned by these basis patterns.
    pub(crate) fn one(group: Vec<usize>) -> Self {
        Self { groups: vec![group], hubs: Vec::new(), owners: Vec::new() }
    }

    pub(crate) fn find(
        kernel: &dyn Kernel,
        colours: u8,
        context: Context,
        poll: Poll,
    ) -> Result<Self, Halt> {
        let mut all: Vec<usize> = (0..kernel.nullity()).collect();

        // Mapping many patterns takes long, and shows nothing where a fair sample of them is one part.
        if kernel.spread() == Spread::Regular && all.len() > SAMPLED {
            let sample: Vec<usize> = (0..64).map(|at| at * all.len() / 64).collect();
            if Self::split(kernel, &sample, poll)?.0.largest() == sample.len() {
                return Ok(Self::one(all));
            }
        }
        let (whole, weights) = Self::split(kernel, &all, poll)?;
        if colours > 2
            || kernel.spread() != Spread::Local
            || whole.largest() <= context.thresholds.easy
        {
            return Ok(whole);
        }
        all.sort_by_cached_key(|&pattern| usize::MAX - weights[pattern]);
        let cells = kernel.size().cells() as f64;
        let cost = |parts: &Self| parts.cost(cells, context.thresholds.values_per_cell);
        let mut least = cost(&whole).min(HUB_REACH);
        let mut best = whole;
        for hubs in (1..all.len()).take(30) {
            if 2f64.powi(hubs as i32) * cells >= least {
                break;
            }
            let (parts, _) = Self::split(kernel, &all[hubs..], poll)?;
            let parts = Self { hubs: all[..hubs].to_vec(), ..parts };
            if cost(&parts) < least {
                least = cost(&parts);
                best = parts;
            }
        }
        Ok(best)
    }

    /// Whether there are several, and no hubs join them.
    pub(crate) fn are_apart(&self) -> bool {
        self.groups.len() > 1 && self.hubs.is_empty()
    }

    fn largest(&self) -> usize {
        self.groups.last().map_or(0, Vec::len)
    }

    /// In cell visits.
    pub(crate) fn cost(&self, cells: f64, values_per_cell: f64) -> f64 {
        let values: f64 = self.groups.iter().map(|group| 2f64.powi(group.len() as i32)).sum();
        2f64.powi(self.hubs.len() as i32) * (cells + values / values_per_cell)
    }

    /// The parts of the span of `patterns`, and how many cells each of those presses.
    fn split(
        kernel: &dyn Kernel,
        patterns: &[usize],
        poll: Poll,
    ) -> Result<(Self, Vec<usize>), Halt> {
        let cols = kernel.size().cols();
        let mut owners = vec![NOBODY; kernel.size().cells()];
        let mut parts = UnionFind::new(patterns.len());
        let mut weights = vec![0; patterns.len()];
        let weigh = kernel.spread() == Spread::Local;
        for (batch, patterns) in patterns.chunks(64).enumerate() {
            let sums: Vec<_> = patterns.iter().map(|&pattern| vec![pattern]).collect();
            let first = 64 * batch as u32;
            // For each lane, the lanes that are known to be in its part.
            let mut joined = [0u64; 64];
            kernel.trace(&sums, kernel.size().rows(), &mut |row, signatures| {
                for (owner, &signature) in owners[row * cols..].iter_mut().zip(signatures) {
                    if signature == 0 {
                        continue;
                    }
                    let lane = signature.trailing_zeros();
                    for other in bits(signature & !joined[lane as usize]) {
                        parts.join(first + lane, first + other as u32);
                    }
                    joined[lane as usize] |= signature;
                    *owner = parts.join(first + lane, (*owner).min(first + lane));
                    if weigh {
                        bits(signature).for_each(|lane| weights[64 * batch + lane] += 1);
                    }
                }
                poll()
            })?;
        }

        let mut members = parts.groups();
        let mut part_of = vec![0; patterns.len()];
        for (part, group) in members.iter_mut().enumerate() {
            for member in group {
                part_of[*member] = part as u32;
                *member = patterns[*member];
            }
        }
        for owner in owners.iter_mut().filter(|owner| **owner != NOBODY) {
            *owner = part_of[*owner as usize];
        }
        Ok((Self { groups: members, hubs: Vec::new(), owners }, weights))
    }

    /// The part whose patterns press a button, if any does. Where all is one part, that has them all.
    #[inline]
    pub(crate) fn owner(&self, button: usize) -> Option<usize> {
        let part = self.owners.get(button).copied().unwrap_or(0);
        (part != NOBODY).then_some(part as usize)
    }

    /// How many buttons each part has.
    pub(crate) fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.groups.len()];
        (0..self.owners.len())
            .filter_map(|button| self.owner(button))
            .for_each(|part| sizes[part] += 1);
        sizes
    }
}
