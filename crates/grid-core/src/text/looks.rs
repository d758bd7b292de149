//! What a line that is no row may be: words, a rule, a fence or the head of a spreadsheet.

use super::Line;
use super::line::{is_bar, is_filling, is_separator};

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
        let text = text.trim_matches(is_separator);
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

    pub(super) fn could_stand_above_data(&self) -> bool {
        let is_plainly_data = self.bytes.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ');
        !is_plainly_data && (self.has_words() || self.is_border())
    }

    /// Whether this closes one of the `borders` that stood above the data.
    pub(super) fn closes(&self, borders: &[char]) -> bool {
        let marks = self.marks();
        let Some(&first) = marks.first() else { return false };
        let is_bare = self.is_table_rule() || marks.iter().all(|&mark| mark == first);
        is_bare && self.is_border() && (borders.contains(&first) || is_box_drawing(first))
    }

    /// Whether this is `A B C`, as above a spreadsheet's columns.
    pub(super) fn counts_columns(&self) -> bool {
        let marks = self.marks();
        marks.len() > 1
            && marks.iter().zip('a'..='z').all(|(mark, letter)| mark.to_ascii_lowercase() == letter)
    }
}
