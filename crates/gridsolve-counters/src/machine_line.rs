//! Advent of Code's machine, on one line: `[.##.] (3) (1,3) {3,5,4,7}`.
//!
//! That is a diagram, buttons and targets. Lights use the first two, and counters the last two.

use grid_core::text::{Line, is_space};
use grid_core::{ReadError, ReadErrorKind};

const DIAGRAM: &str = "a diagram such as [.##.]";
const BUTTON: &str = "a button such as (1,3)";
const TARGETS: &str = "targets such as {3,5}";

/// A line of Advent of Code, cut into its diagram, buttons and targets. Part 1 is Lights Out and uses the
/// first two; a [`Machine`](crate::Machine) uses the last two. Each is read on demand.
#[derive(Debug)]
pub struct MachineLine<'a> {
    line: &'a Line<'a>,
    /// What stands between the square brackets.
    diagram: Option<&'a [u8]>,
    /// From the first button to the end of the line.
    buttons: &'a [u8],
    /// From the opening brace to the end of the line, or empty.
    targets: &'a [u8],
}

/// Why a section that is well formed cannot be taken.
pub type Refusal = (ReadErrorKind, String);

impl<'a> MachineLine<'a> {
    /// Reads the diagram, if there is one, and finds the other sections.
    #[inline]
    pub fn new(line: &'a Line<'a>) -> Result<Self, ReadError> {
        let mut cursor = Cursor { line, rest: line.bytes() };
        let diagram = cursor.take(b'[').then(|| cursor.diagram()).transpose()?;
        let buttons = cursor.rest;
        let targets =
            &buttons[buttons.iter().rposition(|&byte| byte == b'{').unwrap_or(buttons.len())..];
        Ok(Self { line, diagram, buttons, targets })
    }

