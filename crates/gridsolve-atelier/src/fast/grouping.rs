//! Orders shapes so that each block of 32 has a low cellwise maximum.
//!
//! Blocks are peeled off one after another, each sharing as many weak cells as a greedy choice
//! finds. Halving on the most varied cell would waste the strong halves, whose maxima bound nothing.

use std::sync::Mutex;

use fearless_simd::{Level as Vectors, dispatch};
use grid_core::row::ones;
use grid_core::{Run, lock};

use super::shapes::{Cells, LANES, Shape};

/// Shapes are grouped in lots of this many words of 64, which keeps the work linear.
const WORDS: usize = 32;

/// A bit for each shape of a lot.
type Set = [u64; WORDS];

pub(super) fn group(shapes: &mut [Shape], run: &Run, vectors: Vectors) {
    let lots: Vec<_> = shapes.chunks_mut(64 * WORDS).map(Mutex::new).collect();
    let task = |_: &mut (), lot: usize| {
        dispatch!(vectors, _ => group_lot(&mut lock(&lots[lot])));
        Ok(())
    };
    let Ok(()): Result<(), std::convert::Infallible> = run.tasks(lots.len(), true, || (), task);
}

#[inline(always)]
fn group_lot(lot: &mut [Shape]) {
    let weak_effects = weak_sets(lot, |cells| cells.effects);
    let weak_weights = weak_sets(lot, |cells| cells.weights);
    let mut remaining: Set = [0; WORDS];
    (0..lot.len()).for_each(|at| remaining[at / 64] |= 1 << (at % 64));
    let shapes = lot.to_vec();
    for block in lot.chunks_mut(LANES) {
        // Effects matter more, so colours only decide what effects leave open.
        let chosen = narrow(narrow(remaining, &weak_effects), &weak_weights);
        for (slot, at) in block.iter_mut().zip(ones(&chosen)) {
            remaining[at / 64] ^= 1 << (at % 64);
            *slot = shapes[at];
        }
    }
}

/// For each cell, the shapes whose value there is at most the mean.
#[inline(always)]
fn weak_sets(lot: &[Shape], values: impl Fn(&Cells) -> [i8; 16]) -> [Set; 16] {
    let positive = |shape: &Shape| values(&shape.cells).map(|v| v.max(0) as usize).iter().sum();
    let mean = (lot.iter().map::<usize, _>(positive).sum::<usize>() / (16 * lot.len())) as i8;
    let mut sets = [[0; WORDS]; 16];
    for (word, shapes) in lot.chunks(64).enumerate() {
        let mut weak = [0; 16];
        for (bit, shape) in shapes.iter().enumerate() {
            for (weak, value) in weak.iter_mut().zip(values(&shape.cells)) {
                *weak |= u64::from(value <= mean) << bit;
            }
        }
        sets.iter_mut().zip(weak).for_each(|(set, weak)| set[word] = weak);
    }
    sets
}

/// Keeps intersecting `chosen` with the set that keeps most of it, while a block's worth is left.
#[inline(always)]
fn narrow(mut chosen: Set, sets: &[Set; 16]) -> Set {
    let mut unused: u64 = 0xffff;
    loop {
        let mut best = (0, 0);
        for cell in grid_core::row::bits(unused) {
            let mut kept = 0;
            for (weak, chosen) in sets[cell].iter().zip(&chosen) {
                kept += u64::from((weak & chosen).count_ones());
            }
            best = best.max((kept, cell));
        }
        if best.0 < LANES as u64 {
            return chosen;
        }
        unused ^= 1 << best.1;
        chosen.iter_mut().zip(&sets[best.1]).for_each(|(chosen, weak)| *chosen &= weak);
    }
}
