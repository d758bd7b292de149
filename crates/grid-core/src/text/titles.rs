//! Skips what stands above the data: titles, and the rules and fences that set them off.
//!
//! ```text
//! Sample Input 1      a title, which gets a note
//! ==============      a border, which is remembered, since it may come again below the data
//! 3                   the data: the caller says what that looks like
//! ```
//!
//! Above a line that vouches for the data, such as this size, anything is a title. Above bare rows,
//! `doubts` holds each skipped line against the finished board.

use super::{Line, Lines, ReadError, quoted};

const MAX_TITLES: usize = 8;
/// Each title may have a rule above it and one below.
pub(super) const MAX_LEAD: usize = 3 * MAX_TITLES + 1;

impl Lines<'_> {
    /// Finds the first line that `is_data`, if only titles can stand above it, and skips those with
    /// a note. Otherwise it skips the lines that have words, so that the next one is at fault.
    ///
    /// # Errors
    /// On more than eight titles.
    pub fn skip_titles(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<(), ReadError> {
        let wordless = self.count_until(|line| is_data(line) || !line.could_stand_above_data())?;
        let above_data = self.count_until(&is_data)?;
        let count = if self.is_line_at(above_data) { above_data } else { wordless };
        self.skip(count).map(drop)
    }

    /// Skips the titles and says so, if the first line that does not look like one `is_data`.
    ///
    /// # Errors
    /// On more than eight titles.
    pub fn leads_to(&mut self, is_data: impl Fn(&Line) -> bool) -> Result<bool, ReadError> {
        let count = self.count_until(|line| is_data(line) || !line.could_stand_above_data())?;
        let leads = self.is_line_at(count) && is_data(&self.ahead[count]);
        if leads {
            self.skip(count)?;
        }
        Ok(leads)
    }

    /// How many lines stand above the first one that is `wanted`, the end, or the limit of a lead.
    fn count_until(&mut self, wanted: impl Fn(&Line) -> bool) -> Result<usize, ReadError> {
        let mut count = 0;
        while count < MAX_LEAD && self.peek(count)?.is_some_and(|line| !wanted(line)) {
            count += 1;
        }
        Ok(count)
    }

    /// Whether such a count ended at a line.
    fn is_line_at(&self, count: usize) -> bool {
        count < MAX_LEAD.min(self.ahead.len())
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
