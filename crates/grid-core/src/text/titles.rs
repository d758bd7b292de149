//! What may stand above the data: titles, and the borders that set them off.
//!
//! ```text
//! Sample Input 1      a title has two letters or more, and gets a note
//! ==============      a border is remembered, since it may come again below the data
//! 3                   the data: the caller says what that looks like
//! ```
//!
//! A line that names an option with a value, or that begins a list, is never a title.

use super::line::{is_bar, is_filling, is_separator};
use super::{Line, Lines, ReadError, ReadErrorKind, quoted};

const MAX_TITLES: usize = 8;
/// Each title may have a rule above it and one below.
pub(super) const MAX_LEAD: usize = 3 * MAX_TITLES + 1;

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

impl Line<'_> {
    /// A line that opens like a size and is not mostly letters is a size with a typo.
    fn has_words(&self) -> bool {
        let marks = self.marks();
        // Text in a legacy code page arrives as replacement characters.
        let is_letter = |&&c: &&char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        let letters = marks.iter().filter(is_letter).count();
        letters >= 2 && (!marks[0].is_numeric() || 2 * letters > marks.len())
    }

    /// A header such as `,0,1,2` has an empty field.
    fn is_bare_numbers(&self) -> bool {
        let is_number = |field: &String| field.parse::<f64>().is_ok_and(f64::is_finite);
        self.fields().iter().all(is_number)
    }

    /// Whether it opens or closes a block of Markdown.
    pub fn is_fence(&self) -> bool {
        self.text().trim_start().starts_with("```")
    }

    /// `=====`, `-----` or `~~~~~`.
    fn is_underline(&self) -> bool {
        let text = self.text();
        let text = text.trim_matches(is_separator);
        let is_all = |&rule: &char| text.chars().all(|mark| mark == rule);
        text.chars().count() >= 3 && ['=', '-', '~', '─', '═'].iter().any(is_all)
    }

    pub(super) fn underlines(&self, above: &Self) -> bool {
        self.is_underline() && !self.after_blank && !above.is_border()
    }

    pub(super) fn has_bars(&self) -> bool {
        self.text().contains(is_bar)
    }

    /// Whether this is a table's `|---|---|`, `+---+---+` or empty header `|   |   |`.
    pub fn is_table_rule(&self) -> bool {
        let is_corner = |c| c == '+' || is_bar(c) || is_box_drawing(c);
        let is_rule = |c| matches!(c, '-' | '=' | ':') || is_corner(c) || is_filling(c);
        !self.bytes.iter().any(u8::is_ascii_alphanumeric)
            && self.text().chars().all(is_rule)
            && self.text().contains(is_corner)
    }

    pub(super) fn is_border(&self) -> bool {
        self.is_fence() || self.is_underline() || self.is_table_rule()
    }

    pub(super) fn is_title_or_border(&self) -> bool {
        let is_plainly_data =
            self.bytes.iter().all(|byte| byte.is_ascii_digit() || b" ,".contains(byte));
        !is_plainly_data && (self.has_words() || self.is_border())
    }

    /// Whether this closes one of the `borders` that stood above the data.
    pub(super) fn closes(&self, borders: &[char]) -> bool {
        let marks = self.marks();
        let Some(&first) = marks.first() else { return false };
        let is_bare = self.is_table_rule() || marks.iter().all(|&mark| mark == first);
        is_bare && self.is_border() && (borders.contains(&first) || is_box_drawing(first))
    }

    /// The option in `colours: 3`, `wrap = true`, `--hex`, `3 colours` or `press square`.
    fn option(&self, is_option: fn(&str) -> bool) -> Option<String> {
        let text = self.text().to_lowercase().replace("--", " -- ").replace([':', '='], " = ");
        let is_gap = |c: char| !(c.is_alphanumeric() || matches!(c, '-' | '='));
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let has_value = |&at: &usize| match (&words[..at], &words[at + 1..]) {
            ([], [] | [_]) | (_, ["=", _, ..] | ["true" | "false", ..]) => true,
            (before, after) => {
                before.last().is_some_and(|&word| word == "--" || is_number(word))
                    || after.first().is_some_and(|word| is_number(word))
            }
        };
        let named = (0..words.len()).filter(|&at| is_option(words[at])).find(has_value);
        named.map(|at| words[at].to_owned())
    }

    /// `[[`, `["`, `[0,` or `= [`. A title such as `[Level 1]` does not.
    fn begins_list(&self) -> bool {
        let text = self.text().replace(super::is_space, "");
        let holds_items = |inside: &str| {
            let item = inside.split([',', ']']).next().unwrap_or_default();
            let is_cell =
                item.parse::<i64>().is_ok() || ["True", "False", "true", "false"].contains(&item);
            inside.starts_with(['"', '\'']) || (is_cell && inside[item.len()..].starts_with(','))
        };
        text.contains("[[") || text.contains("=[") || text.split('[').skip(1).any(holds_items)
    }
}

impl Lines<'_> {
    /// Says which words, in lower case, are the puzzle's options. No title may give one a value.
    pub fn set_options(&mut self, is_option: fn(&str) -> bool) {
        self.is_option = is_option;
    }

    /// Finds the first line that `is_data`, if only titles can stand above it, and skips those with
    /// a note. Otherwise it skips the lines that have words, so that the next one is at fault.
    ///
    /// # Errors
    /// On more than eight titles, or a line that can be none.
    pub fn skip_titles(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<(), ReadError> {
        let (mut count, is_found) = self.count_until(&is_data)?;
        if !is_found {
            count = self.count_until(|line| !line.is_title_or_border())?.0;
        }
        self.skip(count).map(drop)
    }

    /// Skips the titles and says so, if the first line that does not look like one `is_data`.
    pub fn leads_to(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<bool, ReadError> {
        let (count, is_found) =
            self.count_until(|line| is_data(line) || !line.is_title_or_border())?;
        let leads = is_found && is_data(&self.ahead[count]);
        if leads {
            self.skip(count)?;
        }
        Ok(leads)
    }

    /// How many lines stand above the first that is `wanted`, and whether a lead can reach such a one.
    fn count_until(&mut self, wanted: impl Fn(&Line) -> bool) -> Result<(usize, bool), ReadError> {
        let mut count = 0;
        while count < MAX_LEAD && self.peek(count)?.is_some_and(|line| !wanted(line)) {
            count += 1;
        }
        Ok((count, count < MAX_LEAD.min(self.ahead.len())))
    }

    /// Takes the next `count` lines as titles and borders.
    pub(super) fn skip(&mut self, count: usize) -> Result<Vec<Line<'static>>, ReadError> {
        let mut skipped = Vec::new();
        let mut titles = 0;
        while skipped.len() < count
            && let Some(line) = self.next_line()?.map(Line::into_owned)
        {
            let text = quoted(line.text().trim());
            if line.is_border() {
                self.borders.extend(line.marks().first());
            } else if titles == MAX_TITLES {
                return Err(line.misplaced("the data after at most 8 lines of title"));
            } else if let Some(option) = line.option(self.is_option) {
                let message = format!(
                    "{text} looks like a rule, and a text holds none; remove the line, and give `{option}` as an option"
                );
                return Err(line.fault(ReadErrorKind::Ambiguous, 1, message));
            } else if line.is_bare_numbers() {
                return Err(line.misplaced("a title in words, or one size of one or two numbers"));
            } else if line.begins_list() {
                return Err(line.misplaced("a title, or a whole list or level"));
            } else {
                titles += 1;
                self.note(line.number, format_args!("skipped the title {text}"));
            }
            skipped.push(line);
        }
        Ok(skipped)
    }
}
