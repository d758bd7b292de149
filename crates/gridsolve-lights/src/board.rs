//! The puzzle: lights, holes and rules that belong together.

pub(crate) mod replay;
pub(crate) mod rules;
pub(crate) mod solution;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod text;

use std::borrow::Cow;

use grid_core::{BitGrid, Pos, Size};

use crate::Rules;
use crate::algebra::gf2;

/// Why values do not make a puzzle. Fields count from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// This text is neither the name of a press shape nor an offset.
    #[error("found `{0}`, expected plus, diagonal, square, lines or offsets such as 0,0:0,1:-1,2")]
    Press(String),
    /// A press shape has this offset twice.
    #[error("the offset {0},{1} is repeated")]
    RepeatedOffset(i32, i32),
    /// A press shape's offset is longer than a board's side can be.
    #[error("the offset {0},{1} is past the limit of 65,535")]
    LongOffset(i32, i32),
    /// The holes are of another size than the board.
    #[error("the holes are {holes}, but the board is {board}")]
    HolesSize {
        /// The size of the holes.
        holes: Size,
        /// The size of the board.
        board: Size,
    },
    /// The target is of another size than the board.
    #[error("the target is {target}, but the board is {board}")]
    TargetSize {
        /// The size of the target.
        target: Size,
        /// The size of the board.
        board: Size,
    },
    /// Only one of the board and the target has a hole here.
    #[error("only one of the board and the target has a hole at {0}")]
    TargetHole(Pos),
    /// The board is past a limit for holes, wrapping and other press shapes.
    #[error(
        "a board with holes, wrapping or another press shape is limited to {limit}, and this one has {found}"
    )]
    TooLarge {
        /// The limit, in words.
        limit: &'static str,
        /// The board's figure.
        found: u64,
    },
}

/// A puzzle: a rectangle of lights, perhaps with holes, and the rules.
///
/// It parses from rows of `1`, `O` or `*` (lit), `0`, `#`, `X` or `.` (unlit) and `_` (a hole), with
/// or without a size line. `Display` prints the form of Baekjoon 14927, with `rows cols` above a
/// board that is not square. The text does not hold the rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    /// Clear at the holes.
    pub(crate) lit: BitGrid,
    /// Never all clear.
    holes: Option<BitGrid>,
    rules: Rules,
}

impl Board {
    /// A board without holes under the default rules, whose lit cells are the set bits.
    pub fn new(lit: BitGrid) -> Self {
        Self { lit, holes: None, rules: Rules::default() }
    }

    /// The same board with these holes, where there is neither a light nor a button.
    ///
    /// # Errors
    /// If the holes are of another size, differ from the target's, or put the board past a limit.
    pub fn with_holes(mut self, holes: BitGrid) -> Result<Self, PuzzleError> {
        if holes.size() != self.size() {
            return Err(PuzzleError::HolesSize { holes: holes.size(), board: self.size() });
        }
        self.holes = (holes.count_ones() > 0).then_some(holes);
        self.lit = self.without_holes(&self.lit);
        self.checked()
    }

    /// The same board under other rules.
    ///
    /// # Errors
    /// If the target does not match the board, or the rules put the board past a limit: 2^22 cells,
    /// 2^26 cells times offsets, and 2^17 presses that no earlier ones force (about one a hole).
    /// Plus presses with hard edges and no holes have no such limits.
    pub fn with_rules(self, rules: Rules) -> Result<Self, PuzzleError> {
        Self { rules, ..self }.checked()
    }

    fn checked(self) -> Result<Self, PuzzleError> {
        if let Some(target) = self.rules.target() {
            if target.size() != self.size() {
                return Err(PuzzleError::TargetSize { target: target.size(), board: self.size() });
            }
            let mut differing = BitGrid::new(self.size());
            [&self.holes, &self.rules.target_holes]
                .into_iter()
                .flatten()
                .for_each(|h| differing ^= h);
            if let Some(pos) = differing.ones().next() {
                return Err(PuzzleError::TargetHole(pos));
            }
        }
        if !self.is_plain() {
            gf2::check_limits(&self)?;
        }
        Ok(self)
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.lit.size()
    }

    /// The lit cells.
    pub fn lit(&self) -> &BitGrid {
        &self.lit
    }

    /// The holes, if there are any.
    pub fn holes(&self) -> Option<&BitGrid> {
        self.holes.as_ref()
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether the lights are as the rules want them to end.
    pub fn is_solved(&self) -> bool {
        self.changes().count_ones() == 0
    }

    /// Whether only the target could differ from the judge's puzzle.
    pub(crate) fn is_plain(&self) -> bool {
        self.holes.is_none() && self.rules.is_plain()
    }

    #[inline]
    pub(crate) fn is_hole(&self, pos: Pos) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes[pos])
    }

    pub(crate) fn without_holes(&self, cells: &BitGrid) -> BitGrid {
        self.holes.as_ref().map_or_else(|| cells.clone(), |holes| !holes & cells)
    }

    /// The cells that must end in the other state.
    pub(crate) fn changes(&self) -> Cow<'_, BitGrid> {
        let mut changes = Cow::Borrowed(&self.lit);
        if let Some(target) = self.rules.target() {
            *changes.to_mut() ^= target;
        }
        changes
    }

    /// The most cells that one press changes.
    pub(crate) fn longest_reach(&self) -> usize {
        let size = self.size();
        self.rules.press().offsets().map_or(size.rows() + size.cols() - 1, <[_]>::len)
    }

    /// A bound that needs no search.
    pub(crate) fn least_presses(&self) -> u64 {
        self.changes().count_ones().div_ceil(self.longest_reach() as u64)
    }
}
