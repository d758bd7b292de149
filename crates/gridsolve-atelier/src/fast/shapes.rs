//! Ingredients at each quarter turn, laid out for the kiln's vectors.

use std::collections::HashMap;

use fearless_simd::{i8x16, i8x32, i16x32, mask16x32, prelude::*, u8x32};
use grid_core::{Grid, Pos, Turns};

use crate::ingredient::SIZE;
use crate::{Colour, Workshop};

/// Kiln cell (row, col) is lane `5 * row + col`; the lanes past 24 stay empty.
pub(super) const LANES: usize = 32;
/// The lane of the top left cell, for each corner that an ingredient can go to.
const CORNER_LANES: [usize; 4] = [0, 1, 5, 6];
/// The weight of a cell that keeps the colour under it; a real weight may be 0.
pub(super) const WHITE: i8 = -1;

/// The lanes that an ingredient covers at `corner`.
#[inline(always)]
pub(super) fn footprint(corner: usize) -> u64 {
    0b01111_01111_01111_01111 << CORNER_LANES[corner]
}

/// A turned ingredient, with weights in place of colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cells {
    pub(super) effects: [i8; 16],
    pub(super) weights: [i8; 16],
}

/// For each corner, the cell over each lane that it covers.
pub(super) const LANE_CELLS: [[u8; LANES]; 4] = {
    let mut table = [[0; LANES]; 4];
    let mut at = 0;
    while at < 64 {
        let corner = at / 16;
        let cell = at % 16;
        table[corner][CORNER_LANES[corner] + 5 * (cell / 4) + cell % 4] = cell as u8;
        at += 1;
    }
    table
};

impl Cells {
    pub(super) const LOWEST: Self = Self { effects: [-9; 16], weights: [WHITE; 16] };

    /// The effects and the weights over the kiln's lanes, with these cells at `corner`.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, simd: S, corner: usize) -> (i16x32<S>, i16x32<S>) {
        (spread(simd, &self.effects, corner, 0), spread(simd, &self.weights, corner, WHITE))
    }

    /// The most that these cells' own colours score, if other stamps add at most `added` to each.
    pub(super) fn worth(&self, added: i32) -> i32 {
        let cell = |(effect, weight): (i8, i8)| {
            (i32::from(effect.max(0)) + added).min(9) * i32::from(weight.max(0))
        };
        self.effects.into_iter().zip(self.weights).map(cell).sum()
    }

    #[inline]
    pub(super) fn cellwise_max(mut self, other: &Self) -> Self {
        for cell in 0..16 {
            self.effects[cell] = self.effects[cell].max(other.effects[cell]);
            self.weights[cell] = self.weights[cell].max(other.weights[cell]);
        }
        self
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, cells: &[i8; 16], corner: usize, uncovered: i8) -> i16x32<S> {
    let twice = i8x32::block_splat(i8x16::load_array_ref(simd, cells));
    let moved = twice.swizzle_dyn_within_blocks(u8x32::load_array_ref(simd, &LANE_CELLS[corner]));
    let (low, high) = moved.widen();
    mask(simd, footprint(corner)).select(low.combine(high), i16x32::splat(simd, uncovered.into()))
}

#[inline(always)]
pub(super) fn mask<S: Simd>(simd: S, lanes: u64) -> mask16x32<S> {
    mask16x32::from_bitmask(simd, lanes)
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) cells: Cells,
    pub(super) ingredient: u16,
    pub(super) turns: Turns,
}

/// Every shape that a best plan could need: no more copies of an ingredient than there are picks.
pub(super) fn shapes(workshop: &Workshop) -> Vec<Shape> {
    let weights = Colour::ALL.map(|colour| match colour {
        Colour::White => WHITE,
        _ => workshop.rules.weight(colour) as i8,
    });
    let sources = Grid::from_fn(SIZE, |Pos { row, col }| 4 * row + col).rotated(Turns::new(1));
    let turn = |cells: [i8; 16]| std::array::from_fn(|cell| cells[sources.cells()[cell]]);

    let mut copies = HashMap::with_capacity(workshop.ingredients.len());
    let mut shapes = Vec::with_capacity(4 * workshop.ingredients.len());
    for (index, ingredient) in workshop.ingredients.iter().enumerate() {
        let mut cells = Cells {
            effects: std::array::from_fn(|cell| ingredient.effects[cell / 4][cell % 4]),
            weights: std::array::from_fn(|cell| {
                weights[ingredient.colours[cell / 4][cell % 4] as usize]
            }),
        };
        let turned = Turns::ALL.map(|turns| {
            let shape = Shape { cells, ingredient: index as u16, turns };
            cells = Cells { effects: turn(cells.effects), weights: turn(cells.weights) };
            shape
        });
        let seen = copies.entry(turned.iter().map(|shape| shape.cells).min()).or_insert(0);
        *seen += 1;
        if *seen <= workshop.rules.picks() {
            shapes.extend(turned);
        }
    }
    shapes
}
