//! The symbols that one board really uses, learnt as its rows are read.

use super::rows::Rows as _;
use super::symbols::{State, same_symbol};
use super::{Cell, Line, ReadError, ReadErrorKind, Remedy, Symbols, quoted};

pub(super) struct Notation<'a> {
    pub(super) symbols: &'a Symbols<'a>,
    /// The symbol first met for off and for on, with its line.
    seen: [Option<(char, u64)>; 2],
    /// A line on which one of those stands in its other case.
    other_case: Option<u64>,
    /// How often the off symbol has turned out to be the on symbol in its other case: at most once.
    pub(super) corrections: usize,
    cells: Vec<Cell>,
}

impl<'a> Notation<'a> {
    pub(super) fn new(symbols: &'a Symbols<'a>) -> Self {
        Self { symbols, seen: [None; 2], other_case: None, corrections: 0, cells: Vec::new() }
    }

    /// The symbols for off and for on.
    pub(super) fn seen(&self) -> [Option<char>; 2] {
        self.seen.map(|seen| seen.map(|seen| seen.0))
    }

    /// Whether blanks could stand for a state that no symbol does.
    pub(super) fn lacks_a_state(&self) -> bool {
        self.seen[0].is_none() || (self.seen[1].is_none() && self.symbols.count == 2)
    }

    /// Whether `symbol` is written just so on the board.
    pub(super) fn shows(&self, symbol: char) -> bool {
        self.seen().contains(&Some(symbol))
    }

    /// Whether one more row could have `symbol` in it. A letter must be in the board's own case, or
    /// every word with an `o` in it would look like a row.
    pub(super) fn is_cell(&self, symbol: char) -> bool {
        let Symbols { hole, only_on, count, .. } = *self.symbols;
        let is_unseen = |state: u8| {
            self.seen[usize::from(state)].is_none() && (state == 0 || only_on.is_none())
        };
        if count > 2 {
            return hole == Some(symbol)
                || symbol.to_digit(10).is_some_and(|digit| digit < count.into());
        }
        self.shows(symbol)
            || [hole, only_on].contains(&Some(symbol))
            || (!symbol.is_lowercase() && self.symbols.listed(symbol).is_some_and(is_unseen))
    }

    /// Whether the on symbol is named, and any other could yet be the off symbol.
    pub(super) fn takes_any_off(&self) -> bool {
        self.symbols.only_on.is_some() && self.seen[0].is_none()
    }

    /// Reads a line into `states`, and returns its cells.
    pub(super) fn read(
        &mut self,
        line: &Line,
        states: &mut Vec<State>,
    ) -> Result<&[Cell], ReadError> {
        let symbols = self.symbols;
        line.split(symbols.packing(), symbols.only_on, symbols, &mut self.cells)?;
        states.clear();
        for at in 0..self.cells.len() {
            let cell = self.cells[at];
            let [is_off, is_on] =
                self.seen.map(|seen| seen.is_some_and(|seen| seen.0 == cell.symbol));
            if symbols.count == 2 && (is_off | is_on) {
                states.push(Some(is_on.into()));
                continue;
            }
            let before = self.corrections;
            let state = self.learn(line, &cell)?;
            if self.corrections > before {
                states.iter_mut().flatten().for_each(|state| *state = 1);
            }
            states.push(state);
        }
        Ok(&self.cells)
    }

