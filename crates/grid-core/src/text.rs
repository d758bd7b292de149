//! Reading puzzles from text: bytes, then lines, then cells, then rows.
//!
//! [`Symbols::read`] reads a whole board. A puzzle with another form builds its reader on [`Lines`]:
//!
//! ```
//! use grid_core::text::Lines;
//!
//! let mut lines = Lines::new("Sample Input\r\n\r\n3 x 4\r\n".as_bytes())?;
//! let size = lines.parse(|lines| {
//!     lines.skip_titles(|line| line.numbers().is_some())?;
//!     let size = lines.expect_line("a size")?.numbers();
//!     lines.expect_end("the size").map(|()| size)
//! })?;
//! assert_eq!(size.notes(), ["line 1: skipped the title `Sample Input`"]);
//! assert_eq!(size.into_value(), Some((3, Some(4))));
//! # Ok::<(), grid_core::ReadError>(())
//! ```

mod arrived;
mod blanks;
mod board;
mod cells;

mod labels;
mod line;
mod lines;
mod lookalikes;
mod notation;
mod one_row;
mod opening;
mod pack;
mod rows;
mod source;
mod symbols;
mod tidy;
mod titles;

pub use crate::quoting::{is_space, printable, quoted};
pub use crate::read_error::{ReadError, ReadErrorKind, Remedy};
pub use cells::{Cell, Packing};
pub use line::Line;
pub use lines::{Lines, lossy};
pub use rows::TextGrid;
pub use symbols::Symbols;

/// A value read from text, with notes on what was skipped.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    value: T,
    notes: Vec<String>,
}

impl<T> Parsed<T> {
    /// What a person may want to know, such as that a title was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The value that was read.
    pub fn into_value(self) -> T {
        self.value
    }

    /// Converts the value and keeps the notes.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: convert(self.value), notes: self.notes }
    }
}
