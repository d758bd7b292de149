//! Replays a result, for its score or its picture.

use serde_json::Value;

use super::input::Input;
use super::reply::Reply;
use super::request::{Call, Read};
use crate::json::Claim;
use crate::judge::{Case, Output};
use crate::{Error, Job, Puzzle, Task};

pub(super) struct Check<'a> {
    pub(super) call: &'a Call,
    pub(super) input: Input<'a>,
    pub(super) result: &'a str,
}

impl Task for Check<'_> {
    type Output = Result<Reply, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let Read { test, judge, notes, .. } = self.call.read::<P>(Job::Check, self.input)?;
        if let ([only], false) = (&test.cases[..], self.call.each) {
            let (_, score) = replay(&only.puzzle, self.result)?;
            return Ok(Reply { json: score.to_string(), notes });
        }

        let result: Value = serde_json::from_str(self.result)?;
        let scores = scores(&test.cases, result.get("cases").unwrap_or(&result))?;
        if self.call.each || !judge.is_some_and(|judge| matches!(judge.output, Output::Sum)) {
            return Ok(Reply { json: serde_json::to_string(&scores)?, notes });
        }
        let sum = scores.into_iter().map(i128::from).sum::<i128>().to_string();
        if let Some(claimed) = result.get("answer").map(Value::to_string)
            && claimed != sum
        {
            return Err(Error::new(format_args!(
                "wrong claim: the plans score {sum}, but their answer says {claimed:.40}"
            )));
        }
        Ok(Reply { json: sum, notes })
    }
}

fn scores<P: Puzzle>(cases: &[Case<P>], results: &Value) -> Result<Vec<i64>, Error> {
    let count = cases.len();
    let results = results.as_array().filter(|results| results.len() == count).ok_or_else(|| {
        Error::new(format_args!("expected a list with a result for each puzzle, {count} in all"))
    })?;
    let score = |(number, (case, result)): (usize, (&Case<P>, &Value))| {
        let replayed = replay(&case.puzzle, &result.to_string());
        Ok(replayed.map_err(|error| error.after(format_args!("result {number}: ")))?.1)
    };
    (1..).zip(cases.iter().zip(results)).map(score).collect()
}

/// The plan, and its score.
fn replay<P: Puzzle>(puzzle: &P, result: &str) -> Result<(P::Plan, i64), Error> {
    let unreadable = |error| Error::from(error).unplaced().after("the result: ");
    let claim = Claim::read(result.as_bytes(), puzzle).map_err(unreadable)?.into_value();
    let score = claim.check(puzzle).map_err(Error::new)?;
    Ok((claim.plan, score))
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
        let (plan, _) = replay(puzzle, self.result)?;
        Ok(puzzle.picture(&plan, self.most).to_svg())
    }
}
