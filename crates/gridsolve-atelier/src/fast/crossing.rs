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
//!
//! The rows are bytes, scaled down to fit and rounded up, so no pair scores more than their sum says.

use fearless_simd::{i16x32, prelude::*, u8x64, u16x32};
use grid_core::Run;
use grid_core::row::bits;

use super::pricing::Step;
use super::ranked::Ranked;
use super::scan::Scanner;
use super::shapes::{LANE_CELLS, LANES, footprint};
use super::tables::Tables;
use super::tail::{Gap, StandIn};

/// So many blocks of first placements are taken together, two to a vector of bytes.
const WIDTH: usize = 4;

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
    let kinds = tables.kinds();
    let [first, second] = [step.corner(0), step.corner(1)];
    let shared: Vec<usize> = bits(footprint(first) & footprint(second)).collect();
    let groups: Vec<&[usize]> = shared.chunks(kinds.cells_per_group()).collect();
    let group_rows = kinds.all.len().pow(groups[0].len() as u32);
    let private =
        step.tail.gap(simd, &StandIn::EMPTY, first, footprint(first) & !footprint(second));
    let mut gaps: Vec<Gap> = Vec::new();
    for kind in &kinds.all {
        gaps.push(step.tail.after(simd, kind, second).gap(simd, &StandIn::EMPTY, first, !0));
    }

    // Each candidate's rows, and the sum that they must reach.
    let mut choices = Vec::with_capacity(groups.len() * stack.len());
    let mut floors = Vec::new();
    for candidate in &stack[start..] {
        let tail = step.tail.after(simd, &tables.shapes[candidate.index()].cells, second);
        floors.push((step.needed - tail.score(simd, &StandIn::EMPTY, !footprint(first))).max(0));
        let own = &kinds.of_shapes[candidate.index()];
        for (group, lanes) in groups.iter().enumerate() {
            let kind = |lane: usize| usize::from(own[usize::from(LANE_CELLS[second][lane]) % 16]);
            let row = lanes.iter().rfold(0, |row, &lane| row * kinds.all.len() + kind(lane));
            choices.push((group * group_rows + row) as u16);
        }
    }
    let shift = (floors.iter().fold(0, |most, &floor| floor.max(most)) >> 8).checked_ilog2();
    let shift = shift.map_or(0, |bits| bits + 1);
    // A sum that saturates reaches any floor. `None` is a floor that has been reached.
    let scaled = |floor: &i16| Some((*floor as u16).div_ceil(1 << shift).min(255) as u8);
    let mut floors: Vec<Option<u8>> = floors.iter().map(scaled).collect();

    let zero = i16x32::splat(simd, 0);
    let rounding = (1 << shift) - 1;
    let mut exact = vec![[zero; WIDTH]; group_rows];
    let mut rows = vec![[u8x64::splat(simd, 0); 2]; groups.len() * group_rows];
    for number in (0..scanner.blocks().len()).step_by(WIDTH) {
        if number % 128 == 128 - WIDTH && run.check().is_err() {
            return;
        }
        // The last block is taken again where there are too few.
        let numbers = [0, 1, 2, 3].map(|at| (number + at).min(scanner.blocks().len() - 1));
        let blocks = numbers.map(|number| &scanner.blocks()[number]);
        let available = [0, 2]
            .map(|at| scanner.available(numbers[at]) | scanner.available(numbers[at + 1]) << LANES);
        let mut base = private.scores(simd, blocks);
        for (rows, lanes) in rows.chunks_mut(group_rows).zip(&groups) {
            exact[0] = std::mem::replace(&mut base, [zero; WIDTH]);
            let mut filled = 1;
            for &lane in *lanes {
                for (kind, gap) in gaps.iter().enumerate().rev() {
                    for (at, block) in blocks.iter().enumerate() {
                        let scores = gap.lane_scores(simd, lane, block);
                        for row in 0..filled {
                            exact[kind * filled + row][at] = exact[row][at] + scores;
                        }
                    }
                }
                filled *= gaps.len();
            }
            for (row, exact) in rows.iter_mut().zip(&exact[..filled]) {
                for (bytes, pair) in row.iter_mut().zip(exact.chunks_exact(2)) {
                    let low: u16x32<S> = ((pair[0] + rounding) >> shift).bitcast();
                    *bytes = low.saturating_narrow(((pair[1] + rounding) >> shift).bitcast());
                }
            }
        }
        for (open, choice) in floors.iter_mut().zip(choices.chunks_exact(groups.len())) {
            let Some(floor) = *open else { continue };
            let [mut low, mut high] = [u8x64::splat(simd, 0); 2];
            for &row in choice {
                let row = &rows[usize::from(row)];
                low = low.saturating_add(row[0]);
                high = high.saturating_add(row[1]);
            }
            if low.max(high).simd_ge(floor).any_true()
                && (low.simd_ge(floor).to_bitmask() & available[0] != 0
                    || high.simd_ge(floor).to_bitmask() & available[1] != 0)
            {
                *open = None;
            }
        }
    }
    scanner.evaluated += (floors.len() * LANES * scanner.blocks().len()) as u64;
    let mut floors = std::iter::repeat_n(None, start).chain(floors);
    stack.retain(|_| floors.next() == Some(None));
}
