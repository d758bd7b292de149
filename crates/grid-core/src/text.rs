//! Reading grids from text: bytes, then lines, then cells, then bit rows.

mod board;
mod decode;
mod error;
mod line;
mod lines;
mod pack;
mod rows;
mod symbols;

pub use board::TextGrid;
pub use decode::decode;
pub use error::{ReadError, ReadErrorKind, printable, read_error};
pub use line::{Cell, Line, is_space};
pub use lines::Lines;
pub use symbols::Symbols;

/// A value read from text, with notes on what was skipped.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub(crate) value: T,
    pub(crate) notes: Vec<String>,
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
