//! Reads a whole board: titles, an optional size line, then rows.

use std::cmp::Ordering;
use std::io::Read;

use super::line::is_separator;
use super::rows::Rows;
use super::{Line, Lines, Parsed, ReadError, ReadErrorKind, Symbols};
use crate::{BitGrid, Size, SizeError};

/// A board as [`Symbols::read`] found it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextGrid {
    /// The cells in the on state.
    pub on: BitGrid,
    /// The holes, if there are any.
    pub holes: Option<BitGrid>,
}

enum FirstLine {
    Size(Size),
    Row { cols: usize },
}

impl Symbols<'_> {
    /// Reads a board as a stream, in memory that follows the data read. No buffering is needed.
    ///
    /// The text is UTF-8 or UTF-16 with any line endings. It may open with a title and with a size
    /// (`n`, `rows cols` or `rows x cols`). A row's cells are packed, or separated by spaces, tabs,
    /// commas or semicolons. Blank lines, indentation and trailing separators are ignored.
    ///
    /// # Errors
    /// Anything else, a board past the limits of [`Size`], a line over 1 MiB, or input over 4 GiB.
    pub fn read(&self, reader: impl Read) -> Result<Parsed<TextGrid>, ReadError> {
        self.read_lines(Lines::new(reader)?)
    }

    fn read_lines(&self, mut lines: Lines) -> Result<Parsed<TextGrid>, ReadError> {
        let mut notes = Vec::new();
        let first = lines.first_data_line(|symbol| self.is_named(symbol), &mut notes)?;
        let mut opening = vec![first.ok_or_else(|| lines.ended_early("a board"))?];
        // Only a first line that reads both ways has to wait for the rows below it.
        if opening[0].numbers().is_some() && self.width_as_row(&opening[0]).is_ok() {
            while opening.len() < 3 {
                let Some(line) = lines.next_line()? else { break };
                opening.push(line.into_owned());
            }
        }
        let (stated, mut rows) = match self.classify(&opening)? {
            FirstLine::Size(size) => {
                (Some(size), Rows::new(self, size.cols(), " as the size says"))
            }
            FirstLine::Row { cols } => (None, Rows::new(self, cols, " as in the first row")),
        };
        let cols = rows.cols();
        let mut size = None;
        let mut push = |line: &Line| {
            if let Some(stated) = stated.filter(|stated| stated.rows() == rows.count()) {
                return Err(line.surplus(format_args!("the last row of a {stated} board")));
            }
            size = Some(Size::new(rows.count() + 1, cols).map_err(|error| past(line, error))?);
            rows.push(line)
        };
        opening[usize::from(stated.is_some())..].iter().try_for_each(&mut push)?;
        while let Some(line) = lines.next_line()? {
            push(&line)?;
        }
        match size.filter(|&size| stated.is_none_or(|stated| stated == size)) {
            Some(size) => Ok(Parsed { value: rows.finish(size), notes }),
            None => {
                let (next, last) = (rows.count() + 1, stated.map_or(1, Size::rows));
                Err(lines.ended_early(format_args!("row {next} of {last}")))
            }
        }
    }

    /// Decides what the first of the `opening` lines is.
    fn classify(&self, opening: &[Line]) -> Result<FirstLine, ReadError> {
        let (first, below) = (&opening[0], &opening[1..]);
        let as_row = self.width_as_row(first);
        let Some((rows, cols)) = first.numbers() else {
            return as_row.map(|cols| FirstLine::Row { cols });
        };
        let as_size = Size::new(rows, cols.unwrap_or(rows));
        let Ok(cols) = as_row else {
            return as_size.map(FirstLine::Size).map_err(|error| past(first, error));
        };
        let (Ok(size), Some(second)) = (as_size, below.first()) else {
            return Ok(FirstLine::Row { cols });
        };
        // Going by the nearer width makes the error for a faulty second line the likelier one.
        let width = second.text().chars().filter(|&c| !is_separator(c)).count();
        let is_size = match width.abs_diff(size.cols()).cmp(&width.abs_diff(cols)) {
            Ordering::Less => true,
            Ordering::Greater => false,
            // Both can fit only when the line is `1`, and then counting to one settles it.
            Ordering::Equal => below.len() == size.rows(),
        };
        Ok(if is_size { FirstLine::Size(size) } else { FirstLine::Row { cols } })
    }

    fn width_as_row(&self, line: &Line) -> Result<usize, ReadError> {
        let mut cells = Vec::new();
        line.cells(false, self, &mut cells)?;
        match cells.iter().find(|cell| self.state(cell.symbol).is_none()) {
            Some(cell) => Err(line.unexpected(cell.column, &cell.text(), self)),
            None => Ok(cells.len()),
        }
    }
}

fn past(line: &Line, error: SizeError) -> ReadError {
    match error {
        SizeError::Side(usize::MAX) => {
            line.fault(ReadErrorKind::Limit, 1, "a side is outside the limit of 1 to 65,535")
        }
        _ => line.fault(ReadErrorKind::Limit, 1, error),
    }
}
