//! The labels that pandas and R save around a table.
//!
//! ```text
//! ,0,1,2      0,1,2      0,0,0,1
//! 0,0,0,1     0,0,1      1,2,0,1
//! 1,2,0,1     2,0,1      2,1,2,0
//! ```
//!
//! The first is plain from its empty corner, and is read without its labels. In the others a header
//! or an index cannot be told from cells, so they are refused unless a size line settles it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::cells::word;
use super::line::{is_bar, is_filling, parts_columns};
use super::{Line, ReadError, ReadErrorKind};

/// Fewer numbers count up by chance too often.
const LEAST_COUNTED: usize = 3;

/// Whether the labels count up from `first`.
fn count_from(first: usize, labels: &[String]) -> bool {
    (first..).zip(labels).all(|(number, label)| label.parse() == Ok(number))
}

/// Two characters could stand for the two states, unless they label columns as the alphabet does.
pub(super) fn could_be_two_states(marks: &[char]) -> bool {
    let is_alphabet =
        marks.len() > 1 && marks.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32);
    marks.iter().collect::<BTreeSet<_>>().len() <= 2 && !is_alphabet
}

fn is_name(label: &str) -> bool {
    label.contains(char::is_alphabetic) && word(label).is_none()
}

impl Line<'_> {
    /// The text before the first separator of columns, with its length in bytes.
    fn first_field(&self) -> Option<(String, usize)> {
        let text = self.text();
        let inside = text.trim_start_matches(' ').strip_prefix(is_bar).unwrap_or(&text);
        let (field, rest) = inside.split_once(parts_columns)?;
        Some((field.trim_matches(is_filling).into(), text.len() - rest.len()))
    }

    pub(super) fn has_empty_corner(&self) -> bool {
        let may_have = self.bytes.first().is_some_and(|byte| !byte.is_ascii_alphanumeric());
        may_have && self.first_field().is_some_and(|(field, _)| field.is_empty())
    }

    /// Whether this line, with its empty corner, is a header above a `row` that opens with its label.
    pub(super) fn heads_an_index(&self, row: &Self) -> bool {
        let has_cells_from = |end: usize| !row.text()[end..].chars().all(is_filling);
        if row.first_field().is_none_or(|(label, end)| label.is_empty() || !has_cells_from(end)) {
            return false;
        }
        let fields = self.fields();
        let Some((_, labels @ [_, ..])) = fields.split_first() else { return false };
        let marks: Vec<char> = self.marks().iter().map(char::to_ascii_uppercase).collect();
        let are_symbols = marks.len() == labels.len() && could_be_two_states(&marks);
        count_from(0, labels) || (!are_symbols && labels.iter().all(|label| is_name(label)))
    }

    /// Refuses a first row that could be a header, unless one of the `titles` is that.
    pub(super) fn refuse_header(&self, titles: &[Line], advice: &str) -> Result<(), ReadError> {
        if self.first_field().is_none_or(|(field, _)| field != "0") {
            return Ok(());
        }
        let labels = self.fields();
        let has_header =
            titles.iter().any(|title| !title.is_border() && title.fields().len() == labels.len());
        if labels.len() < LEAST_COUNTED || !count_from(0, &labels) || has_header {
            return Ok(());
        }
        let message = "this line counts 0, 1, 2, so it could be a header or a row; if it is a header, remove it";
        Err(self.fault(ReadErrorKind::Ambiguous, 1, message).advising(advice))
    }
}

/// The first column of a table, while its rows are read.
#[derive(Clone, Copy, Debug)]
pub(super) enum FirstColumn {
    Cells,
    /// So many rows have counted up from 0.
    Counting(usize),
    /// It is an index, whose last label was this number.
    Index(Option<usize>),
}

impl FirstColumn {
    /// The row without its label. That gives way to spaces, so a fault keeps its column.
    pub(super) fn take<'a>(&mut self, row: Line<'a>) -> Result<Line<'a>, ReadError> {
        match *self {
            Self::Cells => {}
            Self::Counting(rows) => {
                let counts = row.first_field().is_some_and(|(label, _)| count_from(rows, &[label]));
                *self = if counts { Self::Counting(rows + 1) } else { Self::Cells };
            }
            Self::Index(last) => {
                let (label, end) = row.first_field().unwrap_or_default();
                let number = label.parse::<usize>().ok();
                let rises = number.is_some() && (number > last);
                if !rises && !is_name(&label) {
                    let expected = "a row's name or rising number, under the header's empty corner";
                    return Err(row.unexpected(1, &label, expected));
                }
                *self = Self::Index(number);
                let text = row.text();
                let edge = if row.has_bars() { "|" } else { " " };
                let blanked =
                    format!("{edge:>width$}{}", &text[end..], width = text[..end].chars().count());
                return Ok(Line { bytes: Cow::Owned(blanked.into()), ..row });
            }
        }
        Ok(row)
    }

    /// Refuses a column that could be an index. `first` is the table's first row.
    pub(super) fn refuse_index(self, first: &Line, advice: &str) -> Result<(), ReadError> {
        let Self::Counting(LEAST_COUNTED..) = self else { return Ok(()) };
        let message = "the first column counts 0, 1, 2, so it could be an index or cells; if it is an index, remove it";
        Err(first.fault(ReadErrorKind::Ambiguous, 1, message).advising(advice))
    }
}
