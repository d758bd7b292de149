//! The right output, and what is wrong with a program's.

use std::ops::RangeInclusive;

use grid_core::text::quoted;

use super::{Judge, Output, Solved};
use crate::{IMPOSSIBLE, Puzzle};

/// The words of a program's output that have yet to be checked.
#[derive(Debug)]
#[doc(hidden)]
pub struct Words<'a>(std::str::SplitWhitespace<'a>);

impl Words<'_> {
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
#[doc(hidden)]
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
#[doc(hidden)]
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
    #[doc(hidden)]
    pub fn answer(&self, solved: &[Solved<P>]) -> String {
        let mut answer = Answer::new(&self.output);
        solved.iter().for_each(|case| answer.add(case));
        answer.finish()
    }

    /// Checks a program's output. Space around its words and lines does not matter.
    ///
    /// # Errors
    /// If it is wrong, with the reason where the two outputs side by side would not show it.
    #[doc(hidden)]
    pub fn assess(&self, solved: &[Solved<P>], output: &str) -> Result<(), Option<String>> {
        let expected = self.answer(solved);
        let why = if let Output::Replayed(_, replay) = self.output {
            let mut words = Words(output.split_whitespace());
            let replayed = solved.iter().try_for_each(|case| {
                replay(case, &mut words).map_err(|why| format!("case {}: {why}", case.number))
            });
            match (replayed, words.0.next()) {
                (Ok(()), None) => return Ok(()),
                (Ok(()), Some(word)) => {
                    Some(format!("found {} after the last case, expected the end", quoted(word)))
                }
                (Err(why), _) => Some(why),
            }
        } else {
            let ours = lines(&expected);
            let theirs = lines(output);
            let differing =
                (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at));
            let Some(differing) = differing else { return Ok(()) };
            let place = (ours.len() > 1)
                .then(|| format!("the outputs first differ on line {}", differing + 1));
            self.fault(solved, output)
                .map(|fault| format!("{}: {}", fault.kind, fault.detail))
                .or(place)
        };
        let form = "the answer is there, but not in the judge's form; print only what is expected, and send anything else to standard error";
        Err(if holds_answer(&expected, output) { Some(form.into()) } else { why })
    }

    /// What is wrong with an output that is not right, where the judge can tell kinds of fault apart.
    #[doc(hidden)]
    pub fn fault(&self, solved: &[Solved<P>], output: &str) -> Option<Fault> {
        let [case] = solved else { return None };
        self.form.explain(case, output)
    }
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect()
}

/// Whether it is certain that only the form is wrong: the output has the expected words in order, and
/// beside them no other number.
fn holds_answer(expected: &str, output: &str) -> bool {
    fn words(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| !(c.is_alphanumeric() || matches!(c, '-' | '.' | '_')));
        words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect()
    }
    let is_same = |ours: &str, theirs: &str| {
        ours.eq_ignore_ascii_case(theirs)
            || ours.parse::<f64>().is_ok_and(|ours| theirs.parse() == Ok(ours))
    };
    let ours = words(expected);
    let mut theirs = words(output);
    let is_packed = ours.iter().all(|word| word.len() == 1) && ours.concat() == theirs.concat();
    let is_label =
        |word: &str| !word.contains(char::is_numeric) && !ours.iter().any(|own| is_same(own, word));
    theirs.retain(|word| !is_label(word));
    let is_labelled = ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(|(ours, theirs)| is_same(ours, theirs));
    !ours.is_empty() && (is_labelled || is_packed)
}
