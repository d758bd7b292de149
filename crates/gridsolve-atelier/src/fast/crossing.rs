//! Scores every first placement with every second at once, for input on which no bound bites.
//!
//! Such input has few kinds of cell. What a shared cell scores with a block of first placements then
//! depends only on the kind that the second puts there, and is worked out once for each kind. So
//! are the sums over a few cells, as in the method of the Four Russians:
//!
//! ```text
//! rows[group of cells][the second's kinds there] = those cells' scores, a lane for each first
//! score(second) = its own cells + rows[0][…] + rows[1][…] + …
//! ```

use fearless_simd::{i16x32, prelude::*};
use grid_core::Run;
use grid_core::row::bits;

use super::Ranked;
use super::pricing::Step;
use super::scan::Scanner;
use super::shapes::{Cells, LANE_CELLS, LANES, Shape, footprint, mask};
use super::tables::Tables;
use super::tail::{Gap, StandIn};

/// So many blocks of first placements are taken together.
const WIDTH: usize = 2;
/// The most rows of a group, unless one cell has more kinds.
const GROUP_ROWS: usize = 40;
/// Added to the lanes that are out of play. It outweighs any score.
const UNAVAILABLE: i16 = -23_000;

/// The different cells, and which of them each shape has.
pub(super) struct Kinds {
    /// Each as a shape of its own.
    all: Vec<Cells>,
    of_shapes: Vec<[u8; 16]>,
}

impl Kinds {
    pub(super) fn new(shapes: &[Shape]) -> Self {
        let mut all: Vec<Cells> = Vec::new();
        let mut number = |cells: &Cells, cell: usize| {
            let kind =
                Cells { effects: [cells.effects[cell]; 16], weights: [cells.weights[cell]; 16] };
            all.iter().position(|&known| known == kind).unwrap_or_else(|| {
                all.push(kind);
                all.len() - 1
            }) as u8
        };
        let of_shapes = shapes
            .iter()
            .map(|shape| std::array::from_fn(|cell| number(&shape.cells, cell)))
            .collect();
        Self { all, of_shapes }
    }

    fn cells_per_group(&self) -> usize {
        GROUP_ROWS.checked_ilog(self.all.len()).unwrap_or(16).max(1) as usize
    }

    /// About how many placements a scan would score in the time that `count` candidates take here,
    /// for each lane of first placements.
    pub(super) fn work(&self, count: usize) -> u64 {
        (count * (2 + 12 / self.cells_per_group()) / 32 + self.all.len() + 8) as u64
    }
}

/// Drops those of the candidates for the second step, from `start` on, that reach what is needed
/// after no first placement. A stop leaves them all.
#[inline(always)]
pub(super) fn sift<S: Simd>(
    simd: S,
    step: &Step<S>,
    (tables, run): (&Tables, &Run),
    scanner: &mut Scanner,
    (stack, start): (&mut Vec<Ranked>, usize),
) {
    let (kinds, [first, second]) = (tables.kinds(), [step.corner(0), step.corner(1)]);
    let shared: Vec<usize> = bits(footprint(first) & footprint(second)).collect();
    let groups: Vec<&[usize]> = shared.chunks(kinds.cells_per_group()).collect();
    let group_rows = kinds.all.len().pow(groups[0].len() as u32);
    let private =
        step.tail.gap(simd, &StandIn::EMPTY, first, footprint(first) & !footprint(second));
    let mut gaps: Vec<Gap> = Vec::new();
    for kind in &kinds.all {
        gaps.push(step.tail.after(simd, kind, second).gap(simd, &StandIn::EMPTY, first, !0));
    }

    // Each candidate's rows, and the sum that they must reach; or the lowest value, once they have.
    let (mut choices, mut floors) = (Vec::new(), Vec::new());
    for candidate in &stack[start..] {
        let tail = step.tail.after(simd, &tables.shapes[candidate.index()].cells, second);
        floors.push(step.needed - tail.score(simd, &StandIn::EMPTY, !footprint(first)));
        let kind =
            |lane: usize| kinds.of_shapes[candidate.index()][usize::from(LANE_CELLS[second][lane])];
        choices.extend(groups.iter().enumerate().map(|(group, lanes)| {
            let row = |row: usize, &lane: &usize| row * kinds.all.len() + usize::from(kind(lane));
            (group * group_rows + lanes.iter().rfold(0, row)) as u16
        }));
    }

    let zero = i16x32::splat(simd, 0);
    let mut rows = vec![[zero; WIDTH]; groups.len() * group_rows];
    for (number, blocks) in scanner.blocks().chunks(WIDTH).enumerate() {
        if number % 64 == 63 && run.check().is_err() {
            return;
        }
        // A last block alone is taken twice.
        let numbers = [WIDTH * number, WIDTH * number + blocks.len() - 1];
        let blocks = [&blocks[0], &blocks[blocks.len() - 1]];
        let mut base = private.scores(simd, blocks);
        for (base, number) in base.iter_mut().zip(numbers) {
            *base = mask(simd, scanner.available(number))
                .select(*base, i16x32::splat(simd, UNAVAILABLE));
        }
        for (rows, lanes) in rows.chunks_mut(group_rows).zip(&groups) {
            rows[0] = std::mem::replace(&mut base, [zero; WIDTH]);
            let mut filled = 1;
            for &lane in *lanes {
                for (kind, gap) in gaps.iter().enumerate().rev() {
                    let scores = [
                        gap.lane_scores(simd, lane, blocks[0]),
                        gap.lane_scores(simd, lane, blocks[1]),
                    ];
                    for row in 0..filled {
                        rows[kind * filled + row] =
                            [rows[row][0] + scores[0], rows[row][1] + scores[1]];
                    }
                }
                filled *= gaps.len();
            }
        }
        for (floor, choice) in floors.iter_mut().zip(choices.chunks_exact(groups.len())) {
            let mut sums = [zero; WIDTH];
            for &row in choice {
                let row = &rows[usize::from(row)];
                sums = [sums[0] + row[0], sums[1] + row[1]];
            }
            if sums[0].max(sums[1]).simd_ge(*floor).any_true() {
                *floor = i16::MIN;
            }
        }
    }
    scanner.evaluated += (floors.len() * LANES * scanner.blocks().len()) as u64;
    let mut floors = std::iter::repeat_n(i16::MIN, start).chain(floors);
    stack.retain(|_| floors.next() == Some(i16::MIN));
}
