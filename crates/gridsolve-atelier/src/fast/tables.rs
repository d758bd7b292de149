//! Everything that is worked out once, before the search.

use std::cmp::Reverse;
use std::sync::OnceLock;

use fearless_simd::{Level as Vectors, dispatch, i16x32, prelude::*};
use grid_core::Run;

use super::blocks::Blocks;
use super::grouping::group;
use super::kinds::Kinds;
use super::ranked::Ranked;
use super::shapes::{Cells, LANES, Shape, WHITE, shapes};
use super::tail::{StandIn, Tail};
use super::thresholds::Thresholds;
use crate::Workshop;

pub(super) struct StandIns {
    /// By number of placements, then by their corners: two bits each, the first lowest.
    pub(super) kilns: Vec<Vec<StandIn>>,
    /// The effects that each of those placements has, in white.
    pub(super) strongest: Cells,
}

pub(super) struct Tables {
    pub(super) picks: usize,
    pub(super) thresholds: Thresholds,
    pub(super) shapes: Vec<Shape>,
    pub(super) blocks: Blocks,
    /// Each lane's shape, and each shape's lane, counting through the blocks.
    pub(super) lane_shapes: Vec<u16>,
    pub(super) shape_lanes: Vec<u16>,
    /// Where colours are rare, the lanes go by what a shape's own colours can be worth, and this has
    /// the most for each block.
    pub(super) worths: Vec<i32>,
    /// The lanes of each ingredient's four shapes.
    pub(super) places: Vec<[u16; 4]>,
    pub(super) stand_ins: StandIns,
    /// The ingredient that raises quality most, and the stand-ins for once it has been used.
    /// Without these, one outlier would be counted for every open step.
    pub(super) champion: (u16, StandIns),
    /// Whether colours are so rare that a stand-in's are a poor bound.
    pub(super) mostly_white: bool,
    /// The shapes as last placement, best bound first.
    pub(super) roots: Vec<Ranked>,
    kinds: OnceLock<Kinds>,
}

impl Tables {
    pub(super) fn new(workshop: &Workshop, run: &Run, vectors: Vectors, from: Thresholds) -> Self {
        let mut shapes = shapes(workshop);
        if shapes.len() >= from.shapes_worth_grouping {
            group(&mut shapes, run, vectors);
        }
        dispatch!(vectors, simd => Self::build(simd, workshop, shapes, from))
    }

    #[inline(always)]
    fn build<S: Simd>(simd: S, workshop: &Workshop, shapes: Vec<Shape>, from: Thresholds) -> Self {
        let picks = workshop.rules.picks();
        let mut strongest = Cells::LOWEST;
        let mut whites = 0;
        for shape in &shapes {
            strongest = strongest.cellwise_max(&shape.cells);
            whites += shape.cells.weights.iter().filter(|&&weight| weight == WHITE).count();
        }
        let top_weight = strongest.weights.into_iter().fold(0, i8::max);
        // The bound for rare colours counts a cell once a placement, which must fit a lane.
        let fits = 9 * top_weight as usize * 16 * picks < i16::MAX as usize;
        let mostly_white = fits && 2 * whites > 16 * shapes.len();

        let is_large = shapes.len() >= from.shapes_worth_grouping;
        let mut lane_shapes = Vec::from_iter(0..shapes.len() as u16);
        let mut worths = Vec::new();
        if mostly_white && is_large {
            let added =
                (picks as i32 - 1) * i32::from(strongest.effects.into_iter().fold(0, i8::max));
            let worth = |shape: u16| shapes[usize::from(shape)].cells.worth(added);
            lane_shapes.sort_by_cached_key(|&shape| Reverse(worth(shape)));
            worths.extend(lane_shapes.chunks(LANES).map(|block| worth(block[0])));
        }
        let mut shape_lanes = vec![0; shapes.len()];
        let mut places = vec![[0; 4]; workshop.ingredients.len()];
        let laid: Vec<Shape> =
            lane_shapes.iter().map(|&shape| shapes[usize::from(shape)]).collect();
        for (lane, (shape, &number)) in (0..).zip(laid.iter().zip(&lane_shapes)) {
            places[usize::from(shape.ingredient)][shape.turns.count()] = lane;
            shape_lanes[usize::from(number)] = lane;
        }
        let blocks = Blocks::new(&laid, top_weight, is_large);

        let gain = |shape: &&Shape| shape.cells.effects.map(|e| i16::from(e.max(0))).iter().sum();
        let champion = shapes.iter().max_by_key::<i16, _>(gain).map_or(0, |shape| shape.ingredient);
        let others = shapes.iter().filter(|shape| shape.ingredient != champion);
        let others = others.fold(Cells::LOWEST, |most, shape| most.cellwise_max(&shape.cells));
        let champion = (champion, stand_ins(simd, &others, picks));
        let stand_ins = stand_ins(simd, &strongest, picks);

        let mut bounds = vec![i16x32::splat(simd, 0); blocks.shapes.len()];
        for before in &stand_ins.kilns[picks - 1] {
            let gap = Tail::empty(simd).gap(simd, before, 0, !0);
            for (bound, block) in bounds.iter_mut().zip(&blocks.shapes) {
                *bound = bound.max(gap.scores(simd, [block])[0]);
            }
        }
        let root =
            |lane: usize| Ranked::new(bounds[lane / LANES][lane % LANES], lane_shapes[lane].into());
        let mut roots: Vec<Ranked> = (0..shapes.len()).map(root).collect();
        roots.sort_unstable_by_key(|&root| Reverse(root));
        Self {
            picks,
            thresholds: from,
            shapes,
            blocks,
            lane_shapes,
            shape_lanes,
            worths,
            places,
            stand_ins,
            champion,
            mostly_white,
            roots,
            kinds: OnceLock::new(),
        }
    }

    /// Worked out once a search needs them.
    pub(super) fn kinds(&self) -> &Kinds {
        self.kinds.get_or_init(|| Kinds::new(&self.shapes))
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
    StandIns { kilns: stand_ins, strongest: Cells { weights: [WHITE; 16], ..*strongest } }
}
