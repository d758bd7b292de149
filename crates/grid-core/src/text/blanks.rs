//! Blanks that could be cells.
//!
//! Indentation, empty fields and blank lines are passed over. But a board with no size line that
//! shows only one symbol may be using them for its other state, and must not be squeezed together.

use super::line::{is_separator, is_space};
use super::{Line, Lines, ReadError, ReadErrorKind};

const ADVICE: &str = "write a symbol in every cell, or put the size above the board";

/// Spaces and separators alone, or a spreadsheet's row of `""`.
pub(super) fn is_blank(bytes: &[u8]) -> bool {
    match bytes.iter().position(|byte| !matches!(byte, b' ' | b'\t' | b',' | b';')) {
        None => true,
        Some(at) if bytes[at].is_ascii_graphic() && bytes[at] != b'"' => false,
        Some(at) => str::from_utf8(&bytes[at..]).is_ok_and(|rest| {
            let is_empty = |field| matches!(field, "" | "\"\"");
            rest.split(is_separator).all(is_empty) && (rest != "\"\"" || at > 0)
        }),
    }
}

/// A blank line that is not empty.
pub(super) struct Blank {
    number: u64,
    length: usize,
}

impl Blank {
    pub(super) fn of(number: u64, bytes: &[u8]) -> Self {
        Self { number, length: String::from_utf8_lossy(bytes).chars().count() }
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.length == other.length
    }
}

/// Where the cells stand on the lines of a board, for as long as it shows one symbol.
pub(super) struct Alignment {
    first: Line<'static>,
    /// The first line whose cells stand elsewhere.
    shifted: Option<Line<'static>>,
    equally_long: bool,
    /// How many states there are.
    count: u8,
}

impl Alignment {
    pub(super) fn new(first: &Line, count: u8) -> Self {
        Self { first: first.clone().into_owned(), shifted: None, equally_long: true, count }
    }

    pub(super) fn add(&mut self, line: &Line) {
        // Where commas part the cells, an empty one would show.
        let has_commas = || line.text().trim_matches(is_separator).contains([',', ';']);
        if line.bytes == self.first.bytes || has_commas() {
            return;
        }
        let [own, first] = [line, &self.first].map(Extent::of);
        self.equally_long &= own.length == first.length;
        // A number of two digits moves its neighbours, or takes the space before it.
        let is_wide =
            |line: &Line| line.bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
        let is_in_place = match self.count > 10 && (is_wide(line) || is_wide(&self.first)) {
            true => own.indent.abs_diff(first.indent) <= 1,
            false => own.indent == first.indent && own.span == first.span,
        };
        if !is_in_place && self.shifted.is_none() {
            self.shifted = Some(line.clone().into_owned());
        }
    }

    /// Refuses a board of `rows` and `cols` whose blanks look like cells, and notes a doubt. One that
    /// is `unbroken` has no blank line between its rows.
    pub(super) fn check(
        &self,
        rows: usize,
        cols: usize,
        unbroken: bool,
        lines: &mut Lines,
    ) -> Result<(), ReadError> {
        let Extent { indent, span, length } = Extent::of(&self.first);
        // A row with a space for each cell, or with its cells taken from between the separators.
        let is_row = |blank: &&Blank| {
            blank.length == length || ((span > cols || cols == 1) && blank.length + cols == length)
        };
        if let Some(number) = lines.blanks.iter().find(is_row).map(|blank| blank.number) {
            // Stray blank lines around a whole square are far likelier than a dark rim.
            if !(unbroken && rows == cols && rows > 1 && span == length) {
                let message = "this blank line could be a row of empty cells";
                return Err(ReadError::new(ReadErrorKind::Ambiguous, number, 1, "", message)
                    .advising(ADVICE));
            }
            lines.note(
                number,
                format_args!(
                    "this blank line was not read as a row, so the board is {rows}x{cols}"
                ),
            );
        }
        let after = self.first.text().chars().skip(indent + span).filter(|&c| c != ' ').count();
        let padded = indent > 0 && indent + span < length;
        let (line, is_likely) = match &self.shifted {
            Some(line) => (line, self.equally_long || cols < 3),
            None if rows > 1 && (padded || after > 1) => {
                (&self.first, cols == 1 && (padded || after + 1 == rows))
            }
            None => return Ok(()),
        };
        if is_likely {
            let lack = if self.count > 2 { "no 0" } else { "only one symbol" };
            let message =
                format!("the board has {lack}, so the blanks on this line could be cells");
            return Err(line.fault(ReadErrorKind::Ambiguous, 1, message).advising(ADVICE));
        }
        lines.note(
            line.number,
            format_args!("the blanks were not read as cells, so the board is {rows}x{cols}"),
        );
        Ok(())
    }
}

/// In characters.
struct Extent {
    indent: usize,
    /// From the first cell to the last.
    span: usize,
    length: usize,
}

impl Extent {
    fn of(line: &Line) -> Self {
        let text = line.text();
        let count =
            |text: &str| text.chars().filter(|&c| c.is_whitespace() || !is_space(c)).count();
        let is_padding = super::line::is_filling;
        let length = count(&text);
        let unindented = text.trim_start_matches(is_padding);
        Self {
            indent: length - count(unindented),
            span: count(unindented.trim_end_matches(is_padding)),
            length,
        }
    }
}
