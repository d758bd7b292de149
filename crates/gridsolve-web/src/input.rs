//! One text's puzzles, of whichever kind, and what the page asks of them.

use std::fmt::Debug;

use gridsolve_kit::json::{Claim, Fields, write_report};
use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::picture::{Panel, Picture, SVG_SIDE, Section};
use gridsolve_kit::{Error, Parsed, Puzzle, Reader, Report, Settings, Task};
use serde_json::{Value, json};

use crate::form::Form;
use crate::host;

/// The page is sent the text and the plan of a puzzle with up to so many cells.
const MOST_SENT: usize = 1 << 13;
/// The most cells a side that the page draws itself, which is `MOST_SIDE` in `protocol.ts`.
const DRAWN_SIDE: usize = 50;

pub(crate) trait Cases: Debug {
    fn view(&self, case: usize) -> Result<Value, Error>;
    fn solve(&mut self, case: usize) -> Result<Value, Error>;
    fn check(&self, case: usize, plan: &[u8]) -> Result<Value, Error>;
    fn adopt(&mut self, case: usize, plan: &[u8], bound: u64) -> Result<(), Error>;
    fn save(&mut self, case: usize, what: &str) -> Result<Vec<u8>, Error>;
}

pub(crate) struct Read<'a> {
    pub(crate) form: Form,
    pub(crate) bytes: &'a [u8],
}

#[derive(Debug)]
struct Opened<P: Puzzle> {
    test: Test<P>,
    notes: Vec<String>,
    judge: Option<&'static Judge<P>>,
    /// A case's number, and the last plan.
    found: Option<(usize, Report<P::Plan>)>,
}

impl Task for Read<'_> {
    type Output = Result<Box<dyn Cases>, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        fn noted<T>(parsed: Parsed<T>, notes: &mut Vec<String>) -> T {
            notes.extend_from_slice(parsed.notes());
            parsed.into_value()
        }
        let setup = self.form.setup::<P>()?;
        let mut notes = Vec::new();
        let judge = self.form.judge.as_deref().map(|name| Judge::named(Some(name))).transpose()?;
        let test = if let Some(judge) = judge {
            noted(judge.read(self.bytes)?, &mut notes)
        } else {
            let mut reader = Reader::new(self.bytes, self.form.each.is_some())?;
            let mut puzzles = Vec::new();
            while reader.has_more()? {
                puzzles.push(noted(reader.read(&setup)?, &mut notes));
            }
            Test::of("", puzzles)
        };
        Ok(Box::new(Opened { test, notes, judge, found: None }))
    }
}

impl<P: Puzzle> Opened<P> {
    fn puzzle(&self, case: usize) -> Result<&P, Error> {
        let case =
            self.test.cases.get(case).ok_or_else(|| Error::new("this input has no cases"))?;
        Ok(&case.puzzle)
    }
}

impl<P: Puzzle> Cases for Opened<P> {
    fn view(&self, case: usize) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let text = (puzzle.cells() <= MOST_SENT).then(|| file(puzzle)).transpose()?;
        let output = match self.judge.filter(|_| case == 0) {
            Some(judge) => Some(judge.answer(&self.test.solve(&host::options(), false)?)),
            None => None,
        };
        Ok(json!({
            "cases": self.test.cases.len(),
            "name": puzzle.name(),
            "notes": self.notes,
            "text": text.map(String::from_utf8).transpose()?,
            "output": output,
        }))
    }

    fn solve(&mut self, case: usize) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let report = puzzle.solve(&host::options(), false)?;
        // Most tests run with 64-bit words and this runs with 32, so each plan is replayed.
        if puzzle.replay(&report.plan) != Ok(report.answer) {
            return Err(Error::new("the plan does not replay, which is a fault in gridsolve"));
        }
        let found = shown(puzzle, &report.plan, report.answer, Some(report.bound));
        self.found = Some((case, report));
        found
    }

    fn check(&self, case: usize, plan: &[u8]) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let claim = Claim::read(plan, puzzle)?.into_value();
        shown(puzzle, &claim.plan, claim.check(puzzle).map_err(Error::new)?, None)
    }

    fn adopt(&mut self, case: usize, plan: &[u8], bound: u64) -> Result<(), Error> {
        // A search's own report has the nullity too.
        if self.found.as_ref().is_some_and(|found| found.0 == case) {
            return Ok(());
        }
        let puzzle = self.puzzle(case)?;
        let claim = Claim::read(plan, puzzle)?.into_value();
        let answer = u64::try_from(claim.check(puzzle).map_err(Error::new)?).ok();
        self.found = Some((case, Report::new(answer, Some(bound), claim.plan)));
        Ok(())
    }

    fn save(&mut self, case: usize, what: &str) -> Result<Vec<u8>, Error> {
        if what == "puzzle" {
            return file(self.puzzle(case)?);
        }
        let Some((_, report)) = self.found.as_ref().filter(|found| found.0 == case) else {
            self.solve(case)?;
            return self.save(case, what);
        };
        let puzzle = self.puzzle(case)?;
        let mut plan = Vec::new();
        Ok(match what {
            "plan" => write_report(&mut plan, puzzle, report).map(|()| plan)?,
            "picture" => puzzle.picture(&report.plan, SVG_SIDE).to_svg().into(),
            _ => puzzle.picture(&report.plan, DRAWN_SIDE).to_svg().into(),
        })
    }
}

/// A level where the puzzle can be one, since that holds its rules; or else its text.
pub(crate) fn file<P: Puzzle>(puzzle: &P) -> Result<Vec<u8>, Error> {
    if let Ok(level) = puzzle.level() {
        return Ok((level + "\n").into());
    }
    let mut text = Vec::new();
    puzzle.write(&Settings::default(), &mut text)?;
    Ok(text)
}

/// A plan that was only replayed has no bound.
fn shown<P: Puzzle>(
    puzzle: &P,
    plan: &P::Plan,
    answer: i64,
    bound: Option<i64>,
) -> Result<Value, Error> {
    let picture = puzzle.picture(plan, DRAWN_SIDE);
    let mut found = json!({
        "answer": answer,
        "bound": bound,
        "sections": labels(&picture),
        "notes": picture.notes,
    });
    if puzzle.cells() <= MOST_SENT {
        let mut saved = Vec::new();
        Fields::write(&mut saved, |fields| puzzle.write_plan(plan, fields))?;
        found["saved"] = serde_json::from_slice(&saved)?;
    }
    Ok(found)
}

fn labels(picture: &Picture) -> Value {
    let panel = |panel: &Panel| {
        let rows = panel.rows.iter().map(|row| row.iter().map(|tile| &*tile.label).collect());
        json!({ "title": panel.title, "rows": rows.collect::<Vec<Value>>() })
    };
    let section = |section: &Section| {
        let panels: Value = section.panels.iter().map(panel).collect();
        json!({ "heading": section.heading, "panels": panels })
    };
    picture.sections.iter().map(section).collect()
}
