//! Colours and ingredients.

use grid_core::{Grid, Pos, Size, Turns};

use crate::PuzzleError;

/// A cell's colour. White scores nothing and does not paint over another colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// `R`, worth 7 by default.
    Red,
    /// `B`, worth 5 by default.
    Blue,
    /// `G`, worth 3 by default.
    Green,
    /// `Y`, worth 2 by default.
    Yellow,
    /// `W`.
    White,
}

impl Colour {
    /// Every colour, in the order `R B G Y W`.
    pub const ALL: [Self; 5] = [Self::Red, Self::Blue, Self::Green, Self::Yellow, Self::White];

    /// The letter that stands for the colour in text.
    pub const fn letter(self) -> char {
        b"RBGYW"[self as usize] as char
    }
}

/// A 4×4 stamp: each cell has an effect in −9..=9 and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ingredient {
    pub(crate) effects: [[i8; 4]; 4],
    pub(crate) colours: [[Colour; 4]; 4],
}

impl Ingredient {
    /// Takes the cells as rows.
    ///
    /// # Errors
    /// [`PuzzleError::Effect`] for an effect outside −9..=9.
    pub fn new(effects: [[i8; 4]; 4], colours: [[Colour; 4]; 4]) -> Result<Self, PuzzleError> {
        match effects.as_flattened().iter().find(|effect| !(-9..=9).contains(*effect)) {
            Some(&effect) => Err(PuzzleError::Effect(effect)),
            None => Ok(Self { effects, colours }),
        }
    }

    /// The effects, as rows.
    pub const fn effects(&self) -> [[i8; 4]; 4] {
        self.effects
    }

    /// The colours, as rows.
    pub const fn colours(&self) -> [[Colour; 4]; 4] {
        self.colours
    }

    /// A copy turned clockwise.
    #[must_use]
    pub fn rotated(&self, turns: Turns) -> Self {
        let sources = Grid::from_fn(SIZE, |pos| pos).rotated(turns);
        Self::from_fn(|to| {
            let Pos { row, col } = sources[to];
            (self.effects[row][col], self.colours[row][col])
        })
    }

    /// `cell` must keep effects in range.
    pub(crate) fn from_fn(mut cell: impl FnMut(Pos) -> (i8, Colour)) -> Self {
        let mut made = Self { effects: [[0; 4]; 4], colours: [[Colour::White; 4]; 4] };
        for pos in SIZE.positions() {
            (made.effects[pos.row][pos.col], made.colours[pos.row][pos.col]) = cell(pos);
        }
        made
    }
}

pub(crate) const SIZE: Size = match Size::new(4, 4) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};
