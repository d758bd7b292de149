//! Without a size line, a skipped line is refused if it could have been a row of the board.
//!
//! Above the rows `101`, `010` and `111`:
//!
//! | Skipped | Verdict |
//! | --- | --- |
//! | `Day 10`, `No 10`, `c0,c1,c2` | A title |
//! | `lll`, `l01`, `---` | Refused: it is set out like a row |
//! | `Input: 111`, `1oops11` | Refused: it holds a row |

use std::collections::BTreeSet;

use super::labels::could_be_two_states;
use super::line::{is_filling, marks_of};
use super::notation::Notation;
use super::{Line, ReadError, ReadErrorKind, quoted};

/// `first` is the board's first row, and a row above it would have `width` cells.
pub(super) fn refuse_rows_among(
    skipped: &[Line],
    notation: &Notation,
    first: &Line,
    width: usize,
) -> Result<(), ReadError> {
    if skipped.is_empty() {
        return Ok(());
    }
    Below { notation, is_packed: first.fields().len() == 1, width }.refuse_rows_among(skipped)
}

/// The finished board.
struct Below<'a> {
    notation: &'a Notation<'a>,
    is_packed: bool,
    width: usize,
}

impl Below<'_> {
    fn refuse_rows_among(&self, skipped: &[Line]) -> Result<(), ReadError> {
        let could_be_row = |&at: &usize| match &skipped[at] {
            line if line.is_border() && !line.is_fence() => self.border_could_be_row(skipped, at),
            line => self.title_could_be_row(line),
        };
        let Some(line) = (0..skipped.len()).find(could_be_row).map(|at| &skipped[at]) else {
            return Ok(());
        };
        let kind = if line.is_border() { "a rule" } else { "a title" };
        let text = quoted(line.text().trim());
        let message = format!("{text} could be {kind} or a row of the board");
        let error = line.fault(ReadErrorKind::Ambiguous, 1, message);
        let cause = self.notation.symbols.width(line).err();
        let remedy =
            cause.filter(|_| line.marks().len() == self.width).and_then(|cause| cause.remedy());
        Err(error
            .advising("mend or remove it, or put the size above the board")
            .remedied_by(remedy))
    }

    fn title_could_be_row(&self, line: &Line) -> bool {
        let text = line.text();
        let fields = line.fields();
        let marks = line.marks();
        let is_cell = |mark: char| self.notation.is_cell(mark);
        // `Level 1` and `No 10` are headings, unless the number is a whole row.
        let is_heading =
            text.trim_matches(is_filling).rsplit_once(' ').is_some_and(|(words, number)| {
                words.chars().all(|c| c.is_alphabetic() || c == ' ')
                    && !words.split(' ').any(|word| word.chars().all(is_cell))
                    && number.parse::<u32>().is_ok()
                    && number.len() < self.width.max(2)
            });
        if is_heading {
            return false;
        }
        let is_a_row = marks.len() == self.width && could_be_two_states(&marks) && !line.is_fence();
        if !self.is_packed && fields.len() == self.width {
            let is_a_cell = |field: &&String| match marks_of(field)[..] {
                [_] if self.notation.takes_any_off() => true,
                ref marks => marks.iter().copied().all(is_cell),
            };
            2 * fields.iter().filter(is_a_cell).count() >= self.width || is_a_row
        } else if 2 * marks.iter().filter(|&&mark| is_cell(mark)).count() >= marks.len() || is_a_row
        {
            true
        } else {
            // In a packed row, a word may also stand in place of a cell.
            let is_short_by_a_word = self.is_packed && fields.len() == 1 && self.width > 2;
            self.holds_cells(&marks, self.width - usize::from(is_short_by_a_word))
        }
    }

    /// Whether so many cells stand together among the `marks`, or around something put between them.
    fn holds_cells(&self, marks: &[char], cells: usize) -> bool {
        /// So many are tried as the symbol that a board with a named one has not shown.
        const MOST_TRIED: usize = 64;
        let holds_with = |off: Option<char>| {
            let parts = |&mark: &char| Some(mark) != off && !self.notation.is_cell(mark);
            let stretches: Vec<usize> = marks.split(parts).map(<[_]>::len).collect();
            let around = stretches[0] + stretches[1..].last().unwrap_or(&0);
            stretches.iter().chain([&around]).any(|&stretch| stretch >= cells)
        };
        let could_be_off = |mark: &char| {
            cells > 1 && self.notation.takes_any_off() && !mark.is_numeric() && *mark != '`'
        };
        let others: BTreeSet<char> = marks.iter().copied().filter(could_be_off).collect();
        holds_with(None) || others.into_iter().take(MOST_TRIED).map(Some).any(holds_with)
    }

    /// A rule that is as wide as the board must underline a title, and be in no symbol of the board.
    fn border_could_be_row(&self, skipped: &[Line], at: usize) -> bool {
        let marks = skipped[at].marks();
        let Some(&mark) = marks.first() else {
            let heads_table = skipped.get(at + 1).is_some_and(Line::is_table_rule);
            return self.notation.lacks_a_state() && !heads_table;
        };
        let has_reason =
            skipped[at].has_bars() || (at > 0 && skipped[at].underlines(&skipped[at - 1]));
        if self.notation.shows(mark) {
            let is_one_symbol = marks.iter().all(|&other| other == mark);
            is_one_symbol && (marks.len().abs_diff(self.width) <= 1 || !has_reason)
        } else {
            let could_be_off = mark == '-' && self.notation.seen()[0].is_none();
            marks.len() == self.width && (could_be_off || !has_reason)
        }
    }
}
