//! Numbers and grids of numbers, from a text in a judge's plain form.

use std::any::type_name;
use std::fmt::Display;
use std::str::FromStr;

use crate::quoting::{is_space, quoted};
use crate::{BitGrid, Grid, ReadError, ReadErrorKind, Size};

/// Takes lines of values and whole grids from a text, one after another.
///
/// Spaces or commas part the values. Blank lines, Windows line ends and a byte-order mark are passed over.
/// A line with too few values or too many is an error, and so is a value that does not parse. Each
/// error has its line and column.
///
/// ```
/// use grid_core::{Grid, Scanner};
///
/// let mut input = Scanner::new("2 3\n1 0 -4\n0 12 1\n\n7,8\n9,10\n");
/// let size = input.size()?;
/// let first: Grid<i32> = input.grid(size)?;
/// let second: Grid<u8> = input.block()?;
/// input.end()?;
/// assert_eq!((first[(1, 1)], second.cells()), (12, &[7, 8, 9, 10][..]));
/// # Ok::<(), grid_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    rest: &'a str,
    /// The line that was taken last, and its number.
    line: &'a str,
    number: u64,
}

impl<'a> Scanner<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: "", number: 0 }
    }

    /// Takes a line of `N` values.
    ///
    /// # Errors
    /// If the next line is anything else.
    pub fn values<T: FromStr, const N: usize>(&mut self) -> Result<[T; N], ReadError> {
        let words = self.words()?;
        let mut values = self.parsed(&words, N)?.into_iter();
        Ok(std::array::from_fn(|_| values.next().expect("there are so many")))
    }

    /// Takes a line with the rows and the columns.
    ///
    /// # Errors
    /// If the next line is anything else, or they are past the limits.
    pub fn size(&mut self) -> Result<Size, ReadError> {
        let [rows, cols] = self.values()?;
        self.admit(rows, cols)
    }

    /// Takes a grid, with a line for each row. Values of one character may also be packed, as in `0110`.
    ///
    /// # Errors
    /// If the next lines are anything else.
    pub fn grid<T: FromStr>(&mut self, size: Size) -> Result<Grid<T>, ReadError> {
        let mut cells = Vec::new();
        for _ in 0..size.rows() {
            let words = match self.words()?[..] {
                [packed] if size.cols() > 1 => characters(packed),
                ref words => words.to_vec(),
            };
            cells.extend(self.parsed(&words, size.cols())?);
        }
        Ok(Grid::from_vec(size, cells).expect("each row is full"))
    }

    /// Takes a grid that has no size above it, and ends at a blank line or with the text.
    ///
    /// # Errors
    /// If there is none, or its rows differ in length.
    pub fn block<T: FromStr>(&mut self) -> Result<Grid<T>, ReadError> {
        let mut ahead = self.clone();
        let cols = ahead.words()?.len();
        let mut rows = 1;
        while ahead.next_line().is_some_and(|line| !line.is_empty()) {
            rows += 1;
        }
        self.grid(ahead.admit(rows, cols)?)
    }

    /// Whether nothing but blank lines is left.
    pub fn is_at_end(&self) -> bool {
        self.rest.chars().all(is_space)
    }

    /// Refuses whatever is left.
    ///
    /// # Errors
    /// Unless it [is at the end](Self::is_at_end).
    pub fn end(mut self) -> Result<(), ReadError> {
        if self.is_at_end() {
            return Ok(());
        }
        let first = self.words()?[0];
        Err(self.unexpected(first, "the end of the input"))
    }

    /// Takes the whole text as packed rows of `0` and `1`.
    pub(crate) fn bits(mut self) -> Result<BitGrid, ReadError> {
        let mut words = Vec::new();
        let mut size: Option<Size> = None;
        while size.is_none() || self.rest.lines().next().is_some_and(|line| !line.trim().is_empty())
        {
            self.words()?;
            let row = self.line.trim_matches(is_space);
            let cols = size.map_or(row.len(), Size::cols);
            if row.len() != cols || !row.bytes().all(|cell| matches!(cell, b'0' | b'1')) {
                return Err(
                    self.unexpected(row, format_args!("a row of {cols} cells, each 0 or 1"))
                );
            }
            size = Some(self.admit(size.map_or(1, |size| size.rows() + 1), cols)?);
            let word =
                |cells: &[u8]| cells.iter().rfold(0, |word, cell| word << 1 | u64::from(cell & 1));
            words.extend(row.as_bytes().chunks(64).map(word));
        }
        self.end()?;
        Ok(BitGrid::from_words(size.expect("there is a row"), words))
    }

    /// Without the spaces around it.
    fn next_line(&mut self) -> Option<&'a str> {
        let text = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.line = line;
        self.number += 1;
        Some(line.trim_matches(is_space))
    }

    /// Those of the next line that has any.
    fn words(&mut self) -> Result<Vec<&'a str>, ReadError> {
        let Some(line) = std::iter::from_fn(|| self.next_line()).find(|line| !line.is_empty())
        else {
            let message = "found the end of the input, expected more";
            return Err(ReadError::new(ReadErrorKind::Malformed, self.number + 1, 1, "", message));
        };
        Ok(match line.contains(',') {
            true => line.split(',').map(|word| word.trim_matches(is_space)).collect(),
            false => line.split(is_space).filter(|word| !word.is_empty()).collect(),
        })
    }

    fn parsed<T: FromStr>(&self, words: &[&str], count: usize) -> Result<Vec<T>, ReadError> {
        if words.len() != count {
            let message = format!("found {} values, expected {count}", words.len());
            return Err(self.error(words.get(count).unwrap_or(&words[0]), message));
        }
        let expected = || format!("a value of the type {}", type_name::<T>());
        words
            .iter()
            .map(|word| word.parse().map_err(|_| self.unexpected(word, expected())))
            .collect()
    }

    fn admit(&self, rows: usize, cols: usize) -> Result<Size, ReadError> {
        let past = |error| ReadError::new(ReadErrorKind::Limit, self.number, 1, self.line, error);
        Size::new(rows, cols).map_err(past)
    }

    fn unexpected(&self, word: &str, expected: impl Display) -> ReadError {
        self.error(word, format_args!("found {}, expected {expected}", quoted(word)))
    }

    /// `word` is a part of the last line.
    fn error(&self, word: &str, message: impl Display) -> ReadError {
        let before = &self.line[..word.as_ptr().addr() - self.line.as_ptr().addr()];
        ReadError::new(
            ReadErrorKind::Malformed,
            self.number,
            before.chars().count() + 1,
            self.line,
            message,
        )
    }
}

fn characters(word: &str) -> Vec<&str> {
    word.split_inclusive(|_| true).collect()
}
