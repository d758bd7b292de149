//! The plain search, under rules that may be misread.

use gridsolve_atelier::{Colour, Ingredient, Workshop};

/// Where an ingredient's cell goes, from its row and column.
type Shape = fn(usize, usize) -> (usize, usize);
pub(super) const AS_GIVEN: Shape = |r, c| (r, c);
pub(super) const HALF_TURN: Shape = |r, c| (3 - r, 3 - c);

/// How a program has read the rules.
pub(super) struct Reading {
    pub(super) clamps_each_stamp: bool,
    pub(super) white_paints: bool,
    pub(super) keeps_input_order: bool,
    pub(super) shapes: &'static [Shape],
}

pub(super) const RIGHT: Reading = Reading {
    clamps_each_stamp: true,
    white_paints: false,
    keeps_input_order: false,
    shapes: &[AS_GIVEN, |r, c| (c, 3 - r), HALF_TURN, |r, c| (3 - c, r)],
};

const PICKS: usize = 3;
const SIDE: usize = 5;
const BEST_QUALITY: i16 = 9;
/// A value for each of the kiln's cells, padded to whole vectors.
type Cells = [i16; 32];

#[derive(Clone, Copy, Default)]
struct Kiln {
    quality: Cells,
    /// The weight of each cell's colour.
    weight: Cells,
}

/// An ingredient in one shape and place.
#[derive(Default)]
struct Stamp {
    effect: Cells,
    /// All ones where it paints.
    paints: Cells,
    weight: Cells,
}

impl Reading {
    pub(super) fn answer(&self, workshop: &Workshop) -> i64 {
        let stamps: Vec<_> =
            workshop.ingredients().iter().map(|one| self.stamps(workshop, one)).collect();
        self.best(&stamps, &Kiln::default(), &mut Vec::new()).into()
    }

    fn stamps(&self, workshop: &Workshop, ingredient: &Ingredient) -> Vec<Stamp> {
        let stamp = |shape: &Shape, (top, left): (usize, usize)| {
            let mut stamp = Stamp::default();
            for (row, col) in (0..16).map(|cell| (cell / 4, cell % 4)) {
                let (down, across) = shape(row, col);
                let cell = (top + down) * SIDE + left + across;
                let colour = ingredient.colours()[row][col];
                stamp.effect[cell] = ingredient.effects()[row][col].into();
                stamp.paints[cell] = -i16::from(self.white_paints || colour != Colour::White);
                stamp.weight[cell] = workshop.rules().weight(colour) as i16;
            }
            stamp
        };
        let places = [(0, 0), (0, 1), (1, 0), (1, 1)];
        self.shapes.iter().flat_map(|shape| places.map(|place| stamp(shape, place))).collect()
    }

    fn best(&self, stamps: &[Vec<Stamp>], kiln: &Kiln, used: &mut Vec<usize>) -> i16 {
        let first = used.last().filter(|_| self.keeps_input_order).map_or(0, |last| last + 1);
        let mut best = 0;
        for next in first..stamps.len() {
            if used.contains(&next) {
                continue;
            }
            used.push(next);
            for stamp in &stamps[next] {
                let score = match used.len() {
                    PICKS => kiln.score_after(stamp),
                    _ => self.best(stamps, &kiln.after(stamp, self.clamps_each_stamp), used),
                };
                best = best.max(score);
            }
            used.pop();
        }
        best
    }
}

impl Kiln {
    fn after(mut self, stamp: &Stamp, clamps: bool) -> Self {
        for cell in 0..self.quality.len() {
            let sum = self.quality[cell] + stamp.effect[cell];
            self.quality[cell] = if clamps { sum.clamp(0, BEST_QUALITY) } else { sum };
            self.weight[cell] = self.weight[cell] & !stamp.paints[cell] | stamp.weight[cell];
        }
        self
    }

    fn score_after(&self, last: &Stamp) -> i16 {
        let Self { quality, weight } = self.after(last, true);
        quality.iter().zip(&weight).map(|(quality, weight)| quality * weight).sum()
    }
}