    /// Whether each light is to be lit.
    #[inline]
    pub fn diagram(&self) -> Result<impl Iterator<Item = bool> + 'a, ReadError> {
        let missing = || self.at(self.buttons).unexpected(DIAGRAM);
        let marks = self.diagram.ok_or_else(missing)?;
        Ok(marks.iter().filter(|&&mark| (mark == b'.') | (mark == b'#')).map(|&mark| mark == b'#'))
    }

    /// The targets, if `admit` has nothing against them. Huge ones saturate.
    #[inline]
    pub fn targets(
        &self,
        admit: impl Fn(&[u64]) -> Result<(), Refusal>,
    ) -> Result<Vec<u64>, ReadError> {
        let mut cursor = self.at(self.targets);
        if !cursor.take(b'{') {
            self.buttons(|_| Ok(()))?;
            return Err(cursor.unexpected(&format!("{BUTTON}, or {TARGETS}")));
        }
        let mut targets = Vec::with_capacity(16);
        cursor.list(b'}', TARGETS, &mut targets)?;
        if cursor.peek().is_some() {
            return Err(cursor.unexpected("the end of the line"));
        }
        admit(&targets).map_err(|refusal| self.at(self.targets).refused(refusal))?;
        Ok(targets)
    }

    /// Checks that the targets are well formed, if there are any.
    #[inline]
    pub fn skip_targets(&self) -> Result<(), ReadError> {
        let is_tidy =
            |pair: &[u8]| pair[1].is_ascii_digit() | (pair[0].is_ascii_digit() & (pair[1] == b','));
        let is_list = |text: &[u8]| text.windows(2).fold(true, |all, pair| all & is_tidy(pair));
        match self.targets {
            [] => Ok(()),
            [opening @ .., b'}']
                if is_list(opening) && opening.last().is_some_and(u8::is_ascii_digit) =>
            {
                Ok(())
            }
            _ => self.targets(|_| Ok(())).map(drop),
        }
    }

    /// Hands each button's numbers to `take`.
    #[inline]
    pub fn buttons(
        &self,
        mut take: impl FnMut(&[u64]) -> Result<(), Refusal>,
    ) -> Result<(), ReadError> {
        let mut cursor = self.at(self.buttons);
        let mut numbers = Vec::with_capacity(16);
        while cursor.peek() == Some(b'(') {
            let opening = cursor;
            cursor.take(b'(');
            numbers.clear();
            cursor.list(b')', BUTTON, &mut numbers)?;
            take(&numbers).map_err(|refusal| opening.refused(refusal))?;
        }
        if cursor.rest.len() == self.targets.len() {
            Ok(())
        } else {
            Err(cursor.unexpected(BUTTON))
        }
    }

    /// The fast path of [`Self::buttons`]: a mask for each, if single spaces part them and each one's
    /// numbers rise from 0 to 9.
    ///
    /// ` (1,3) (2)` is the pairs ` (`, `1,`, `3)`, ` (` and `2)`. No branch depends on them, since the
    /// buttons' lengths cannot be foreseen.
    #[inline]
    pub fn button_masks(&self) -> Option<Vec<u64>> {
        const ROOM: usize = 32;
        let text = &self.buttons[..self.buttons.len() - self.targets.len()];
        let (pairs, [] | [b' ']) = text.as_chunks::<2>() else { return None };
        let mut masks = [0; ROOM];
        let mut count = 0;
        let mut mask = 0u32;
        let mut is_outside = true;
        let mut is_tidy = true;
        for &[first, second] in pairs {
            let digit = first.wrapping_sub(b'0');
            let bit = u32::from(digit < 10) << (digit % 32);
            let opens = (first == b' ') & (second == b'(');
            let closes = second == b')';
            let lists = (bit > mask) & (closes | (second == b','));
            is_tidy &= (is_outside & opens) | (!is_outside & lists);
            mask |= bit;
            masks[count % ROOM] = mask.into();
            count += usize::from(closes);
            mask &= u32::from(closes).wrapping_sub(1);
            is_outside = closes;
        }
        Some(masks.get(..count).filter(|_| is_tidy && is_outside)?.to_vec())
    }

    #[inline]
    fn at(&self, rest: &'a [u8]) -> Cursor<'a> {
        Cursor { line: self.line, rest }
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    line: &'a Line<'a>,
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    fn column(&self) -> usize {
        let bytes = self.line.bytes();
        String::from_utf8_lossy(&bytes[..bytes.len() - self.rest.len()]).chars().count() + 1
    }

    fn first(&self) -> Option<char> {
        String::from_utf8_lossy(&self.rest[..self.rest.len().min(4)]).chars().next()
    }

    #[cold]
    fn refused(&self, (kind, cause): Refusal) -> ReadError {
        self.line.fault(kind, self.column(), cause)
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> ReadError {
        match self.first() {
            Some(found) => self.line.unexpected(self.column(), &found.to_string(), expected),
            None => self.line.error(
                self.column(),
                format_args!("found the end of the line, expected {expected}"),
            ),
        }
    }

    /// Passes any spaces, and looks at the byte after them.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = match *self.rest {
                [] => return None,
                [b' ', ref rest @ ..] => rest,
                [byte @ b'!'..=b'~', ..] => return Some(byte),
                _ => match self.first().filter(|&c| is_space(c)) {
                    Some(space) => &self.rest[space.len_utf8()..],
                    None => return self.rest.first().copied(),
                },
            };
        }
    }

    #[inline]
    fn take(&mut self, mark: u8) -> bool {
        let is_there = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    /// What stands before the closing bracket.
    #[inline]
    fn diagram(&mut self) -> Result<&'a [u8], ReadError> {
        let start = self.rest;
        let is_mark = |byte: u8| (byte == b'.') | (byte == b'#');
        while self.peek().is_some_and(is_mark) {
            self.rest = &self.rest[self.rest.iter().take_while(|&&byte| is_mark(byte)).count()..];
        }
        let marks = &start[..start.len() - self.rest.len()];
        if self.take(b']') { Ok(marks) } else { Err(self.unexpected(DIAGRAM)) }
    }

    /// Numbers with commas between them, up to `close`.
    #[inline]
    fn list(&mut self, close: u8, expected: &str, numbers: &mut Vec<u64>) -> Result<(), ReadError> {
        if self.take(close) {
            return Ok(());
        }
        loop {
            if !self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
                return Err(self.unexpected(expected));
            }
            let mut number = 0u64;
            while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
                number = number.saturating_mul(10).saturating_add((digit - b'0').into());
                self.rest = rest;
            }
            numbers.push(number);
            if !self.take(b',') {
                return if self.take(close) { Ok(()) } else { Err(self.unexpected(expected)) };
            }
        }
    }
}
