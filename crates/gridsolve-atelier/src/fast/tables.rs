//! Everything that is worked out once, before the search.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use grid_core::Run;

use super::blocks::Blocks;
use super::grouping::group;
use super::shapes::{Cells, LANES, Shape, WHITE, shapes};
use super::tail::{StandIn, Tail};
use super::{Ranked, Thresholds};
use crate::Workshop;

/// By number of placements, then by their corners: two bits each, the first lowest.
type StandIns = Vec<Vec<StandIn>>;

pub(super) struct Tables {
    pub(super) picks: usize,
    pub(super) thresholds: Thresholds,
    pub(super) shapes: Vec<Shape>,
    pub(super) blocks: Blocks,
    /// Where each ingredient's four shapes are.
    pub(super) places: Vec<[u16; 4]>,
    pub(super) stand_ins: StandIns,
    /// The ingredient that raises quality most, and the stand-ins for once it has been used.
    /// Without these, one outlier would be counted for every open step.
    pub(super) champion: (u16, StandIns),
    /// Whether colours are so rare that a stand-in's are a poor bound.
    pub(super) mostly_white: bool,
    /// The shapes as last placement, best bound first.
    pub(super) roots: Vec<Ranked>,
}

impl Tables {
    pub(super) fn new(workshop: &Workshop, run: &Run, level: Level, from: Thresholds) -> Self {
        let mut shapes = shapes(workshop);
        if shapes.len() >= from.shapes_worth_grouping {
            group(&mut shapes, run, level);
        }
        dispatch!(level, simd => Self::build(simd, workshop, shapes, from))
    }

    #[inline(always)]
    fn build<S: Simd>(simd: S, workshop: &Workshop, shapes: Vec<Shape>, from: Thresholds) -> Self {
        let picks = workshop.rules.picks();
        let (mut strongest, mut whites) = (Cells::LOWEST, 0);
        let mut places = vec![[0; 4]; workshop.ingredients.len()];
        for (place, shape) in shapes.iter().enumerate() {
            places[usize::from(shape.ingredient)][shape.turns.count()] = place as u16;
            strongest = strongest.cellwise_max(&shape.cells);
            whites += shape.cells.weights.iter().filter(|&&weight| weight == WHITE).count();
        }
        let top_weight = strongest.weights.into_iter().fold(0, i8::max);
        let blocks = Blocks::new(&shapes, top_weight, shapes.len() >= from.shapes_worth_grouping);
        // The bound for rare colours counts a cell once a placement, which must fit a lane.
        let fits = 9 * top_weight as usize * 16 * picks < i16::MAX as usize;
        let mostly_white = fits && 2 * whites > 16 * shapes.len();

        let gain = |shape: &&Shape| shape.cells.effects.map(|e| i16::from(e.max(0))).iter().sum();
        let champion = shapes.iter().max_by_key::<i16, _>(gain).map_or(0, |shape| shape.ingredient);
        let others = shapes.iter().filter(|shape| shape.ingredient != champion);
        let others = others.fold(Cells::LOWEST, |most, shape| most.cellwise_max(&shape.cells));
        let champion = (champion, stand_ins(simd, &others, picks));
        let stand_ins = stand_ins(simd, &strongest, picks);

        let mut bounds = vec![i16x32::splat(simd, 0); blocks.shapes.len()];
        for before in &stand_ins[picks - 1] {
            let gap = Tail::empty(simd).gap(simd, before, 0, !0);
            for (bound, block) in bounds.iter_mut().zip(&blocks.shapes) {
                *bound = bound.max(gap.scores(simd, [block])[0]);
            }
        }
        let root = |shape: usize| Ranked::new(bounds[shape / LANES][shape % LANES], shape);
        let mut roots: Vec<Ranked> = (0..shapes.len()).map(root).collect();
        roots.sort_unstable_by_key(|&root| Reverse(root));
        Self {
            picks,
            thresholds: from,
            shapes,
            blocks,
            places,
            stand_ins,
            champion,
            mostly_white,
            roots,
        }
    }
}

#[inline(always)]
fn stand_ins<S: Simd>(simd: S, strongest: &Cells, picks: usize) -> StandIns {
    let mut stand_ins = vec![vec![StandIn::EMPTY]];
    for placed in 1..picks {
        let mut longer = Vec::with_capacity(1 << (2 * placed));
        for corner in 0..4 {
            for kiln in &stand_ins[placed - 1] {
                longer.push(kiln.then(simd, strongest, corner));
            }
        }
        stand_ins.push(longer);
    }
    stand_ins
}
