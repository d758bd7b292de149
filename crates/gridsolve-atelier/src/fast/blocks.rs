//! Candidates laid across vector lanes.

use super::shapes::{Cells, LANES, Shape, WHITE};

type Lanes = [i16; LANES];

/// Up to 32 candidates, a lane each.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block {
    pub(super) effects: [Lanes; 16],
    /// What a cell weighs on bare kiln, then at most on a coloured cell: white shows that colour.
    pub(super) weights: [[Lanes; 16]; 2],
    /// A bit for each lane in use.
    pub(super) used: u32,
}

/// The shapes in blocks, and above them the blocks' maxima in blocks.
pub(super) struct Blocks {
    pub(super) shapes: Vec<Block>,
    /// Empty when there are too few blocks for a bound to pay.
    pub(super) maxima: Vec<Block>,
}

impl Blocks {
    /// Shape `32 * block + lane` goes to that block and lane.
    #[inline(always)]
    pub(super) fn new(shapes: &[Shape], top_weight: i8, bounded: bool) -> Self {
        let lane = |shape: &Shape| {
            let over = shape.cells.weights.map(|w| if w == WHITE { top_weight } else { w });
            (shape.cells, over)
        };
        let block_maximum = |shapes: &[Shape]| {
            shapes.iter().map(lane).fold((Cells::LOWEST, [0; 16]), |(most, over), next| {
                (
                    most.cellwise_max(&next.0),
                    std::array::from_fn(|cell| next.1[cell].max(over[cell])),
                )
            })
        };
        let maxima = shapes.chunks(LANES * LANES).filter(|_| bounded);
        Self {
            shapes: shapes.chunks(LANES).map(|chunk| block(chunk.iter().map(lane))).collect(),
            maxima: maxima.map(|chunk| block(chunk.chunks(LANES).map(block_maximum))).collect(),
        }
    }
}

#[inline(always)]
fn block(lanes: impl Iterator<Item = (Cells, [i8; 16])>) -> Block {
    let mut block = Block { effects: [[0; LANES]; 16], weights: [[[0; LANES]; 16]; 2], used: 0 };
    for (lane, (cells, over)) in lanes.enumerate().take(LANES) {
        block.used |= 1 << lane;
        for (cell, over) in over.into_iter().enumerate() {
            block.effects[cell][lane] = cells.effects[cell].into();
            block.weights[0][cell][lane] = cells.weights[cell].max(0).into();
            block.weights[1][cell][lane] = over.into();
        }
    }
    block
}
