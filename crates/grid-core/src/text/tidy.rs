//! A small board of digits, as programs print it, straight from the buffer.
//!
//! ```text
//! 2 x 3      or      101       with an empty line below
//! 1 0 1              011
//! 0 1 1
//! ```
//!
//! It decides nothing. Whatever the full reader might read in another way, or remark on, is left to it.

use super::rows::Rows;
use super::symbols::State;
use super::{Lines, Symbols};
use crate::Size;

const MOST_SIDE: usize = 32;
const MOST_CELLS: usize = 256;

struct Tidy {
    cells: [State; MOST_CELLS],
    /// Where each row's cells end.
    ends: [u16; MOST_SIDE],
    rows: usize,
}

/// The first line without its ending, and the lines after it.
#[inline]
fn split_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = text.iter().take(3 * MOST_SIDE).position(|&byte| byte == b'\n')?;
    Some((text[..end].strip_suffix(b"\r").unwrap_or(&text[..end]), &text[end + 1..]))
}

/// A number of one or two digits.
fn side(digits: &[u8]) -> Option<usize> {
    match *digits {
        [ones @ b'1'..=b'9'] => Some(usize::from(ones - b'0')),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
            Some(usize::from(10 * (tens - b'0') + (ones - b'0')))
        }
        _ => None,
    }
}

impl Symbols<'_> {
    /// Takes the next of several boards, if it is tidy.
    #[inline]
    pub(super) fn take_tidy(
        &self,
        lines: &mut Lines,
        ragged: bool,
        rows: &mut impl Rows,
    ) -> Option<Size> {
        if !(lines.several && lines.blanks.is_empty() && self.takes_digits()) {
            return None;
        }
        let text = lines.arrived();
        let mut tidy = Tidy { cells: [None; _], ends: [0; _], rows: 0 };
        let (first, below) = split_line(text)?;
        let stated = if ragged { None } else { self.plain_size(first) };
        let mut rest = if stated.is_some() { below } else { text };
        let mut cols = stated.map(Size::cols);
        while stated.is_none_or(|size| tidy.rows < size.rows()) {
            let (line, below) = split_line(rest)?;
            rest = below;
            if line.is_empty() && stated.is_none() {
                break;
            }
            let width =
                tidy.push(if ragged { line.trim_ascii_start() } else { line }, self.count)?;
            if cols.replace(width).is_some_and(|above| above.abs_diff(width) != usize::from(ragged))
            {
                return None;
            }
        }
        let size = Size::new(tidy.rows, cols?).ok()?;
        // A first row of one or two cells, or one such as `0004`, may be a size.
        let significant = &first[first.iter().take_while(|&&byte| byte == b'0').count()..];
        let may_be_size = size.cols() <= 2 || side(significant) == Some(size.cols());
        if stated.is_none() && (size.rows() == 1 || !ragged && may_be_size) {
            return None;
        }
        let bytes = text.len() - rest.len();
        // One line more is the size above, or the empty one below.
        lines.source.pass(bytes, tidy.rows + 1);
        lines.is_between = true;
        let mut start = 0;
        for &end in &tidy.ends[..tidy.rows] {
            rows.push(&tidy.cells[start..end.into()]);
            start = end.into();
        }
        Some(size)
    }

    fn takes_digits(&self) -> bool {
        let are_states = match self.count {
            2 => {
                self.states[0].1.starts_with('0')
                    && self.states[1].1.starts_with('1')
                    && !self.states[1].1.contains('0')
            }
            count => count <= 10,
        };
        are_states
            && self.only_on.is_none()
            && self.hole.is_none_or(|hole| !hole.is_ascii_digit() && hole != 'x')
            && self.limit.is_none_or(|limit| limit.cells >= MOST_CELLS)
    }

    /// The size on a line that cannot be a row.
    fn plain_size(&self, line: &[u8]) -> Option<Size> {
        let is_no_state = |byte: &u8| {
            let digit = byte.wrapping_sub(b'0');
            (self.count..10).contains(&digit)
                && (self.count > 2
                    || !self.states.iter().any(|state| state.1.as_bytes().contains(byte)))
        };
        let mut words = line.split(|&byte| byte == b' ');
        let rows = side(words.next()?)?;
        let (cols, is_marked) = match [words.next(), words.next(), words.next()] {
            [None, ..] => (rows, false),
            [Some(cols), None, _] => (side(cols)?, false),
            [Some(b"x"), Some(cols), None] => (side(cols)?, self.count > 2),
            _ => return None,
        };
        (is_marked || line.iter().any(is_no_state)).then(|| Size::new(rows, cols).ok()).flatten()
    }
}

impl Tidy {
    /// Adds a row of digits below `count`, packed or with one space between them. Returns its width.
    #[inline]
    fn push(&mut self, line: &[u8], count: u8) -> Option<usize> {
        let step = if line.get(1) == Some(&b' ') { 2 } else { 1 };
        let width = line.len().div_ceil(step);
        let start = self.rows.checked_sub(1).map_or(0, |above| usize::from(self.ends[above]));
        let mut is_tidy = width > 0;
        for (cell, bytes) in
            self.cells.get_mut(start..start + width)?.iter_mut().zip(line.chunks(step))
        {
            let digit = bytes[0].wrapping_sub(b'0');
            is_tidy &= digit < count && bytes.get(1).is_none_or(|&byte| byte == b' ');
            *cell = Some(digit);
        }
        *self.ends.get_mut(self.rows)? = (start + width) as u16;
        self.rows += 1;

        (is_tidy && line.last() != Some(&b' ')).then_some(width)
    }
}
