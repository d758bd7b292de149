//! Words for a user, in which options are named as values.

use std::fmt;
use std::ops::Range;

const DASHES: &str = "--";

/// A message that knows which options it names, so that each front end can word them in its own terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Message {
    text: String,
    /// Where each option's name stands, after its dashes.
    names: Vec<Range<usize>>,
}

impl Message {
    /// Text that names no option, whatever it holds.
    pub(super) fn plain(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), names: Vec::new() }
    }

    /// Text in which each `--name` is an option. A user's own words belong in [`Message::plain`].
    pub(super) fn naming(text: impl fmt::Display) -> Self {
        let text = text.to_string();
        let opens_word = |&at: &usize| at == 0 || text[..at].ends_with(' ');
        let name_after = |dashes: usize| {
            let start = dashes + DASHES.len();
            let rest =
                text[start..].trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
            start..text.len() - rest.len()
        };
        let dashes = text.match_indices(DASHES).map(|(at, _)| at);
        let names = dashes.filter(opens_word).map(name_after).collect();
        Self { text, names }
    }

    /// This message, and then `more`.
    pub(super) fn and(mut self, more: Self) -> Self {
        let shift = self.text.len();
        self.names.extend(more.names.iter().map(|name| shift + name.start..shift + name.end));
        self.text += &more.text;
        self
    }

    /// The text, with what `word` makes of each option's name.
    pub(super) fn worded(&self, word: impl Fn(&str) -> String) -> String {
        let mut worded = String::new();
        let mut copied = 0;
        for name in &self.names {
            worded += &self.text[copied..name.start - DASHES.len()];
            worded += &word(&self.text[name.clone()]);
            copied = name.end;
        }
        worded + &self.text[copied..]
    }
}
