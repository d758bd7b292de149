//! Solves an input's cases, and writes their result.

use std::io;

use grid_core::Options;

use super::input::Input;
use super::reply::Reply;
use super::request::{Call, Read};
use crate::judge::{Framing, Judge, Output, Solved};
use crate::output::{Fields, add_report, write_report};
use crate::{Ask, Error, Job, Puzzle, Task};

pub(super) struct Solve<'a> {
    pub(super) call: &'a Call,
    pub(super) input: Input<'a>,
    pub(super) adjust: &'a dyn Fn(Options) -> Options,
}

pub(super) struct Found {
    pub(super) reply: Reply,
    /// Whether a longer search would give the same.
    pub(super) is_settled: bool,
}

impl Task for Solve<'_> {
    type Output = Result<Found, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let Read { test, judge, settings, mut notes } =
            self.call.read::<P>(Job::Solve, self.input)?;
        let options = (self.adjust)(settings.options());
        let solved = test.solve(&options, settings.ask())?;
        notes.extend(solved.iter().find_map(|solved| solved.report.note).map(String::from));
        notes.extend(doubt(&solved).filter(|_| settings.ask() != Ask::Any));

        let mut json = Vec::with_capacity(256);
        match judge {
            _ if self.call.each => write_list(&mut json, &solved)?,
            Some(judge) => Fields::write(&mut json, |fields| add_judged(fields, judge, &solved))?,
            None => write_report(&mut json, &solved[0].case.puzzle, &solved[0].report)?,
        }
        Ok(Found {
            reply: Reply { json: String::from_utf8(json)?, notes },
            is_settled: solved.iter().all(|solved| solved.report.is_settled()),
        })
    }
}

/// One note for all the answers that are not proven.
fn doubt<P: Puzzle>(all: &[Solved<P>]) -> Option<String> {
    let mut doubts =
        all.iter().filter_map(|solved| Some((solved.number, solved.report.doubt(P::AIM)?)));
    let (number, first) = doubts.next()?;
    Some(match all.len() {
        1 => first,
        count => format!(
            "{} of {count} answers are unproven; for input {number}, {first}",
            1 + doubts.count()
        ),
    })
}

fn write_list<P: Puzzle>(out: &mut dyn io::Write, all: &[Solved<P>]) -> io::Result<()> {
    out.write_all(b"[")?;
    for solved in all {
        out.write_all(if solved.number == 1 { b"" } else { b"," })?;
        write_report(out, &solved.case.puzzle, &solved.report)?;
    }
    out.write_all(b"]")
}

fn add_judged<P: Puzzle>(
    fields: &mut Fields,
    judge: &Judge<P>,
    all: &[Solved<P>],
) -> io::Result<()> {
    if let [only] = all {
        add_report(fields, &only.case.puzzle, &only.report)?;
    } else {
        let sum = all.iter().map(|solved| i128::from(solved.report.answer)).sum::<i128>();
        fields.add("puzzle", P::NAME)?;
        fields.add_some("answer", matches!(judge.output, Output::Sum).then_some(sum))?;
        fields.add("optimal", &all.iter().all(|solved| solved.report.is_optimal()))?;
    }
    let is_proven = all.iter().all(|solved| solved.report.is_optimal());
    fields.add_some("output", is_proven.then(|| judge.answer(all)))?;
    if !matches!(judge.framing, Framing::One) {
        write_list(fields.begin("cases")?, all)?;
    }
    Ok(())
}
