//! Reads a whole board: titles, an optional size line, then rows.
//!
//! Nothing that could be part of the board is dropped or bent. What is skipped on the way is held
//! against the finished board, and refused if it could have been a row or a cell.

use std::io::Read;

use super::blanks::Extent;
use super::labels::FirstColumn;
use super::line::is_bar;
use super::lookalikes;
use super::notation::Notation;
use super::opening::{Opening, past};
use super::rows::{BitRows, Rows};
use super::symbols::State;
use super::{Line, Lines, Parsed, ReadError, ReadErrorKind, Remedy, Symbols, TextGrid, quoted};
use crate::Size;

const SETTLE: &str = "if not, put the size above the board";

impl Symbols<'_> {
    /// Reads a board as a stream, in memory that follows the data read. No buffering is needed.
    ///
    /// The text is any that [`Lines`] reads. It may open with titles and with a size (`n`,
    /// `rows cols` or `rows x cols`). A row's cells are packed, or separated by spaces, tabs, commas,
    /// semicolons or bars, and may be quoted. Blank lines, indentation, trailing separators and
    /// Markdown's fences and rules are passed over, unless they could be part of the board.
    ///
    /// # Errors
    /// Anything else, or a board past the limits of [`Size`].
    pub fn read(&self, reader: impl Read) -> Result<Parsed<TextGrid>, ReadError> {
        Lines::new(reader)?.parse(|lines| self.read_grid(lines))
    }

    /// Like [`Symbols::read`], for the next board of `lines`.
    ///
    /// # Errors
    /// As for [`Symbols::read`].
    pub fn read_grid(&self, lines: &mut Lines) -> Result<TextGrid, ReadError> {
        let mut rows = BitRows::default();
        let size = Board::read(self, lines, false, &mut rows)?;
        Ok(rows.finish(size))
    }

    /// Like [`Symbols::read_grid`], with each cell's state as a number, and `None` for a hole.
    /// Rows that are `ragged` have no size line, and each is a cell longer or shorter than the last.
    ///
    /// # Errors
    /// As for [`Symbols::read`].
    pub fn read_rows(
        &self,
        lines: &mut Lines,
        ragged: bool,
    ) -> Result<Vec<Vec<Option<u8>>>, ReadError> {
        let mut rows = Vec::new();
        Board::read(self, lines, ragged, &mut rows).map(|_| rows)
    }
}

/// A board while its rows are read.
struct Board<'a> {
    notation: Notation<'a>,
    stated: Option<Size>,
    ragged: bool,
    first: Line<'static>,
    first_width: usize,
    first_column: FirstColumn,
    /// The number of rows, and the last one's width.
    rows: usize,
    cols: usize,
    cells: usize,
    has_holes: bool,
    states: Vec<State>,
    /// The first row that does not stand exactly under the first, while the board lacks a state.
    shifted: Option<Line<'static>>,
    /// The first line and the number of rows of each run between blank lines.
    runs: Vec<(u64, usize)>,
    /// A table's rule that was skipped, and that is a row if dashes are cells.
    dashes: Option<Line<'static>>,
}

impl<'a> Board<'a> {
    fn read(
        symbols: &'a Symbols,
        lines: &mut Lines,
        ragged: bool,
        rows: &mut impl Rows,
    ) -> Result<Size, ReadError> {
        lines.close_last()?;
        if let Some(size) = symbols.take_tidy(lines, ragged, rows) {
            return Ok(size);
        }
        let Opening { titles, stated, header } = symbols.open(lines, ragged)?;
        let size_line = stated.as_ref().map(|stated| &stated.1);
        let as_wide = |first: Option<&Line>| {
            size_line
                .filter(|line| first.is_none_or(|first| first.marks().len() == line.marks().len()))
        };
        let doubt = |error, line: Option<&Line>| match line {
            Some(line) => symbols.if_row(error, line),
            None => error,
        };
        let stated = stated.as_ref().map(|stated| stated.0);
        while stated.is_some()
            && lines.peek(0)?.is_some_and(|line| {
                line.is_fence() || (line.is_table_rule() && symbols.width(line).is_err())
            })
        {
            lines.skip(1)?;
        }
        let Some(first) = lines.peek(0)?.cloned() else {
            let error =
                lines.ended_early(format_args!("row 1 of {}", stated.map_or(1, Size::rows)));
            return Err(doubt(error, as_wide(None)));
        };
        let first_column = match (header, stated) {
            (Some(_), _) => FirstColumn::Index(None),
            (None, Some(_)) => FirstColumn::Cells,
            (None, None) if ragged => FirstColumn::Cells,
            (None, None) => {
                first.refuse_header(&titles, SETTLE).map(|()| FirstColumn::Counting(0))?
            }
        };
        let mut board = Self {
            notation: Notation::new(symbols),
            stated,
            ragged,
            shifted: None,
            first,
            first_width: 0,
            first_column,
            rows: 0,
            cols: stated.map(Size::cols).or(header).unwrap_or(0),
            cells: 0,
            has_holes: false,
            states: Vec::new(),
            runs: Vec::new(),
            dashes: None,
        };
        let size = board.take_rows(lines, rows);
        // An index soon passes the last state, and that is then not the fault to name.
        board.first_column.refuse_index(&board.first, SETTLE)?;
        let size = size.map_err(|error| doubt(error, as_wide(Some(&board.first))))?;
        board.check(lines, &titles)?;
        Ok(size)
    }

