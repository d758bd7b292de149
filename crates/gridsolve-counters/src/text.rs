//! A machine on one line: `[.##.] (3) (1,3) {3,5,4,7}`. The diagram is for another problem.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Line, Lines, is_space};
use grid_core::{Parsed, ReadError, ReadErrorKind};

use crate::{Machine, MachineError};

impl Machine {
    /// Reads one machine, which titles may stand above.
    ///
    /// # Errors
    /// Malformed text, text past a limit, or a failing reader; each with its line and column.
    pub fn read(reader: impl Read) -> Result<Parsed<Self>, ReadError> {
        Lines::new(reader)?.parse(Self::read_next)
    }

    /// Like [`Machine::read`], for the next machine of `lines`.
    ///
    /// # Errors
    /// As for [`Machine::read`].
    pub fn read_next(lines: &mut Lines) -> Result<Self, ReadError> {
        let has_targets = |line: &Line| line.bytes().iter().any(|byte| b"{}".contains(byte));
        let opens_button = |line: &Line| {
            line.bytes().windows(2).any(|pair| pair[0] == b'(' && pair[1].is_ascii_digit())
        };
        lines.set_options(|word| matches!(word, "start" | "target"));
        // A line that has lost its braces is a fault, and no title.
        lines.leads_to(|line| {
            has_targets(line)
                || line.text().trim_start().starts_with(['[', '(']) && opens_button(line)
        })?;
        let machine = Self::read_line(lines)?;
        lines.expect_end("the machine").map(|()| machine)
    }

    /// Takes the very next line as a machine, whatever follows it.
    ///
    /// # Errors
    /// As for [`Machine::read`].
    pub fn read_line(lines: &mut Lines) -> Result<Self, ReadError> {
        let line = lines.expect_line("a machine")?;
        Cursor { line: &line, rest: line.bytes() }.machine()
    }
}

struct Cursor<'a> {
    line: &'a Line<'a>,
    rest: &'a [u8],
}

impl Cursor<'_> {
    /// Where the rest of this length begins.
    fn column(&self, left: usize) -> usize {
        let bytes = self.line.bytes();
        String::from_utf8_lossy(&bytes[..bytes.len() - left]).chars().count() + 1
    }

    fn first(&self) -> Option<char> {
        String::from_utf8_lossy(&self.rest[..self.rest.len().min(4)]).chars().next()
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> ReadError {
        let column = self.column(self.rest.len());
        match self.first() {
            Some(found) => self.line.unexpected(column, &found.to_string(), expected),
            None => self
                .line
                .error(column, format_args!("found the end of the line, expected {expected}")),
        }
    }

    /// Passes any spaces, and looks at the byte after them.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = match *self.rest {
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

    /// Numbers with commas between them, up to `close`. Huge ones saturate.
    #[inline]
    fn list(
        &mut self,
        close: u8,
        expected: &str,
        mut take: impl FnMut(u64),
    ) -> Result<(), ReadError> {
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
            take(number);
            if !self.take(b',') {
                return if self.take(close) { Ok(()) } else { Err(self.unexpected(expected)) };
            }
        }
    }

    fn past_limit(&self, left: usize, error: &MachineError) -> ReadError {
        self.line.fault(ReadErrorKind::Limit, self.column(left), &error.cause)
    }

    fn machine(&mut self) -> Result<Machine, ReadError> {
        const TARGETS: &str = "targets such as {3,5}";
        if self.take(b'[') {
            while self.take(b'.') || self.take(b'#') {}
            if !self.take(b']') {
                return Err(self.unexpected("a diagram such as [.##.]"));
            }
        }
        // The targets say how many counters there are, so they are read first.
        let buttons = self.rest;
        let Some(brace) = buttons.iter().rposition(|&byte| byte == b'{') else {
            self.buttons(Machine::MAX_COUNTERS)?;
            return Err(self.unexpected(&format!("a button such as (1,3), or {TARGETS}")));
        };
        self.rest = &buttons[brace + 1..];
        let mut target = Vec::with_capacity(16);
        self.list(b'}', TARGETS, |number| target.push(number))?;
        if self.peek().is_some() {
            return Err(self.unexpected("the end of the line"));
        }
        let at_targets = buttons.len() - brace;
        Machine::admit(&target, 0, "").map_err(|error| self.past_limit(at_targets, &error))?;

        self.rest = buttons;
        let steps = self.buttons(target.len())?;
        if self.rest.len() != at_targets {
            return Err(self.unexpected("a button such as (1,3)"));
        }
        Machine::of_steps(target, steps, "").map_err(|error| self.past_limit(buttons.len(), &error))
    }

    fn buttons(&mut self, counters: usize) -> Result<Vec<u32>, ReadError> {
        let mut steps = Vec::with_capacity(counters * (counters + 3));
        let mut count = 0;
        while self.take(b'(') {
            let left = self.rest.len() + 1;
            count += 1;
            if count > Machine::MAX_BUTTONS {
                return Err(self.line.fault(
                    ReadErrorKind::Limit,
                    self.column(left),
                    "there are more buttons than the limit of 128",
                ));
            }
            steps.resize(count * counters, 0);
            let row = &mut steps[(count - 1) * counters..];
            let mut stray = None;
            self.list(b')', "a button such as (1,3)", |counter| {
                match usize::try_from(counter).ok().and_then(|at| row.get_mut(at)) {
                    Some(steps) => *steps += 1,
                    None => stray = stray.or(Some(counter)),
                }
            })?;
            if let Some(counter) = stray {
                let message = format!(
                    "this button names counter {counter}, but the last is {}",
                    counters - 1
                );
                return Err(self.line.error(self.column(left), message));
            }
        }
        Ok(steps)
    }
}

impl FromStr for Machine {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes()).map(Parsed::into_value)
    }
}

/// A counter that begins too high shows a negative target, which does not read back.
impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(numbers: impl IntoIterator<Item: ToString>) -> String {
            numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
        }
        self.listed().try_for_each(|counters| write!(f, "({}) ", list(counters)))?;
        writeln!(f, "{{{}}}", list(self.rises()))
    }
}
