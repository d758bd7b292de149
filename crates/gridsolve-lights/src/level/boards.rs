//! A rectangle in two colours is both a level and a board.

use grid_core::{BitGrid, Size};

use super::{Cells, Goal, Level, LevelError, Wiring};
use crate::{Board, Rules};

impl Level {
    /// The same puzzle as a [`Board`], if it is a rectangle in two colours with one way to end, and
    /// has neither costs nor limits.
    pub fn to_board(&self) -> Option<Board> {
        match self.goal() {
            _ if self.is_priced() => None,
            Goal::Dark => self.board(None),
            Goal::Target(target) => self.board(Some(target)),
            Goal::Uniform => None,
        }
    }

    /// A board for each way to end, if it is a rectangle in two colours with no locked button.
    pub(crate) fn boards(&self) -> Option<Vec<Board>> {
        let (2, Wiring::Grid { .. }) = (self.colours(), self.wiring()) else { return None };
        if self.limits().is_some_and(|limits| limits.contains(&Some(0))) {
            return None;
        }
        self.endings().map(|ending| self.board(Some(&self.arrange(&ending)))).collect()
    }

    fn board(&self, target: Option<&Cells>) -> Option<Board> {
        let (2, Wiring::Grid { wrap, press }) = (self.colours(), self.wiring()) else {
            return None;
        };
        let blank = self.blank();
        let size = Size::new(blank.rows().len(), blank.row(0).len()).ok()?;
        let bits = |cells: &Cells, wanted| {
            BitGrid::from_fn(size, |pos| cells.row(pos.row)[pos.col] == wanted)
        };
        let has_holes = self.lights.len() < size.cells();
        let board = |lit| match has_holes {
            true => Board::new(lit).with_holes(bits(blank, None)).ok(),
            false => Some(Board::new(lit)),
        };
        let mut rules = Rules::default().with_wrap(*wrap).with_press(press.clone());
        if let Some(target) = target {
            rules = rules.with_target(&board(bits(target, Some(1)))?);
        }
        let mut lights = self.lights.iter();
        let lit = BitGrid::from_fn(size, |pos| {
            (!has_holes || blank.row(pos.row)[pos.col].is_some()) && lights.next() == Some(&1)
        });
        board(lit)?.with_rules(rules).ok()
    }

    /// A number for each light, from one of its [boards](Self::boards).
    pub(crate) fn values_of(&self, bits: &BitGrid) -> Vec<u8> {
        self.blank().positions().map(|pos| bits[pos].into()).collect()
    }

    /// The level's certificate, from those of `all` its boards.
    pub(crate) fn certificate_of(&self, all: &[&BitGrid]) -> Vec<u8> {
        // One with an even number of cells serves for both colours. So does the sum of two odd ones.
        match all.iter().find(|cells| all.len() == 1 || cells.count_ones() % 2 == 0) {
            Some(cells) => self.values_of(cells),
            None => self.values_of(&(all[0] ^ all[1])),
        }
    }
}

impl TryFrom<&Board> for Level {
    type Error = LevelError;

    fn try_from(board: &Board) -> Result<Self, LevelError> {
        Cells::admit(board.size().cells()).map_err(|cause| LevelError::new("lights", cause))?;
        let rules = board.rules();
        let cells = |lit| Cells::of_bits(lit, board.holes());
        let wiring = Wiring::Grid { wrap: rules.wrap(), press: rules.press().clone() };
        Self::new(
            cells(board.lit()),
            2,
            wiring,
            rules.target().map_or(Goal::Dark, |target| Goal::Target(cells(target))),
        )
    }
}