    fn take_rows(&mut self, lines: &mut Lines, rows: &mut impl Rows) -> Result<Size, ReadError> {
        let is_table = self.first.has_bars() && !self.notation.symbols.only_on.is_some_and(is_bar);
        let several = lines.several;
        let borders = lines.borders.clone();
        let mut size = None;
        let has_header = borders.iter().any(|mark| matches!(mark, '-' | ':'));
        while self.stated.is_none() || self.stated != size {
            let ends_at_gap = several && self.stated.is_none() && self.rows > 0;
            let Some(line) = lines.next_line_before_gap(ends_at_gap)? else { break };
            if is_table && self.rows > 0 && self.skips_rule(&line, has_header) {
                continue;
            }
            let is_next_board = several && self.stated.is_none() && line.after_blank;
            let closes = || {
                !borders.is_empty()
                    && line.closes(&borders)
                    && !line.has_bars()
                    && !self.is_row(&line)
            };
            if self.rows > 0 && (is_next_board || closes()) {
                let line = line.into_owned();
                lines.ahead.push_front(line);
                break;
            }
            let line = self.first_column.take(line)?;
            size = Some(self.push(&line, rows).map_err(|error| {
                error.remedied_by((line.after_blank && self.rows > 0).then_some(Remedy::Several))
            })?);
        }
        let Some(size) = size.filter(|&size| self.stated.is_none_or(|stated| stated == size))
        else {
            let expected =
                format!("row {} of {}", self.rows + 1, self.stated.map_or(1, Size::rows));
            return Err(lines
                .ahead
                .front()
                .map_or_else(|| lines.ended_early(&expected), |line| line.misplaced(&expected)));
        };
        lines.expect_end(format_args!("the last row of a {size} board")).map_err(|error| {
            let is_next = lines.ahead.front().is_some_and(|line| {
                line.after_blank || line.numbers() == Some((size.rows(), None))
            });
            error.remedied_by(is_next.then_some(Remedy::Several))
        })?;
        Ok(size)
    }

    /// Whether the line is in the board's symbols, or in one that it could yet take up.
    fn is_row(&self, line: &Line) -> bool {
        let could_be_off = self.notation.seen()[0].is_none() && !line.is_fence();
        self.notation.symbols.width(line).is_ok()
            && line.marks().iter().all(|&mark| could_be_off || self.notation.is_cell(mark))
    }

    /// Markdown has a rule under a table's first row, and other tables have one under each.
    fn skips_rule(&mut self, line: &Line, has_header: bool) -> bool {
        let marks = if line.is_table_rule() { line.marks() } else { Vec::new() };
        let is_drawn = !line.has_bars() || !marks.iter().all(char::is_ascii);
        let follows_first = !has_header && self.rows == 1 && line.number == self.first.number + 1;
        if marks.is_empty()
            || !(follows_first || is_drawn || self.notation.symbols.width(line).is_err())
        {
            return false;
        }
        if !is_drawn && marks.len() < 3 * self.cols && self.dashes.is_none() {
            self.dashes = Some(line.clone().into_owned());
        }
        true
    }

