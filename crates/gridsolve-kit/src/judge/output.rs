//! The right output, and what a form needs to look into another.

use std::ops::RangeInclusive;

use grid_core::text::quoted;

use super::{Judge, Output, Solved};
use crate::{IMPOSSIBLE, Puzzle};

/// The words of a program's output that have yet to be checked.
#[derive(Debug)]
pub struct Words<'a>(std::str::SplitWhitespace<'a>);

impl<'a> Words<'a> {
    /// All those of an `output`.
    pub fn new(output: &'a str) -> Self {
        Self(output.split_whitespace())
    }

    /// The first that is left.
    pub fn left(mut self) -> Option<&'a str> {
        self.0.next()
    }

    /// Takes a number, which is `what` in a message.
    ///
    /// # Errors
    /// If the next word is no number within `limits`.
    pub fn number(&mut self, what: &str, limits: RangeInclusive<usize>) -> Result<usize, String> {
        let word = self.0.next();
        word.and_then(|word| word.parse().ok()).filter(|number| limits.contains(number)).ok_or_else(
            || {
                let found = word.map_or("the end of the output".into(), quoted);
                match limits.into_inner() {
                    (least, most) if least == most => {
                        format!("found {found}, expected {what}, {most}")
                    }
                    (least, most) => {
                        format!("found {found}, expected {what} from {least} to {most}")
                    }
                }
            },
        )
    }
}

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The same words for all faults of its kind. Shrinking keeps to it.
    pub kind: &'static str,
    /// The particulars.
    pub detail: String,
}

impl Fault {
    /// A fault of this kind.
    pub fn new(kind: &'static str, detail: impl ToString) -> Self {
        Self { kind, detail: detail.to_string() }
    }
}

/// The exact output for an input, put together one case at a time.
#[derive(Debug)]
pub struct Answer<'a, P: Puzzle> {
    output: &'a Output<P>,
    text: String,
    sum: i128,
}

impl<'a, P: Puzzle> Answer<'a, P> {
    /// The output for no cases yet.
    pub fn new(output: &'a Output<P>) -> Self {
        Self { output, text: String::new(), sum: 0 }
    }

    /// Adds the next case.
    #[inline]
    pub fn add(&mut self, solved: &Solved<P>) {
        match (self.output, solved.report.answer) {
            (Output::Answer(impossible), IMPOSSIBLE) => self.text += &format!("{impossible}\n"),
            (Output::Answer(_), answer) => self.text += &format!("{answer}\n"),
            (Output::Sum, answer) => self.sum += i128::from(answer),
            (Output::Exactly(write) | Output::Replayed(write, _), _) => self.text += &write(solved),
        }
    }

    /// The whole output.
    pub fn finish(self) -> String {
        if let Output::Sum = self.output { format!("{}\n", self.sum) } else { self.text }
    }
}

impl<P: Puzzle> Judge<P> {
    /// The exact output for a test's solved cases.
    pub fn answer(&self, solved: &[Solved<P>]) -> String {
        let mut answer = Answer::new(&self.output);
        solved.iter().for_each(|case| answer.add(case));
        answer.finish()
    }
}
