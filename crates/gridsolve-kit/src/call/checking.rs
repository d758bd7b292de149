//! Replays a result, for its score or its picture.

use grid_core::Options;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::input::Input;
use super::reply::Reply;
use super::request::{Call, Read};
use crate::input::Claim;
use crate::judge::{Case, Output, Solved};
use crate::{Error, Job, Puzzle, Report, Task};

pub(super) struct Check<'a> {
    pub(super) call: &'a Call,
    pub(super) input: Input<'a>,
    pub(super) result: &'a str,
    pub(super) adjust: &'a dyn Fn(Options) -> Options,
}

/// The fields of a judge's result that are about all of its cases.
#[derive(Default, Deserialize)]
struct Whole<'a> {
    answer: Option<i128>,
    output: Option<String>,
    #[serde(borrow)]
    cases: Option<&'a RawValue>,
}

impl Task for Check<'_> {
    type Output = Result<Reply, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let Read { test, judge, settings, notes } = self.call.read::<P>(Job::Check, self.input)?;
        let options = (self.adjust)(settings.options());
        let is_single = test.cases.len() == 1 && !self.call.each;
        let has_whole = judge.is_some() && self.result.trim_start().starts_with('{');
        let whole: Whole =
            if has_whole { serde_json::from_str(self.result)? } else { Whole::default() };
        let results = match is_single {
            true => vec![self.result],
            false => listed(whole.cases.map_or(self.result, RawValue::get), test.cases.len())?,
        };
        let mut replayed = Vec::new();
        for (number, (case, result)) in (1..).zip(test.cases.iter().zip(results)) {
            let placed = |error: Error| {
                if is_single { error } else { error.after(format_args!("result {number}: ")) }
            };
            let mut report = replay(&case.puzzle, result.as_bytes(), &options)
                .map_err(|error| placed(unplaced(error)))?;
            if whole.output.is_some() {
                // Some judges ask for the number of solutions.
                report.nullity = case.puzzle.nullity(&options)?;
            }
            replayed.push(Solved::new(number, case, report));
        }

        if judge.zip(whole.output).is_some_and(|(judge, output)| judge.answer(&replayed) != output)
        {
            return Err(Error::new("wrong claim: the output is not that of the plans"));
        }
        let scores: Vec<i64> = replayed.iter().map(|case| case.report.answer).collect();
        let is_sum =
            !self.call.each && judge.is_some_and(|judge| matches!(judge.output, Output::Sum));
        if !(is_single || is_sum) {
            return Ok(Reply { json: serde_json::to_string(&scores)?, notes });
        }
        let sum: i128 = scores.into_iter().map(i128::from).sum();
        if let Some(claimed) = whole.answer.filter(|&claimed| claimed != sum) {
            return Err(Error::new(format_args!(
                "wrong claim: the plans score {sum}, but their answer says {claimed}"
            )));
        }
        Ok(Reply { json: sum.to_string(), notes })
    }
}

fn listed(results: &str, count: usize) -> Result<Vec<&str>, Error> {
    let results: Vec<&RawValue> = serde_json::from_str(results).unwrap_or_default();
    if results.len() != count {
        return Err(Error::new(format_args!(
            "expected a list with a result for each puzzle, {count} in all"
        )));
    }
    Ok(results.into_iter().map(RawValue::get).collect())
}

/// Reads a saved result and checks it. The report has its plan and its score, and proves nothing: its
/// bound is the score too.
///
/// # Errors
/// If it cannot be read, is illegal, or claims too much.
pub fn replay<P: Puzzle>(
    puzzle: &P,
    result: &[u8],
    options: &Options,
) -> Result<Report<P::Plan>, Error> {
    let claim = Claim::read(result, puzzle)?.into_value();
    let score = claim.check(puzzle, options)?.try_into().ok();
    Ok(Report::new(score, score, claim.plan))
}

/// A caller's result was a value, so a place in its text would mean nothing.
fn unplaced(error: Error) -> Error {
    if error.place().is_some() { error.unplaced().after("the result: ") } else { error }
}

pub(super) struct Draw<'a> {
    pub(super) call: &'a Call,
    pub(super) input: Input<'a>,
    pub(super) result: &'a str,
    pub(super) most: usize,
}

impl Task for Draw<'_> {
    type Output = Result<String, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let read = self.call.read::<P>(Job::Solve, self.input)?;
        let [Case { puzzle, .. }] = &read.test.cases[..] else {
            return Err(Error::new("a picture is of one puzzle"));
        };
        let report =
            replay(puzzle, self.result.as_bytes(), &read.settings.options()).map_err(unplaced)?;
        Ok(puzzle.picture(&report.plan, self.most).to_svg())
    }
}
