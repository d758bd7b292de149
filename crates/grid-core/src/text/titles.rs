//! What may be skipped above the data: titles, and the rules and fences that set them off.
//!
//! Above a line that vouches for the data, such as a size, anything is a title. Above bare rows, a
//! line is skipped only if the board below shows that it is no row and holds none.

use std::collections::BTreeSet;

use super::line::{is_bar, is_filling};
use super::notation::Notation;
use super::{Line, Lines, ReadError, ReadErrorKind, quoted};

const MAX_TITLES: usize = 8;
/// Each title may have a rule above it and one below.
pub(super) const MAX_LEAD: usize = 3 * MAX_TITLES + 1;

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

impl Line<'_> {
    /// A line that opens like a size and is not mostly letters is a size with a typo.
    pub(super) fn has_words(&self) -> bool {
        let marks = self.marks();
        // Text in a legacy code page arrives as replacement characters.
        let is_letter = |&&c: &&char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        let letters = marks.iter().filter(is_letter).count();
        letters >= 2 && (!marks[0].is_numeric() || 2 * letters > marks.len())
    }

    pub(super) fn is_fence(&self) -> bool {
        self.text().trim_start().starts_with("```")
    }

    /// `=====`, `-----` or `~~~~~`.
    pub(super) fn is_underline(&self) -> bool {
        let text = self.text();
        let text = text.trim_matches(super::line::is_separator);
        text.chars().count() >= 3
            && ['=', '-', '~', '─', '═'].iter().any(|&c| text.chars().all(|mark| mark == c))
    }

    pub(super) fn has_bars(&self) -> bool {
        self.text().contains(is_bar)
    }

    /// Whether this is a table's `|---|---|`, `+---+---+` or empty header `|   |   |`.
    pub fn is_table_rule(&self) -> bool {
        let is_rule = |c| matches!(c, '-' | '=' | '+' | ':') || is_box_drawing(c) || is_filling(c);
        !self.bytes.iter().any(u8::is_ascii_alphanumeric) && {
            let text = self.text();
            text.chars().all(is_rule)
                && text.contains(|c| c == '+' || is_bar(c) || is_box_drawing(c))
        }
    }

    pub(super) fn is_border(&self) -> bool {
        self.is_fence() || self.is_underline() || self.is_table_rule()
    }

    /// Whether this closes one of the `borders` that stood above the data.
    pub(super) fn closes(&self, borders: &[char]) -> bool {
        let marks = self.marks();
        let Some(&first) = marks.first() else { return false };
        let is_bare = self.is_table_rule() || marks.iter().all(|&mark| mark == first);
        is_bare && self.is_border() && (borders.contains(&first) || is_box_drawing(first))
    }

    /// Whether this is `A B C`, as above a spreadsheet's columns.
    fn counts_columns(&self) -> bool {
        let marks = self.marks();
        marks.len() > 1
            && marks.iter().zip('a'..='z').all(|(mark, letter)| mark.to_ascii_lowercase() == letter)
    }
}