    fn push(&mut self, line: &Line, rows: &mut impl Rows) -> Result<Size, ReadError> {
        let is_known = self.cols > 0 && !self.ragged;
        if !(is_known && rows.take_tidy(line, self.cols, self.notation.seen())) {
            let corrections = self.notation.corrections;
            let cells = self.notation.read(line, &mut self.states)?;
            match (self.cols, cells.len()) {
                (_, 0) => {
                    return Err(
                        line.error(1, "found a row of empty cells, expected a symbol in each")
                    );
                }
                (0, _) => {}
                (cols, _) if self.stated.is_some() => {
                    line.expect_count(cells, cols, " as the size says")?
                }
                (cols, _) if !self.ragged => {
                    line.expect_count(cells, cols, " as in the first row")?
                }
                (cols, found) if found + 1 == cols => {}
                (cols, _) => line.expect_count(
                    cells,
                    cols + 1,
                    &format!(" or {}, beside the {cols} above", cols - 1),
                )?,
            }
            if self.notation.corrections > corrections {
                rows.turn_on();
            }
            rows.push(&self.states);
            self.has_holes |= self.states.contains(&None);
            self.cols = self.states.len();
        }
        if self.rows == 0 {
            self.first_width = self.cols;
        }
        match self.runs.last_mut() {
            Some((_, rows)) if !line.after_blank => *rows += 1,
            _ => self.runs.push((line.number, 1)),
        }
        let is_in_doubt = self.stated.is_none() && self.notation.lacks_a_state();
        if is_in_doubt && self.shifted.is_none() && line.bytes != self.first.bytes {
            let is_shifted =
                Extent::of(&self.first).is_shifted_in(line, self.notation.symbols.count > 10);
            self.shifted = is_shifted.then(|| line.clone().into_owned());
        }
        self.rows += 1;
        self.cells += self.cols;
        let cells = self.stated.map_or(self.cells, Size::cells);
        match self.notation.symbols.limit {
            Some(limit) if cells > limit.cells && (self.has_holes || !limit.only_with_holes) => {
                Err(line.fault(ReadErrorKind::Limit, 1, limit.message))
            }
            _ => Size::new(self.rows, self.cols).map_err(|error| past(line, error)),
        }
    }

    /// Holds all that was skipped against the whole board.
    fn check(&self, lines: &mut Lines, titles: &[Line]) -> Result<(), ReadError> {
        let width = self.first_width;
        let widths = if self.ragged { &[width.max(2) - 1, width + 1][..] } else { &[width] };
        for &width in widths {
            let checked = lookalikes::refuse_rows_among(titles, &self.notation, &self.first, width);
            // The line was no title after all.
            checked.inspect_err(|error| lines.notes.retain(|note| note.0 != error.line()))?;
        }
        self.notation.check_symbols()?;
        let dashes_are_cells = self.notation.shows('-') || self.notation.takes_any_off();
        if let Some(line) = self.dashes.as_ref().filter(|_| dashes_are_cells) {
            let message = "this could be the table's rule or a row; write the rule as |---|---|";
            return Err(line.fault(ReadErrorKind::Ambiguous, 1, message));
        }
        if self.stated.is_some() || matches!(self.first_column, FirstColumn::Index(_)) {
            return Ok(());
        }
        if self.notation.lacks_a_state() && !self.ragged {
            Extent::of(&self.first).check(&self.first, self.shifted.as_ref(), self.cols, lines)?;
        }
        if let Some(&(line, _)) = self.runs.iter().filter(|run| run.1 > 1).nth(1) {
            let message =
                "this could begin another board; if it is one board, put its size above it";
            let error = ReadError::new(ReadErrorKind::Ambiguous, line, 1, "", message);
            return Err(error.remedied_by(Some(Remedy::Several)));
        }
        self.check_first_line(lines)
    }

    /// The first row may read as a size too.
    fn check_first_line(&self, lines: &mut Lines) -> Result<(), ReadError> {
        let could_be_size = !self.ragged && self.first.bytes.len() < 64;
        let Some((rows, cols)) = could_be_size.then(|| self.first.numbers()).flatten() else {
            return Ok(());
        };
        let text = self.first.text();
        let is_lone = self.rows == 1 && cols.is_none();
        match Size::new(rows, cols.unwrap_or(rows)) {
            Ok(size) if (size.rows() + 1, size.cols()) == (self.rows, self.cols) => {
                let rows = size.rows();
                let cols = size.cols();
                let message = format!(
                    "{} could be the size or the first row; `{rows} x {cols}` is a size, and so is `{} x {cols}` above it",
                    quoted(text.trim()),
                    rows + 1,
                );
                return Err(self.first.fault(ReadErrorKind::Ambiguous, 1, message));
            }
            Ok(_) if is_lone && self.cols > 1 && !text.trim().starts_with('0') => {
                lines.note(
                    self.first.number,
                    format_args!("{} was read as a row, not as a size", quoted(text.trim())),
                );
            }
            _ => {}
        }
        Ok(())
    }
}
