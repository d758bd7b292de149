//! Splits a line into cells.
//!
//! ```text
//! 101     1 0 1     1,0,1,,     "1";"0";"1"     | 1 | 0 | 1 |     all the same three cells
//! 1.0,0.0,1.0       1e0 0e0 1e0      TRUE,FALSE,TRUE              and so are these
//! 1 01    1,,1      ,0,1      1,0;0,0                             all refused
//! ```

use std::cmp::Ordering;
use std::fmt::Display;

use unicode_segmentation::UnicodeSegmentation;

use super::line::{is_bar, is_separator};
use super::{Line, ReadError};
use crate::quoting::is_invisible;

/// numpy writes a float in 24 characters.
const LONGEST_WORD: usize = 32;

/// What makes one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// One character.
    Symbols,
    /// One character, with a sign before it or without.
    Signed,
    /// One character, or all the digits of a number.
    Numbers,
}

/// A cell of a [`Line`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cell {
    /// Where it begins, counted in characters from 1.
    pub column: usize,
    /// How many characters it has.
    pub length: usize,
    /// Its last character, or the digit that a word such as `1.0` or `TRUE` stands for.
    pub symbol: char,
    /// Its value, if it is a number. A huge one saturates.
    pub number: Option<i32>,
    /// Whether it is digits that open with a 0, which could as well be several packed cells.
    pub(super) is_padded: bool,
}

/// The separators since the last cell.
#[derive(Default)]
struct Gap {
    /// The first of them, after its column.
    first: Option<(usize, char)>,
    /// The one that is no space, or else the last tab, after its column.
    strongest: Option<(usize, char)>,
    commas: usize,
    tabs: usize,
    bars: usize,
}

impl Gap {
    /// Before a row's first cell, tabs are indentation and one bar is the table's edge.
    fn holds_empty_cell(&self, opens_row: bool) -> bool {
        self.bars > 1 || if opens_row { self.commas > 0 } else { self.commas > 1 || self.tabs > 1 }
    }
}

