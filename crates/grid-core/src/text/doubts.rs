//! Refuses a skipped line that could have been part of the board below it.
//!
//! Above the rows `101`, `010` and `111`:
//!
//! | Skipped | Verdict | Because |
//! | --- | --- | --- |
//! | `Level 1` | A title | One of its six marks is a cell |
//! | `lll` | Refused | It is as wide as the board, and in one symbol: `111` with a typo |
//! | `1x1` | Refused | Most of it is cells |
//! | `Input: 111` | Refused | It holds a whole row |
//! | `---` | Refused, unless it underlines a title | It is as wide as the board |

use std::collections::BTreeSet;

use super::line::{is_bar, is_filling};
use super::notation::Notation;
use super::{Line, Message, ReadError, ReadErrorKind, quoted};

/// A longer field is a word, whatever its symbols.
const LONGEST_CELL: usize = 4;
/// So many of a line's symbols are tried as the one that the board has not shown.
const MOST_SYMBOLS_TRIED: usize = 64;

/// What the skipped lines are held against.
struct Below<'a> {
    first_row: &'a Line<'a>,
    /// Of a row above the first.
    width: usize,
    notation: &'a Notation<'a>,
}

/// Refuses the first of the `skipped` lines that could be part of the board below, which begins with
/// `first_row`. A row above that would have one of these `widths`.
pub(super) fn refuse_rows_among(
    skipped: &[Line],
    first_row: &Line,
    widths: &[usize],
    notation: &Notation,
) -> Result<(), ReadError> {
    for (at, line) in skipped.iter().enumerate() {
        let heads_table =
            line.marks().is_empty() && skipped.get(at + 1).is_some_and(Line::is_table_rule);
        let underlines = at > 0 && !line.after_blank && !skipped[at - 1].is_border();
        let doubt_at =
            |&width| Below { first_row, width, notation }.doubt(line, heads_table || underlines);
        let Some(doubt) = widths.iter().find_map(doubt_at) else { continue };

        let message = format!("{} {doubt}", quoted(line.text().trim()));
        let mut error = line.fault(ReadErrorKind::Ambiguous, 1, message);
        if let Err(cause) = notation.symbols.width(line)
            && line.marks().len() == widths[0]
        {
            error = error.adding(Message::plain("as a row, ").and(cause.wording().clone()));
        }
        return Err(error.advising("mend or remove it, or put the size above the board"));
    }
    Ok(())
}

