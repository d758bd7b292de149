//! Finds where a board begins, and whether it begins with its size.

use super::lines::too_long;
use super::notation::has_two_symbols;
use super::source::MAX_LINE;
use super::titles::MAX_LEAD;
use super::{Line, Lines, ReadError, ReadErrorKind, Remedy, Symbols};
use crate::{Size, SizeError};

/// What a size line says.
type Stated = Result<Size, SizeError>;

pub(super) struct Opening {
    /// The skipped lines that the board has yet to show to be no rows.
    pub(super) titles: Vec<Line<'static>>,
    /// The size line, which has been taken.
    pub(super) stated: Option<(Size, Line<'static>)>,
    /// How many columns a header with an empty corner names.
    pub(super) header: Option<usize>,
}

/// The lines that cannot be a board's first.
pub(super) struct Lead {
    pub(super) length: usize,
    /// As in [`Opening`].
    pub(super) header: Option<usize>,
}

impl Symbols<'_> {
    pub(super) fn lead(&self, lines: &mut Lines) -> Result<Lead, ReadError> {
        let mut length = 0;
        while length < MAX_LEAD && lines.peek(length)?.is_some() {
            if lines.ahead[length].has_empty_corner() {
                let has_rule = lines.peek(length + 1)?.is_some_and(Line::is_table_rule);
                let first_row = length + 1 + usize::from(has_rule);
                if lines.peek(first_row)?.is_some()
                    && lines.ahead[length].heads_an_index(&lines.ahead[first_row])
                {
                    return Ok(Lead {
                        length: first_row,
                        header: Some(lines.ahead[length].fields().len() - 1),
                    });
                }
            }
            if !self.leads(lines, length) {
                break;
            }
            length += 1;
        }
        match lines.peek(length)? {
            Some(line) if line.bytes.len() > MAX_LINE => Err(too_long(line)),
            Some(_) if length < MAX_LEAD => Ok(Lead { length, header: None }),
            _ => Err(self.no_board(lines)),
        }
    }

    /// Takes the lines above the first row. Rows that are `ragged` have no size line.
    pub(super) fn open(&self, lines: &mut Lines, ragged: bool) -> Result<Opening, ReadError> {
        let Lead { length: mut start, header } = self.lead(lines)?;
        if header.is_some() {
            let mut titles = lines.skip(start)?;
            titles.truncate(titles.iter().rposition(|line| !line.is_border()).unwrap_or(0));
            return Ok(Opening { titles, stated: None, header });
        }
        let mut size = if ragged { None } else { self.size_at(lines, start)? };
        if size.is_none()
            && !ragged
            && let Some((at, below)) = self.size_below(lines, start)?
        {
            start = at;
            size = Some(below);
        }
        let mut titles = lines.skip(start)?;
        let Some(size) = size else { return Ok(Opening { titles, stated: None, header }) };
        let line = lines.expect_line("a size")?.into_owned();
        let size = size.map_err(|error| self.if_row(past(&line, error), &line))?;
        // A size of `1` may be a row itself, so it vouches for nothing.
        if size.cells() > 1 || self.width(&line).is_err() {
            titles.clear();
        }
        Ok(Opening { titles, stated: Some((size, line)), header })
    }

    /// Whether the line looks like a title or a border, and so cannot be the board's first.
    fn leads(&self, lines: &Lines, at: usize) -> bool {
        let line = &lines.ahead[at];
        if line.bytes.len() > MAX_LINE || line.numbers().is_some() {
            return false;
        }
        match self.width(line) {
            Ok(1..) => line.is_fence() || (at > 0 && line.underlines(&lines.ahead[at - 1])),
            _ => line.is_title_or_border(),
        }
    }

