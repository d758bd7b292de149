//! Blanks that could be cells.
//!
//! Indentation, empty fields and blank lines are passed over. But a board with no size line that
//! shows only one symbol may be using them for its other state. Its rows must therefore stand exactly
//! under each other, with no empty cells beside them, and no blank line may be as long as a row.

use super::line::{is_filling, is_separator};
use super::{Line, Lines, ReadError, ReadErrorKind};
use crate::quoting::is_invisible;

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

/// Where a row's cells stand on its line, in characters that show.
pub(super) struct Extent {
    indent: usize,
    /// From the first cell to the last.
    span: usize,
    length: usize,
}

impl Extent {
    pub(super) fn of(line: &Line) -> Self {
        let text = line.text().replace(is_invisible, "");
        let length = text.chars().count();
        let indent = length - text.trim_start_matches(is_filling).chars().count();
        Self { indent, span: text.trim_matches(is_filling).chars().count(), length }
    }

    /// Whether `line` stands elsewhere. With `has_wide_cells`, a number may take the space before it.
    pub(super) fn is_shifted_in(&self, line: &Line, has_wide_cells: bool) -> bool {
        let own = Self::of(line);
        // Where commas part the cells, an empty one would show.
        let has_commas = line.text().trim_matches(is_separator).contains([',', ';']);
        !has_commas
            && match has_wide_cells && !line.bytes.contains(&b'\t') {
                true => own.indent.abs_diff(self.indent) > 1,
                false => own.indent != self.indent || (own.span != self.span && !has_wide_cells),
            }
    }

    /// Refuses a board of `cols` whose blanks could be cells. This is the extent of its `first` row.
    pub(super) fn check(
        &self,
        first: &Line,
        shifted: Option<&Line>,
        cols: usize,
        lines: &Lines,
    ) -> Result<(), ReadError> {
        let text = first.text();
        let is_hard = |c| matches!(c, ',' | ';' | '\t');
        let without_cells = text.contains(is_hard).then(|| self.length - cols);
        let is_row = |length: usize| length == self.length || Some(length) == without_cells;
        if let Some(&(number, _)) = lines.blanks.iter().find(|blank| is_row(blank.1)) {
            let message = "this blank line could be a row of empty cells";
            return Err(
                ReadError::new(ReadErrorKind::Ambiguous, number, 1, "", message).advising(ADVICE)
            );
        }
        let after = text[text.trim_end_matches(is_filling).len()..].matches(is_hard).count();
        let is_padded = self.indent > 0 && self.indent + self.span < self.length;
        let has_empty_cells =
            after > 1 || (is_padded && (after > 0 || cols == 1) && !first.has_bars());
        let Some(line) = shifted.or(has_empty_cells.then_some(first)) else { return Ok(()) };
        let message = "the board lacks a state, so the blanks on this line could be cells";
        Err(line.fault(ReadErrorKind::Ambiguous, 1, message).advising(ADVICE))
    }
}
