//! The rules, played forwards. It calls no part of a search, so it can check them.

use grid_core::{BitGrid, Pos, Size, row};

use crate::Board;

/// Why a press, a plan or a certificate is wrong. Fields count from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// It is of another size than the board.
    #[error("its size is {found}, but the board is {board}")]
    Size {
        /// The size of the plan or certificate.
        found: Size,
        /// The size of the board.
        board: Size,
    },
    /// It uses a hole, or a place outside the board.
    #[error("there is no cell at {0}")]
    NoCell(Pos),
    /// The plan does not end on the goal.
    #[error("it leaves {wrong} of the lights wrong, the first at {first}")]
    Unsolved {
        /// How many lights are wrong.
        wrong: u64,
        /// The first of them, row by row.
        first: Pos,
    },
    /// The press here toggles an odd number of the certificate's cells.
    #[error("the press at {0} toggles an odd number of its cells")]
    OddPress(Pos),
    /// An even number of the certificate's cells must change, which proves nothing.
    #[error("an even number of its cells must change, which proves nothing")]
    EvenChanges,
}

#[derive(Clone, Copy)]
enum Direction {
    /// From presses to the cells that they toggle.
    Forwards = 1,
    /// From cells to the presses that toggle them.
    Backwards = -1,
}

impl Board {
    /// Presses one cell, in O(cells / 64) for each offset of the shape.
    ///
    /// # Errors
    /// [`PlanError::NoCell`] at a hole or outside the board.
    pub fn press(&mut self, pos: Pos) -> Result<(), PlanError> {
        if !self.size().contains(pos) || self.is_hole(pos) {
            return Err(PlanError::NoCell(pos));
        }
        let mut presses = BitGrid::new(self.size());
        presses.set(pos, true);
        self.press_all(&presses);
        Ok(())
    }

    /// Plays a plan by the rules and returns its number of presses.
    ///
    /// # Errors
    /// If the plan is illegal or does not end on the goal.
    pub fn replay(&self, plan: &BitGrid) -> Result<u64, PlanError> {
        self.check_cells(plan)?;
        let mut wrong = self.spread(plan, Direction::Forwards);
        wrong ^= &self.changes();
        match wrong.ones().next() {
            Some(first) => Err(PlanError::Unsolved { wrong: wrong.count_ones(), first }),
            None => Ok(plan.count_ones()),
        }
    }

    /// Confirms that a [certificate](crate::Solution::certificate) proves the board unsolvable.
    ///
    /// # Errors
    /// If it does not.
    pub fn check_certificate(&self, certificate: &BitGrid) -> Result<(), PlanError> {
        self.check_cells(certificate)?;
        if let Some(press) = self.spread(certificate, Direction::Backwards).ones().next() {
            return Err(PlanError::OddPress(press));
        }
        let is_odd = row::dot(certificate.words(), self.changes().words());
        if is_odd { Ok(()) } else { Err(PlanError::EvenChanges) }
    }

    /// `presses` must avoid the holes.
    pub(crate) fn press_all(&mut self, presses: &BitGrid) {
        let toggled = self.spread(presses, Direction::Forwards);
        self.lit ^= &toggled;
    }

    fn check_cells(&self, cells: &BitGrid) -> Result<(), PlanError> {
        if cells.size() != self.size() {
            return Err(PlanError::Size { found: cells.size(), board: self.size() });
        }
        let on_hole = self.holes().and_then(|holes| holes.ones().find(|&pos| cells[pos]));
        on_hole.map_or(Ok(()), |pos| Err(PlanError::NoCell(pos)))
    }

    /// The cells that an odd number of `cells` reach.
    fn spread(&self, cells: &BitGrid, direction: Direction) -> BitGrid {
        let reached = match self.rules().press().offsets() {
            Some(offsets) => self.spread_by(cells, offsets, direction),
            None => spread_along_lines(cells),
        };
        if self.holes().is_some() { self.without_holes(&reached) } else { reached }
    }

    fn spread_by(&self, cells: &BitGrid, offsets: &[(i32, i32)], direction: Direction) -> BitGrid {
        let rows = self.size().rows() as i32;
        let cols = self.size().cols() as i32;
        let mut moves = Vec::new();
        for &(down, right) in offsets {
            let down = direction as i32 * down;
            let right = direction as i32 * right;
            if self.rules().wrap() {
                // What leaves by one edge comes back by the other.
                let down = down.rem_euclid(rows);
                let right = right.rem_euclid(cols);
                for down in [down, down - rows] {
                    moves.extend([(down, right), (down, right - cols)]);
                }
            } else {
                moves.push((down, right));
            }
        }
        moves.sort_unstable();
        moves.dedup();

        let width = cells.row(0).len();
        let mut words = vec![0; cells.words().len()];
        for (down, right) in moves {
            for to in down.max(0)..rows.min(rows + down) {
                let from = cells.row((to - down) as usize);
                row::xor_shifted(&mut words[to as usize * width..][..width], from, right as isize);
            }
        }
        BitGrid::from_words(self.size(), words)
    }
}

fn spread_along_lines(cells: &BitGrid) -> BitGrid {
    let size = cells.size();
    let mut odd_rows = vec![false; size.rows()];
    let mut odd_cols = vec![false; size.cols()];
    for pos in cells.ones() {
        odd_rows[pos.row] ^= true;
        odd_cols[pos.col] ^= true;
    }
    // A cell is in its own row and its own column, but is reached once.
    BitGrid::from_fn(size, |pos| odd_rows[pos.row] ^ odd_cols[pos.col] ^ cells[pos])
}
