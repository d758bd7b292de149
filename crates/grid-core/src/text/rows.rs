//! Collects lines as bit rows, keeping track of the symbols that the board uses.

use fearless_simd::Level;

use super::line::quoted;
use super::pack::{UNSEEN, pack};
use super::symbols::{State, same_symbol};
use super::{Cell, Line, ReadError, ReadErrorKind, Symbols, TextGrid};
use crate::{BitGrid, Size};

pub(super) struct Rows<'a> {
    symbols: &'a Symbols<'a>,
    cols: usize,
    /// Where `cols` came from, for messages.
    source_of_cols: &'static str,
    /// The symbol first met for off and for on, with its line.
    seen: [Option<(char, u64)>; 2],
    on: Vec<u64>,
    /// Reaches only as far as the last hole.
    holes: Vec<u64>,
    cells: Vec<Cell>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(symbols: &'a Symbols<'a>, cols: usize, source_of_cols: &'static str) -> Self {
        let (on, holes, cells) = (Vec::new(), Vec::new(), Vec::new());
        Self { symbols, cols, source_of_cols, seen: [None; 2], on, holes, cells }
    }

    pub(super) fn cols(&self) -> usize {
        self.cols
    }

    pub(super) fn count(&self) -> usize {
        self.on.len() / self.cols.div_ceil(64)
    }

    pub(super) fn push(&mut self, line: &Line) -> Result<(), ReadError> {
        let bytes = self.seen.map(|seen| match seen {
            Some((symbol, _)) if symbol.is_ascii_graphic() => symbol as u8,
            _ => UNSEEN,
        });
        if pack(Level::new(), &line.bytes, self.cols, bytes, &mut self.on) {
            return Ok(());
        }
        line.cells(false, self.symbols, &mut self.cells)?;
        let start = self.on.len();
        self.on.resize(start + self.cols.div_ceil(64), 0);
        for col in 0..self.cells.len().min(self.cols) {
            let symbol = self.cells[col].symbol;
            let [is_off, is_on] = self.seen.map(|seen| seen.is_some_and(|seen| seen.0 == symbol));
            let (word, bit) = (start + col / 64, col % 64);
            if is_off | is_on {
                self.on[word] |= u64::from(is_on) << bit;
                continue;
            }
            match self.learn(line, self.cells[col])? {
                State::Off => {}
                State::On => self.on[word] |= 1 << bit,
                State::Hole => {
                    self.holes.resize(self.on.len(), 0);
                    self.holes[word] |= 1 << bit;
                }
            }
        }
        line.expect_count(&self.cells, self.cols, self.source_of_cols)
    }

    /// The state of a cell whose symbol is not one of the two seen so far.
    fn learn(&mut self, line: &Line, cell: Cell) -> Result<State, ReadError> {
        let Some(state) = self.symbols.state(cell.symbol) else {
            return Err(line.unexpected(cell.column, &cell.text(), self.symbols));
        };
        let Some(seen) = self.seen.get_mut(state as usize) else { return Ok(state) };
        let (earlier, number) = *seen.get_or_insert((cell.symbol, line.number));
        if same_symbol(earlier, cell.symbol) {
            return Ok(state);
        }
        let message = format!(
            "the board is ambiguous: {} here and {} on line {number} both mean {}{}{}",
            quoted(&cell.text()),
            quoted(&earlier.to_string()),
            self.symbols.name(state),
            if self.symbols.advice.is_empty() { "" } else { "; " },
            self.symbols.advice,
        );
        Err(line.fault(ReadErrorKind::Ambiguous, cell.column, message))
    }

    pub(super) fn finish(mut self, size: Size) -> TextGrid {
        let holes = (!self.holes.is_empty()).then(|| {
            self.holes.resize(self.on.len(), 0);
            BitGrid::from_words(size, self.holes)
        });
        TextGrid { on: BitGrid::from_words(size, self.on), holes }
    }
}