    /// The state of a cell whose symbol is not one of the two seen so far.
    fn learn(&mut self, line: &Line, cell: &Cell) -> Result<State, ReadError> {
        let Symbols { only_on, count, states, .. } = *self.symbols;
        let Some(state) = self.symbols.state(cell) else {
            let remedy = match cell.number {
                _ if count > 2 => None,
                Some(_) => Some(Remedy::MoreStates),
                None => has_two_symbols(line).then_some(Remedy::NamedSymbol),
            };
            return Err(line.wrong_cell(cell, self.symbols).remedied_by(remedy));
        };
        let Some(mut state) = state.filter(|&state| count == 2 || state == 0) else {
            return Ok(state);
        };
        if let Some(on) = only_on {
            // In `oOo` the small letter is off, but in `oO.` it is the named symbol, loosely typed.
            if state == 1 && cell.symbol != on && self.seen[0].is_none() {
                state = 0;
            } else if state == 0 && self.seen[0].is_some_and(|off| same_symbol(off.0, on)) {
                self.seen = [None, self.seen[1].or(self.seen[0])];
                self.corrections += 1;
            }
        }
        let (earlier, number) =
            *self.seen[usize::from(state)].get_or_insert((cell.symbol, line.number));
        if count > 2 || same_symbol(earlier, cell.symbol) {
            self.other_case = self.other_case.or((earlier != cell.symbol).then_some(line.number));
            return Ok(Some(state));
        }
        let message = format!(
            "the board is ambiguous: {} here and {} on line {number} both mean {}",
            quoted(&cell.symbol.to_string()),
            quoted(&earlier.to_string()),
            states[usize::from(state)].0,
        );
        Err(line
            .fault(ReadErrorKind::Ambiguous, cell.column, message)
            .remedied_by(Some(Remedy::NamedSymbol)))
    }

    /// Refuses a board with only one symbol, if that stands in both cases, or if it usually means on
    /// while another is named for that.
    pub(super) fn check_symbols(&self) -> Result<(), ReadError> {
        let (line, message) = match (self.other_case, self.symbols.only_on, self.seen) {
            (Some(line), ..) if self.lacks_a_state() => (
                line,
                "the board is ambiguous: the two cases of its letter could be two states".into(),
            ),
            (_, Some(on), [Some((off, line)), None])
                if !matches!((on, off), ('0', '1') | ('X' | 'x', 'O' | 'o'))
                    && (same_symbol(on, off) || self.symbols.listed(off) == Some(1)) =>
            {
                let [(off_name, _), (on_name, _)] = self.symbols.states;
                let [on, off] = [on, off].map(|symbol| quoted(&symbol.to_string()));
                (
                    line,
                    format!(
                        "the board has no {on}, and its {off} could mean {on_name} or {off_name}"
                    ),
                )
            }
            _ => return Ok(()),
        };
        let error = ReadError::new(ReadErrorKind::Ambiguous, line, 1, "", message);
        Err(error.remedied_by(Some(Remedy::NamedSymbol)))
    }
}

impl Symbols<'_> {
    /// Reads rows that are already apart, such as the strings of a JSON list. Nothing is skipped.
    ///
    /// # Errors
    /// On a cell that [`Symbols::read`] would refuse. The error's line is the row.
    pub fn read_strings<'s>(
        &self,
        rows: impl IntoIterator<Item = &'s str>,
    ) -> Result<Vec<Vec<Option<u8>>>, ReadError> {
        let mut notation = Notation::new(self);
        let mut read = Vec::<Vec<State>>::new();
        for (number, row) in (1..).zip(rows) {
            let line = Line { number, offset: 0, bytes: row.as_bytes().into(), after_blank: false };
            let mut states = Vec::new();
            let corrections = notation.corrections;
            notation.read(&line, &mut states)?;
            if notation.corrections > corrections {
                read.turn_on();
            }
            read.push(states);
        }
        notation.check_symbols().map(|()| read)
    }

    /// How many cells the line has, if it is a row by itself.
    pub(super) fn width(&self, line: &Line) -> Result<usize, ReadError> {
        Ok(Notation::new(self).read(line, &mut Vec::new())?.len())
    }
}

/// Whether the line could be a row in some other two symbols.
pub(super) fn has_two_symbols(line: &Line) -> bool {
    let mut marks = line.marks();
    marks.retain(|&mark| mark != '_');
    marks.sort_unstable();
    marks.dedup();
    marks.len() <= 2
        && marks.iter().all(|&mark| !mark.is_control() && mark != char::REPLACEMENT_CHARACTER)
}
