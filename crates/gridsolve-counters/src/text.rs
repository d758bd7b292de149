//! A machine on one line: `[.##.] (3) (1,3) {3,5,4,7}`. The diagram is for another problem.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Line, Lines};
use grid_core::{Parsed, ReadError, ReadErrorKind};

use crate::{Machine, MachineError, MachineLine, Refusal};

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
        let sections = MachineLine::new(&line)?;
        // The targets say how many counters there are, so they are read first.
        let past_limit = |error: MachineError| (ReadErrorKind::Limit, error.cause);
        let target = sections.targets(|target| Self::admit(target, 0, "").map_err(past_limit))?;
        let counters = target.len();
        let mut steps = Vec::with_capacity(counters * (counters + 3));
        sections.buttons(|named| add_button(&mut steps, counters, named))?;
        Self::of_steps(target, steps, "")
            .map_err(|error| line.fault(ReadErrorKind::Limit, 1, error.cause))
    }
}

/// Adds a row to `steps`, which says how often the button names each counter.
#[inline]
fn add_button(steps: &mut Vec<u32>, counters: usize, named: &[u64]) -> Result<(), Refusal> {
    let start = steps.len();
    if start == Machine::MAX_BUTTONS * counters {
        return Err((ReadErrorKind::Limit, "there are more buttons than the limit of 128".into()));
    }
    steps.resize(start + counters, 0);
    for &counter in named {
        if counter >= counters as u64 {
            let last = counters - 1;
            return Err((
                ReadErrorKind::Malformed,
                format!("this button names counter {counter}, but the last is {last}"),
            ));
        }
        steps[start + counter as usize] += 1;
    }
    Ok(())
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
