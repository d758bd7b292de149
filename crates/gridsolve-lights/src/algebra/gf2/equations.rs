//! Any rules as sparse equations: an unknown for each press, an equation for each light.
//!
//! Each equation that is the first to end on an unknown forces it from earlier ones. The unknowns
//! left over are the starts of these chains, and the equations left over constrain the starts.

use std::ops::Range;

use grid_core::row::xor;
use grid_core::{Pos, Size};

use crate::{Board, PuzzleError};

/// The most cells of a board that is not plain.
pub(crate) const MAX_CELLS: usize = 1 << 22;
/// Neither forced nor a start: a hole.
const ABSENT: u32 = u32::MAX;
const START: u32 = u32::MAX - 1;

/// Bounds the memory of the chase, and of the elimination, which is quadratic in the starts.
pub(crate) fn check_limits(board: &Board) -> Result<(), PuzzleError> {
    const MAX_STARTS: usize = 1 << 17;
    let at_most = |found: u64, most: u64, limit| match found <= most {
        true => Ok(()),
        false => Err(PuzzleError::TooLarge { limit, found }),
    };
    let cells = board.size().cells();
    let steps = shape(board, false);
    at_most(cells as u64, MAX_CELLS as u64, "4,194,304 cells (2,048 a side)")?;
    let offsets = steps.as_ref().map_or(5, Vec::len);
    at_most(cells as u64 * offsets as u64, 1 << 26, "67,108,864 cells times offsets")?;
    if most_starts(board, steps.as_deref()) > MAX_STARTS {
        let directions = if steps == shape(board, true) { &[false][..] } else { &[false, true] };
        for &transposed in directions {
            let starts = Equations::new(board, transposed).starts.len();
            at_most(
                starts as u64,
                MAX_STARTS as u64,
                "131,072 presses that no earlier ones force",
            )?;
        }
    }
    Ok(())
}

/// A bound that spares building the equations: chains start only at holes and near the edges.
fn most_starts(board: &Board, steps: Option<&[(isize, isize)]>) -> usize {
    let size = board.size();
    let holes = board.holes().map_or(0, |holes| holes.count_ones());
    match steps {
        None => size.rows() + size.cols(),
        Some([]) => size.cells(),
        Some(steps) => {
            let (down, across) = reach(steps);
            size.cells().min(holes as usize + 2 * (down * size.cols() + across * size.rows()))
        }
    }
}

/// The most rows and the most columns that a step crosses.
fn reach(steps: &[(isize, isize)]) -> (usize, usize) {
    let wider = |(down, across): (usize, usize), step: &(isize, isize)| {
        (down.max(step.0.unsigned_abs()), across.max(step.1.unsigned_abs()))
    };
    steps.iter().fold((0, 0), wider)
}

/// The distinct steps from a light to the presses that toggle it, or with `transposed` from a
/// press to its lights. `None` for whole lines.
pub(super) fn shape(board: &Board, transposed: bool) -> Option<Vec<(isize, isize)>> {
    let rows = board.size().rows() as isize;
    let cols = board.size().cols() as isize;
    let step = |offset: i32, side: isize| {
        let step = if transposed { offset as isize } else { -offset as isize };
        match board.rules().wrap() {
            true => Some((step + side / 2).rem_euclid(side) - side / 2),
            false => (step.abs() < side).then_some(step),
        }
    };
    let offsets = board.rules().press().offsets()?.iter();
    let mut steps: Vec<_> =
        offsets.filter_map(|o| Some((step(o.0, rows)?, step(o.1, cols)?))).collect();
    steps.sort_unstable();
    steps.dedup();
    Some(steps)
}

/// For a board with holes whose presses reach only a few rows: an equation's unknowns are among so
/// many first ones, or so many latest ones.
pub(super) fn window(board: &Board) -> Option<(usize, usize)> {
    const MOST_ROWS: usize = 4;
    let size = board.size();
    let (down, across) = reach(&shape(board, false).filter(|_| board.holes().is_some())?);
    let (width, down, across) = if size.cols() > size.rows() {
        (size.rows(), across, down)
    } else {
        (size.cols(), down, across)
    };
    (down <= MOST_ROWS).then(|| match board.rules().wrap() {
        true => (2 * down * width, (2 * down + 1) * width),
        false => (0, 2 * (down * width + across) + 1),
    })
}

/// Numbers the unknowns so that chains run along the longer side. Equations share the numbers.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    pub(super) size: Size,
    /// The unknowns before the cells': for whole lines, the parity of each row and each column.
    helpers: usize,
    strides: (usize, usize),
}

impl Numbering {
    #[inline(always)]
    pub(super) fn of(&self, pos: Pos) -> usize {
        self.helpers + pos.row * self.strides.0 + pos.col * self.strides.1
    }

    pub(super) fn count(&self) -> usize {
        self.helpers + self.size.cells()
    }
}

pub(super) struct Equations {
    pub(super) numbering: Numbering,
    terms: Vec<u32>,
    /// Where each equation's terms end.
    ends: Vec<u32>,
    /// For each unknown, the equation that forces it.
    forcing: Vec<u32>,
    pub(super) starts: Vec<usize>,
    pub(super) constraints: Vec<usize>,
}