impl Line<'_> {
    /// Splits the line into `cells`, which are either all packed or all separated. If they come
    /// holding the row before, that helps to place a fault.
    ///
    /// # Errors
    /// If some are packed and some are not, or one is empty. `expected` says what a cell may be.
    pub fn cells(
        &self,
        packing: Packing,
        expected: &dyn Display,
        cells: &mut Vec<Cell>,
    ) -> Result<(), ReadError> {
        self.split(packing, None, expected, cells)
    }

    /// `kept` is a cell even if it is a bar or a quotation mark.
    pub(super) fn split(
        &self,
        packing: Packing,
        kept: Option<char>,
        expected: &dyn Display,
        cells: &mut Vec<Cell>,
    ) -> Result<(), ReadError> {
        let were_packed = cells.first_chunk().map(|[a, b]| a.column + a.length == b.column);
        cells.clear();
        let text = self.text();
        self.refuse_clusters(&text)?;
        let has_quotes = kept != Some('"') && is_quoted(&text);
        let shows = |c| !(is_invisible(c) || (has_quotes && c == '"'));
        let parts = |c| is_separator(c) || (is_bar(c) && kept != Some(c));

        let mut chars = (1..).zip(text.chars()).filter(|&(_, c)| shows(c)).peekable();
        let may_have_words = text.contains(['.', 'e', 'E']);
        let mut gap = Gap::default();
        let mut separator = None;
        let mut first_packed = None;
        let mut first_parted = None;
        let mut packed = 0;
        while let Some((column, c)) = chars.next() {
            if parts(c) {
                gap.first = gap.first.or(Some((column, c)));
                if matches!(c, ',' | ';') || (c == '\t' && gap.commas == 0) {
                    gap.strongest = Some((column, c));
                }
                gap.commas += usize::from(matches!(c, ',' | ';'));
                gap.tabs += usize::from(c == '\t');
                gap.bars += usize::from(is_bar(c));
                continue;
            }
            if gap.holds_empty_cell(cells.is_empty()) {
                let message = format!("found an empty cell, expected {expected}");
                return Err(self.error(column - 1, message));
            }
            // Among semicolons or tabs, a comma may be a decimal point.
            if let Some((at, own)) = gap.strongest.filter(|_| !cells.is_empty())
                && *separator.get_or_insert(own) != own
            {
                return Err(self.unexpected(
                    at,
                    &own.to_string(),
                    "one kind of separator in a row",
                ));
            }
            let opens_field = cells.is_empty() || gap.first.is_some();
            match cells.last() {
                Some(_) if gap.first.is_some() => first_parted = first_parted.or(gap.first),
                Some(before) => {
                    first_packed = first_packed.or(Some(before.column));
                    packed += 1;
                }
                None => {}
            }
            gap = Gap::default();

            let mut cell =
                Cell { column, length: 1, symbol: c, number: digit(c), is_padded: false };
            if opens_field && may_have_words && chars.peek().is_some_and(|&(_, next)| !parts(next))
            {
                let rest = chars.clone().take_while(|&(_, next)| !parts(next));
                let field: String =
                    [c].into_iter().chain(rest.take(LONGEST_WORD).map(|(_, c)| c)).collect();
                let is_alone =
                    cells.is_empty() && chars.clone().skip(field.len() - 1).all(|(_, c)| parts(c));
                // A whole row such as `1.` or `1.1` is packed symbols, and so is any in a named symbol.
                let is_packed = is_alone
                    && (kept.is_some() || field.ends_with('.') || word(&field) == Some(None));
                if let Some(number) = word(&field).filter(|_| !is_packed) {
                    let last = chars.nth(field.len() - 2).map_or(column, |(last, _)| last);
                    cells.push(Cell {
                        column,
                        length: last + 1 - column,
                        symbol: symbol_of(number),
                        number,
                        ..cell
                    });
                    continue;
                }
            }
            let continues = |cell: &Cell, next: char| match packing {
                Packing::Symbols => false,
                Packing::Signed => cell.length == 1 && sign(c).is_some() && !parts(next),
                Packing::Numbers => cell.number.is_some() && next.is_ascii_digit(),
            };
            while let Some((last, symbol)) = chars.next_if(|&(_, next)| continues(&cell, next)) {
                let number = digit(symbol).map(|digit| match sign(c) {
                    Some(sign) => sign * digit,
                    None => cell.number.unwrap_or(0).saturating_mul(10).saturating_add(digit),
                });
                cell =
                    Cell { column, length: last + 1 - column, symbol, number, is_padded: c == '0' };
            }
            cells.push(cell);
        }
        let Some(column) = first_packed else { return Ok(()) };
        let Some((stray, separator)) = first_parted else { return Ok(()) };
        // The slip is in whichever way of writing is the rarer, or else unlike the row before.
        let parted = cells.len() - 1 - packed;
        let is_meant_packed = match packed.cmp(&parted) {
            Ordering::Equal => were_packed.unwrap_or(!separator.is_whitespace()),
            order => order.is_gt(),
        };
        if is_meant_packed {
            return Err(self.unexpected(stray, &separator.to_string(), expected));
        }
        let field = text.chars().skip(column - 1).filter(|&c| shows(c));
        Err(self.unexpected(
            column,
            &field.take_while(|&c| !parts(c)).collect::<String>(),
            expected,
        ))
    }

    /// What a person sees as one symbol must not count as two cells.
    fn refuse_clusters(&self, text: &str) -> Result<(), ReadError> {
        let is_cluster = |symbol: &str| symbol.chars().filter(|&c| !is_invisible(c)).count() > 1;
        let found =
            (!text.is_ascii()).then(|| text.grapheme_indices(true).find(|g| is_cluster(g.1)));
        found.flatten().map_or(Ok(()), |(at, symbol)| {
            let column = text[..at].chars().count() + 1;
            Err(self.unexpected(column, symbol, "a symbol that is a single character"))
        })
    }

    /// The error for a cell that is not what is `expected`.
    pub fn wrong_cell(&self, cell: &Cell, expected: impl Display) -> ReadError {
        let found: String = self.text().chars().skip(cell.column - 1).take(cell.length).collect();
        self.unexpected(cell.column, &found, expected)
    }

    /// Fails unless there are `count` of this line's `cells`.
    ///
    /// # Errors
    /// Its message ends in `why`, which says where the count comes from.
    pub fn expect_count(&self, cells: &[Cell], count: usize, why: &str) -> Result<(), ReadError> {
        if cells.len() == count {
            return Ok(());
        }
        let after_last = cells.last().map_or(1, |cell| cell.column + cell.length);
        let column = cells.get(count).map_or(after_last, |cell| cell.column);
        let found = cells.len();
        let plural = if cells.len() == 1 { "" } else { "s" };
        let message = format!("found a row of {found} cell{plural}, expected {count}{why}");
        Err(self.error(column, message))
    }
}

/// Whether the line has quotation marks, and each pair encloses one whole field.
fn is_quoted(text: &str) -> bool {
    let is_field = |field: &str| {
        let inner = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
        !inner.unwrap_or(field).contains('"')
    };
    text.contains('"')
        && text.split([',', ';', '\t']).all(|field| is_field(field.trim_matches(is_separator)))
}

/// The value of a field that is a float or a truth value, if that is whole.
pub(super) fn word(field: &str) -> Option<Option<i32>> {
    if let Some(truth) = ["false", "true"].iter().position(|own| own.eq_ignore_ascii_case(field)) {
        return Some(Some(truth as i32));
    }
    let is_float =
        field.contains(['.', 'e', 'E']) && !field.starts_with('.') && field.len() <= LONGEST_WORD;
    let number: f64 = field.parse().ok().filter(|_| is_float)?;
    Some((number.fract() == 0.0).then_some(number as i32))
}

pub(super) fn symbol_of(number: Option<i32>) -> char {
    let digit = number.and_then(|number| char::from_digit(number.try_into().ok()?, 10));
    digit.unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn digit(c: char) -> Option<i32> {
    c.to_digit(10).map(|digit| digit as i32)
}

fn sign(c: char) -> Option<i32> {
    match c {
        '+' => Some(1),
        '-' | '\u{2212}' => Some(-1),
        _ => None,
    }
}