impl Lines<'_> {
    /// Finds the first line that `is_data`, if only titles can stand above it, and skips those with
    /// a note. Otherwise it skips the lines that have words, so that the next one is at fault.
    ///
    /// # Errors
    /// On more than eight titles.
    pub fn skip_titles(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<(), ReadError> {
        let mut at = 0;
        let mut first_wordless = None;
        while at < MAX_LEAD
            && let Some(line) = self.peek(at)?
        {
            if is_data(line) {
                return self.skip(at).map(drop);
            }
            first_wordless =
                first_wordless.or((!line.has_words() && !line.is_border()).then_some(at));
            at += 1;
        }
        self.skip(first_wordless.unwrap_or(at)).map(drop)
    }

    /// Skips the titles and says so, if the first line that does not look like one `is_data`.
    ///
    /// # Errors
    /// On more than eight titles.
    pub fn leads_to(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<bool, ReadError> {
        for at in 0..MAX_LEAD {
            match self.peek(at)? {
                Some(line) if is_data(line) => return self.skip(at).map(|_| true),
                Some(line) if line.has_words() || line.is_border() => {}
                _ => break,
            }
        }
        Ok(false)
    }

    /// Takes the next `count` lines as titles and borders.
    pub(super) fn skip(&mut self, count: usize) -> Result<Vec<Line<'static>>, ReadError> {
        let mut skipped = Vec::new();
        let mut titles = 0;
        while skipped.len() < count
            && let Some(line) = self.next_line()?.map(Line::into_owned)
        {
            if line.is_border() {
                self.borders.extend(line.marks().first());
            } else if titles == MAX_TITLES {
                return Err(line.misplaced(format_args!(
                    "the data after at most {MAX_TITLES} lines of title"
                )));
            } else {
                titles += 1;
                self.note(
                    line.number,
                    format_args!("skipped the title {}", quoted(line.text().trim())),
                );
            }
            skipped.push(line);
        }
        Ok(skipped)
    }

    pub(super) fn unskip(&mut self, line: u64) {
        let note = format!("line {line}: ");
        self.notes.retain(|made| !made.starts_with(&note));
    }
}

/// Refuses the first of the `skipped` lines that could be part of the board below, which begins with
/// `first`. A row above that would have one of these `widths`.
pub(super) fn judge(
    skipped: &[Line],
    first: &Line,
    widths: &[usize],
    notation: &Notation,
) -> Result<(), ReadError> {
    for (at, line) in skipped.iter().enumerate() {
        let heads_table =
            line.marks().is_empty() && skipped.get(at + 1).is_some_and(Line::is_table_rule);
        let is_ruled = heads_table || (at > 0 && !line.after_blank && !skipped[at - 1].is_border());
        let doubt = widths.iter().find_map(|&width| match line.is_border() {
            true if border_could_be_row(line, is_ruled, width, notation) => {
                Some("could be a rule or a row of the board")
            }
            false
                if could_be_row(line, width, notation)
                    || has_word_for_cell(line, first, width, notation) =>
            {
                Some("could be a title or a row of the board")
            }
            _ => holds_row(line, width, notation)
                .then_some("could be a title, but holds a row of the board"),
        });
        let Some(doubt) = doubt else { continue };
        let message = format!("{} {doubt}", quoted(line.text().trim()));
        let error = line.fault(ReadErrorKind::Ambiguous, 1, message);
        let error = match notation.symbols.width(line) {
            Err(cause) if line.marks().len() == widths[0] => {
                error.advising(&format!("as a row, {}", cause.message()))
            }
            _ => error,
        };
        return Err(error.advising("mend or remove it, or put the size above the board"));
    }
    Ok(())
}

/// Mostly in the board's symbols; or of its width, in two symbols or with two of the board's.
fn could_be_row(line: &Line, width: usize, notation: &Notation) -> bool {
    let marks = line.marks();
    let shown = marks.iter().filter(|&&mark| is_written_like_a_cell(mark, notation)).count();
    let mut foreign: Vec<char> =
        marks.iter().copied().filter(|&mark| !notation.admits(mark)).collect();
    let admitted = marks.len() - foreign.len();
    foreign.sort_unstable();
    foreign.dedup();
    let mut cells = Vec::new();
    let splits_evenly = line.cells(notation.symbols.packing(), &"", &mut cells).is_ok();
    // A word of the board's width may well have an `o` or a `b` in it.
    let is_word = shown == 0 && admitted + foreign.len() > 2;
    let is_as_wide = splits_evenly && cells.len() == width && !is_word;
    !line.counts_columns()
        && (2 * shown >= marks.len() || (is_as_wide && (foreign.len() <= 2 || shown >= 2)))
}