impl Equations {
    pub(super) fn new(board: &Board, transposed: bool) -> Self {
        let size = board.size();
        let shape = shape(board, transposed);
        let rows = size.rows();
        let cols = size.cols();
        let by_columns = size.cols() > size.rows();
        let helpers = if shape.is_none() { rows + cols } else { 0 };
        let numbering =
            Numbering { size, helpers, strides: if by_columns { (1, rows) } else { (cols, 1) } };
        let count = numbering.count();
        let mut equations = Self {
            numbering,
            terms: Vec::with_capacity(count * shape.as_ref().map_or(5, Vec::len)),
            ends: Vec::with_capacity(count),
            forcing: vec![START; count],
            starts: Vec::new(),
            constraints: Vec::new(),
        };
        let press = |pos: Pos| (!board.is_hole(pos)).then(|| numbering.of(pos));
        for helper in 0..helpers {
            let in_row = (0..cols).filter(|_| helper < rows).map(|col| Pos::new(helper, col));
            let in_col =
                (0..rows).filter(|_| helper >= rows).map(|row| Pos::new(row, helper - rows));
            equations.push(in_row.chain(in_col).filter_map(press).chain([helper]), false);
        }
        let wrap = board.rules().wrap();
        let along = |at: usize, step: isize, side: usize| match at.wrapping_add_signed(step) {
            to if to < side => Some(to),
            to => wrap.then(|| if step < 0 { to.wrapping_add(side) } else { to - side }),
        };
        // Away from the edges, and with no holes, every equation is the same but for its place.
        let steps = shape.as_deref().unwrap_or_default();
        let (down, across) = reach(steps);
        let (row_stride, col_stride) = numbering.strides;
        let distances: Vec<isize> = steps
            .iter()
            .map(|step| step.0 * row_stride as isize + step.1 * col_stride as isize)
            .collect();
        let is_inner = |Pos { row, col }| {
            board.holes().is_none()
                && (down..rows - down).contains(&row)
                && (across..cols - across).contains(&col)
        };
        let order = if by_columns { size.transposed() } else { size };
        order.positions().for_each(|Pos { row, col }| {
            let light = if by_columns { Pos::new(col, row) } else { Pos::new(row, col) };
            match &shape {
                _ if board.is_hole(light) => {
                    equations.forcing[numbering.of(light)] = ABSENT;
                    equations.ends.push(equations.terms.len() as u32);
                }
                // The light's own press is in both parities, and toggles it once.
                None => equations.push([light.row, rows + light.col, numbering.of(light)], true),
                Some(_) if is_inner(light) => {
                    let at = numbering.of(light);
                    equations.push(distances.iter().map(|&far| at.wrapping_add_signed(far)), true);
                }
                Some(steps) => {
                    let presses = steps.iter().filter_map(|&(down, right)| {
                        press(Pos::new(
                            along(light.row, down, rows)?,
                            along(light.col, right, cols)?,
                        ))
                    });
                    equations.push(presses, true);
                }
            }
        });
        equations.starts = (0..count).filter(|&at| equations.forcing[at] == START).collect();
        equations
    }

    #[inline(always)]
    fn push(&mut self, unknowns: impl IntoIterator<Item = usize>, may_force: bool) {
        let mut last = None;
        for unknown in unknowns {
            self.terms.push(unknown as u32);
            last = last.max(Some(unknown));
        }
        match last.filter(|&last| may_force && self.forcing[last] == START) {
            Some(last) => self.forcing[last] = self.ends.len() as u32,
            None => self.constraints.push(self.ends.len()),
        }
        self.ends.push(self.terms.len() as u32);
    }

    #[inline(always)]
    pub(super) fn terms(&self, equation: usize) -> &[u32] {
        let start = equation.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.terms[start as usize..self.ends[equation] as usize]
    }

    #[inline(always)]
    pub(super) fn forcing(&self, unknown: usize) -> Option<usize> {
        Some(self.forcing[unknown])
            .filter(|&equation| equation < START)
            .map(|equation| equation as usize)
    }

    /// The left side of an equation, for `N` words of assignments at once.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(&self, equation: usize, values: &[[u64; N]]) -> [u64; N] {
        let mut sum = [0; N];
        for &unknown in self.terms(equation) {
            xor(&mut sum, &values[unknown as usize]);
        }
        sum
    }

    /// Works out the forced ones among `unknowns`, given each equation's right side.
    #[inline(always)]
    pub(super) fn force<const N: usize>(
        &self,
        unknowns: Range<usize>,
        values: &mut [[u64; N]],
        right_side: impl Fn(usize) -> bool,
    ) {
        for unknown in unknowns {
            let equation = self.forcing[unknown];
            if equation < START {
                // The unknown's old value is in the sum, so adding the sum cancels it.
                let mut sum = self.sum(equation as usize, values);
                sum[0] ^= u64::from(right_side(equation as usize));
                xor(&mut values[unknown], &sum);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_board, config};

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn the_starts_stay_within_their_quick_bound(board in any_board((1..60usize, 1..60usize))) {
            let most = most_starts(&board, shape(&board, false).as_deref());
            for transposed in [false, true] {
                prop_assert!(Equations::new(&board, transposed).starts.len() <= most);
            }
        }
    }
}