impl Below<'_> {
    /// A line that `belongs_to_title` is under one, or is the empty head of a table.
    fn doubt(&self, line: &Line, belongs_to_title: bool) -> Option<&'static str> {
        if line.is_border() && self.border_could_be_row(line, belongs_to_title) {
            Some("could be a rule or a row of the board")
        } else if line.counts_columns() {
            None
        } else if !line.is_border() && (self.could_be_row(line) || self.has_word_for_cell(line)) {
            Some("could be a title or a row of the board")
        } else {
            self.holds_row(line).then_some("could be a title, but holds a row of the board")
        }
    }

    /// A letter must be in the board's own case, or every title with an `o` in it would be a doubt.
    fn is_cell(&self, mark: char) -> bool {
        self.notation.shows(mark)
            || self.notation.symbols.only_on == Some(mark)
            || (self.notation.admits(mark) && !mark.is_lowercase())
    }

    /// Mostly in the board's symbols; or of its width, in two symbols or with two of the board's.
    fn could_be_row(&self, line: &Line) -> bool {
        let marks = line.marks();
        let like_cells = marks.iter().filter(|&&mark| self.is_cell(mark)).count();
        if 2 * like_cells >= marks.len() {
            return true;
        }
        let is_admitted = |mark: &&char| self.notation.admits(**mark);
        let admitted = marks.iter().filter(is_admitted).count();
        let foreign: BTreeSet<_> = marks.iter().filter(|mark| !is_admitted(mark)).collect();
        // A word of the board's width may well have an `o` or a `b` in it.
        let is_word = like_cells == 0 && admitted + foreign.len() > 2;

        let mut cells = Vec::new();
        let splits_evenly = line.cells(self.notation.symbols.packing(), &"", &mut cells).is_ok();
        let is_as_wide = splits_evenly && cells.len() == self.width;
        is_as_wide && !is_word && (foreign.len() <= 2 || like_cells >= 2)
    }

    /// Whether the line is set out as the first row is, with words in place of some cells, as
    /// `n/a,0,1` is. `Level 1` and `Level 10` are not, since their words would be half of the row or
    /// stand apart from it.
    fn has_word_for_cell(&self, line: &Line) -> bool {
        let text = line.text();
        let text = text.trim_matches(is_filling);
        let row = self.first_row.text();
        let row = row.trim_matches(is_filling);
        if !row.contains(is_filling) {
            return self.has_word_among_packed_cells(text);
        }
        let is_hard = |c: char| matches!(c, ',' | ';' | '\t') || is_bar(c);
        let has_hard_gaps = row.contains(is_hard);
        let is_gap: fn(char) -> bool = if has_hard_gaps { is_hard } else { is_filling };
        let fields = text.split(is_gap).map(|field| field.trim_matches(is_filling));
        let is_cell = |field: &str| {
            field.len() <= LONGEST_CELL && field.chars().all(|mark| self.is_cell(mark))
        };
        let are_cells: Vec<bool> = fields.filter(|field| !field.is_empty()).map(is_cell).collect();

        let count = are_cells.iter().filter(|&&is_cell| is_cell).count();
        let is_enough = count > 1 || (count == 1 && (has_hard_gaps || are_cells[0]));
        are_cells.len() == self.width && is_enough
    }

    /// As `1n/a1` has.
    fn has_word_among_packed_cells(&self, text: &str) -> bool {
        let word = text.trim_matches(|mark| self.is_cell(mark));
        let cells = text.chars().count() - word.chars().count();
        let is_surely_cell = |mark: char| self.is_cell(mark) && !mark.is_alphabetic();
        let is_enough = cells > 1 || text.starts_with(is_surely_cell);
        self.width > 1 && cells + 1 >= self.width && is_enough && !text.contains(is_filling)
    }

    /// Whether a row's worth of cells stands together on the line, or around something put into it.
    fn holds_row(&self, line: &Line) -> bool {
        let text = line.text();
        let text = self.without_level_number(text.trim_matches(is_filling));
        let marks: Vec<char> = text.chars().filter(|&c| !is_filling(c)).collect();
        let is_fence_with_words = line.is_fence() && marks.iter().any(|&mark| mark != '`');
        if line.is_border() && !is_fence_with_words {
            return false;
        }
        let holds_with = |off: Option<char>| {
            let parts = |&mark: &char| Some(mark) != off && !self.is_cell(mark);
            let stretches: Vec<usize> = marks.split(parts).map(<[_]>::len).collect();
            let around = stretches[0] + stretches[stretches.len() - 1];
            stretches.iter().chain([&around]).any(|&cells| cells >= self.width)
        };
        // Beside a named symbol, any other could be the one that the board has not shown.
        let [off, _] = self.notation.seen();
        let is_open = self.width > 1 && self.notation.symbols.only_on.is_some() && off.is_none();
        let others: BTreeSet<char> =
            marks.iter().copied().filter(|mark| is_open && !mark.is_numeric()).collect();
        holds_with(None) || others.into_iter().take(MOST_SYMBOLS_TRIED).map(Some).any(holds_with)
    }

    /// In `Level 1` the digit numbers the title, even above a board of one column.
    fn without_level_number<'t>(&self, text: &'t str) -> &'t str {
        let is_heading = |rest: &&str| {
            rest.ends_with(char::is_whitespace) && rest.trim_end().ends_with(char::is_alphabetic)
        };
        let heading = text.strip_suffix(|c: char| c.is_ascii_digit()).filter(is_heading);
        heading.filter(|_| self.width == 1).unwrap_or(text)
    }

    /// With a title, a rule is taken for one unless the board could be written with its symbol.
    fn border_could_be_row(&self, line: &Line, belongs_to_title: bool) -> bool {
        let marks = line.marks();
        let Some(&mark) = marks.first() else {
            return self.notation.lacks_a_state() && !belongs_to_title;
        };
        if line.is_table_rule() && marks.iter().any(|&other| other != mark) {
            return false;
        }
        let has_no_reason = !(belongs_to_title || line.is_fence() || line.has_bars());
        if self.notation.shows(mark) {
            return marks.len().abs_diff(self.width) <= 1 || has_no_reason;
        }
        let [off, _] = self.notation.seen();
        let could_be_off = mark == '-' && off.is_none();
        marks.len() == self.width && (could_be_off || has_no_reason)
    }
}