    /// Where every line looks like a title, one in two symbols is likely a row.
    fn no_board(&self, lines: &mut Lines) -> ReadError {
        let row = lines.ahead.iter().position(|line| has_two_symbols(line) && !line.is_border());
        let error = row.and_then(|at| self.width(&lines.ahead[at]).err());
        match (lines.skip(row.unwrap_or(lines.ahead.len())), error) {
            (Err(error), _) | (_, Some(error)) => error,
            (Ok(skipped), None) => match lines.ahead.front().or(skipped.get(MAX_LEAD - 1)) {
                Some(line) => line.misplaced("a board"),
                None => lines.ended_early("a board"),
            },
        }
    }

    /// The size on the line, if it is one. A line that reads both ways goes by the rows below it.
    fn size_at(&self, lines: &mut Lines, at: usize) -> Result<Option<Stated>, ReadError> {
        let Some((rows, cols)) = lines.ahead[at].numbers() else { return Ok(None) };
        // Where cells cannot be packed, `01` is a row that was, and no size.
        if self.count > 10 && lines.ahead[at].marks().first() == Some(&'0') {
            return Ok(None);
        }
        let as_size = Size::new(rows, cols.unwrap_or(rows));
        let Ok(as_row) = self.width(&lines.ahead[at]) else { return Ok(Some(as_size)) };
        let (Ok(size), several) = (as_size, lines.several) else { return Ok(None) };
        let Some(second) = lines.peek(at + 1)?.filter(|line| !line.is_border()) else {
            return Ok(None);
        };
        let width = self.width(second).unwrap_or_else(|_| second.marks().len());
        let apart = several && second.after_blank;
        let is_size = if size.cols() != as_row {
            // Going by the nearer width makes the error for a faulty second line the likelier one.
            width == size.cols() || (!apart && width.abs_diff(size.cols()) < width.abs_diff(as_row))
        } else {
            // With two states this is `1`, and counting to one settles it.
            let is_row = |line: &Line| {
                !(line.is_border() && self.width(line).is_err()
                    || line.is_fence()
                    || several && line.after_blank)
            };
            self.count == 2 && !apart && !lines.peek(at + 2)?.is_some_and(is_row)
        };
        Ok(is_size.then_some(Ok(size)))
    }

    /// A size line further down, where the lines from `start` to it are no rows of that board.
    fn size_below(
        &self,
        lines: &mut Lines,
        start: usize,
    ) -> Result<Option<(usize, Stated)>, ReadError> {
        if self.width(&lines.ahead[start]).is_ok() {
            let count = lines.ahead[start].marks().len();
            if lines.several
                || lines.peek(start + 1)?.is_none_or(|next| next.marks().len() == count)
            {
                return Ok(None);
            }
        }
        for at in start + 1..MAX_LEAD {
            let Some(line) = lines.peek(at)? else { break };
            let count = line.marks().len();
            let Some(Ok(size)) = self.size_at(lines, at)? else { continue };
            let is_row =
                |line: &Line| line.marks().len() == size.cols() && self.width(line).is_ok();
            let fits = lines.peek(at + 1)?.is_some_and(is_row);
            // Among rows of its own width, a size is a row with a typo.
            let is_among_rows = count == size.cols() && lines.ahead[at - 1].marks().len() == count;
            let is_sure =
                size.cells() > 1 && !is_among_rows && !lines.ahead.range(start..at).any(is_row);
            return Ok((fits && is_sure).then_some((at, Ok(size))));
        }
        Ok(None)
    }

    /// Adds to an error about a size line what to do if that was meant as a row of numbers.
    pub(super) fn if_row(&self, error: ReadError, size_line: &Line) -> ReadError {
        let marks = size_line.marks();
        let is_numbers = marks.len() > 1 && marks.iter().all(char::is_ascii_digit);
        let could_be_row = is_numbers && self.count == 2 && self.width(size_line).is_err();
        error.remedied_by(could_be_row.then_some(Remedy::MoreStates))
    }
}

pub(super) fn past(line: &Line, error: SizeError) -> ReadError {
    match error {
        SizeError::Side(usize::MAX) => {
            line.fault(ReadErrorKind::Limit, 1, "a side is outside the limit of 1 to 65,535")
        }
        _ => line.fault(ReadErrorKind::Limit, 1, error),
    }
}
