//! A board that is one line, as each row of a table of many boards is.

use std::borrow::Cow;

use super::labels::FirstColumn;
use super::notation::Notation;
use super::symbols::State;
use super::{Line, Lines, ReadError, Symbols, lookalikes};

impl Line<'_> {
    /// `[0, 1, 1],` without its brackets, which give way to spaces.
    fn unbracket(&mut self) {
        let text = self.bytes.trim_ascii().strip_suffix(b",").unwrap_or(self.bytes.trim_ascii());
        if let [b'[', .., b']'] = text {
            let start = self.bytes.len() - self.bytes.trim_ascii_start().len();
            let mut inside = self.bytes[..start + text.len() - 1].to_vec();
            inside[start] = b' ';
            self.bytes = Cow::Owned(inside);
        }
    }
}

impl Symbols<'_> {
    /// Reads the next line as a whole board, which may stand in square brackets. Titles, fences and a
    /// table's labels are taken as by [`Symbols::read`]. Returns the line too.
    ///
    /// # Errors
    /// As for [`Symbols::read`].
    pub fn read_row(&self, lines: &mut Lines) -> Result<(Vec<State>, Line<'static>), ReadError> {
        let mut titles = Vec::new();
        let is_first = !std::mem::replace(&mut lines.has_begun, true);
        lines.peek(0)?;
        lines.ahead.iter_mut().for_each(Line::unbracket);
        let is_indexed = matches!(lines.first_column, FirstColumn::Index(_));
        if is_first || (!is_indexed && lines.ahead.front().is_some_and(Line::is_title_or_border)) {
            let lead = self.lead(lines)?;
            titles = lines.skip(lead.length)?;
            if lead.header.is_some() {
                lines.first_column = FirstColumn::Index(None);
                titles.clear();
            }
        }
        let mut line = lines.expect_line("a board")?.into_owned();
        line.unbracket();
        if is_first && !matches!(lines.first_column, FirstColumn::Index(_)) {
            line.refuse_header(&titles, "if it is a board, part its cells by spaces")?;
        }
        let line = lines.first_column.take(line)?;
        let mut notation = Notation::new(self);
        let mut states = Vec::new();
        notation.read(&line, &mut states)?;
        notation.check_symbols()?;
        lookalikes::refuse_rows_among(&titles, &notation, &line, states.len())?;
        lines.expect_end("the board")?;
        Ok((states, line))
    }
}