/// Whether the line is set out as the board's `first` row is, with words in place of some cells, as
/// `n/a,0,1` is. `Level 1` and `Level 10` are not, since their words would be half of the row or
/// stand apart from it.
fn has_word_for_cell(line: &Line, first: &Line, width: usize, notation: &Notation) -> bool {
    let text = line.text();
    let row = first.text();
    let is_cell = |mark: char| is_written_like_a_cell(mark, notation);
    let text = text.trim_matches(is_filling);
    let row = row.trim_matches(is_filling);
    let is_hard = |c: char| matches!(c, ',' | ';' | '\t') || is_bar(c);
    if !row.contains(is_filling) {
        let ends = text.chars().count() - text.trim_matches(is_cell).chars().count();
        let is_enough =
            ends > 1 || text.starts_with(|mark: char| is_cell(mark) && !mark.is_alphabetic());
        return width > 1 && ends + 1 >= width && is_enough && !text.contains(is_filling);
    }
    let parts: fn(char) -> bool = if row.contains(is_hard) { is_hard } else { is_filling };
    let fields = text
        .split(parts)
        .map(|field| field.trim_matches(is_filling))
        .filter(|field| !field.is_empty());
    let cells: Vec<bool> =
        fields.map(|field| field.len() <= 4 && field.chars().all(is_cell)).collect();
    let count = cells.iter().filter(|&&is_cell| is_cell).count();
    let is_enough = count > 1 || (count == 1 && (row.contains(is_hard) || cells[0]));
    cells.len() == width && is_enough && !line.counts_columns()
}

/// A letter must be in the board's own case, or every title with an `o` in it would be a doubt.
fn is_written_like_a_cell(mark: char, notation: &Notation) -> bool {
    notation.shows(mark)
        || notation.symbols.only_on == Some(mark)
        || (notation.admits(mark) && !mark.is_lowercase())
}

/// Whether a row's worth of cells stands together on the line, or around something put into it.
fn holds_row(line: &Line, width: usize, notation: &Notation) -> bool {
    let text = line.text();
    let text = text.trim_matches(is_filling);
    // In `Level 1` the digit numbers the title, even above a board of one column.
    let heading = text
        .strip_suffix(|c: char| c.is_ascii_digit())
        .filter(|rest| rest.trim_end().len() < rest.len());
    let heading =
        heading.filter(|rest| width == 1 && rest.trim_end().ends_with(char::is_alphabetic));
    let marks: Vec<char> = heading.unwrap_or(text).chars().filter(|&c| !is_filling(c)).collect();
    let holds_with = |off: Option<char>| {
        let is_cell = |&mark: &char| Some(mark) == off || is_written_like_a_cell(mark, notation);
        let stretches: Vec<usize> = marks.split(|mark| !is_cell(mark)).map(<[_]>::len).collect();
        let around = stretches[0] + stretches[stretches.len() - 1];
        stretches.iter().chain([&around]).any(|&cells| cells >= width)
    };
    // Beside a named symbol, any other could be the one that the board has not shown.
    let is_open = width > 1 && notation.symbols.only_on.is_some() && notation.seen()[0].is_none();
    let others: BTreeSet<char> =
        marks.iter().copied().filter(|mark| is_open && !mark.is_numeric()).collect();
    let is_plain_border =
        line.is_border() && !(line.is_fence() && marks.iter().any(|&mark| mark != '`'));
    !is_plain_border
        && !line.counts_columns()
        && (holds_with(None) || others.into_iter().take(64).map(Some).any(holds_with))
}

/// Under a title, a rule is taken for one unless the board could be written with its symbol.
fn border_could_be_row(line: &Line, under_title: bool, width: usize, notation: &Notation) -> bool {
    let marks = line.marks();
    let Some(&mark) = marks.first() else { return notation.lacks_a_state() && !under_title };
    if line.is_table_rule() && !marks.iter().all(|&other| other == mark) {
        return false;
    }
    let could_be_off = mark == '-' && notation.seen()[0].is_none();
    match notation.shows(mark) {
        true => {
            marks.len().abs_diff(width) <= 1 || !(under_title || line.is_fence() || line.has_bars())
        }
        false => {
            marks.len() == width
                && (could_be_off || !(under_title || line.is_fence() || line.has_bars()))
        }
    }
}
