//! Where a board's rows go: into bits, or into a number for each cell.

use fearless_simd::Level as Vectors;

use super::Line;
use super::pack::{UNSEEN, pack};
use super::symbols::State;
use crate::{BitGrid, Size};

/// A board as [`Symbols::read`](super::Symbols::read) found it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextGrid {
    /// The cells in the on state.
    pub on: BitGrid,
    /// The holes, if there are any.
    pub holes: Option<BitGrid>,
}

pub(super) trait Rows {
    /// Takes the line without splitting it, if it is `cols` cells in the two symbols `seen`.
    fn take_tidy(&mut self, _line: &Line, _cols: usize, _seen: [Option<char>; 2]) -> bool {
        false
    }

    fn push(&mut self, row: &[State]);

    /// Turns on every cell so far that is no hole.
    fn turn_on(&mut self);
}

#[derive(Default)]
pub(super) struct BitRows {
    on: Vec<u64>,
    /// Reaches only as far as the last hole.
    holes: Vec<u64>,
}

impl Rows for BitRows {
    fn take_tidy(&mut self, line: &Line, cols: usize, seen: [Option<char>; 2]) -> bool {
        let bytes = seen
            .map(|seen| seen.filter(char::is_ascii_graphic).map_or(UNSEEN, |symbol| symbol as u8));
        pack(Vectors::new(), &line.bytes, cols, bytes, &mut self.on)
    }

    fn push(&mut self, row: &[State]) {
        for cells in row.chunks(64) {
            let word = |wanted: State| {
                cells.iter().rev().fold(0, |word, &state| word << 1 | u64::from(state == wanted))
            };
            if word(None) != 0 {
                self.holes.resize(self.on.len(), 0);
                self.holes.push(word(None));
            }
            self.on.push(word(Some(1)));
        }
    }

    fn turn_on(&mut self) {
        self.on.fill(!0);
        crate::row::xor(&mut self.on, &self.holes);
    }
}

impl BitRows {
    pub(super) fn finish(mut self, size: Size) -> TextGrid {
        let holes = (!self.holes.is_empty()).then(|| {
            self.holes.resize(self.on.len(), 0);
            BitGrid::from_words(size, self.holes)
        });
        TextGrid { on: BitGrid::from_words(size, self.on), holes }
    }
}

impl Rows for Vec<Vec<State>> {
    fn push(&mut self, row: &[State]) {
        Vec::push(self, row.to_vec());
    }

    fn turn_on(&mut self) {
        self.iter_mut().flatten().flatten().for_each(|state| *state = 1);
    }
}
