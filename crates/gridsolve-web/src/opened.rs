//! One text's puzzles, of whichever kind, and what the page asks of them.

use std::fmt::Debug;

use gridsolve_kit::call::{Call, Input, Read, replay};
use gridsolve_kit::output::{Fields, Panel, Picture, SVG_SIDE, Section, write_report};
use gridsolve_kit::{Error, Job, Options, Puzzle, Report, Settings, Task};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::host;

/// The page is sent the text and the plan of a puzzle with up to so many cells.
const MOST_SENT: usize = 1 << 13;
/// The most cells a side that the page draws itself, which is `MOST_SIDE` in `protocol.ts`.
const DRAWN_SIDE: usize = 50;

/// The puzzles of one text, and the last plan for one of them.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Opened(Box<dyn Cases>);

#[wasm_bindgen]
impl Opened {
    /// Reads `bytes` as the command would under these options.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str, options: &str, bytes: &[u8]) -> Result<Opened, Fault> {
        let call = Call::new(puzzle, options)?;
        Ok(Self(call.run(Open { call: &call, bytes })?))
    }

    /// A case, with its text if that is short enough to draw or to link to.
    pub fn view(&self, case: usize) -> Result<String, Fault> {
        Ok(self.0.view(case)?.to_string())
    }

    /// Searches for a case's best plan, until `host.progress` says to stop.
    pub fn solve(&mut self, case: usize) -> Result<String, Fault> {
        Ok(self.0.solve(case)?.to_string())
    }

    /// Replays a saved plan, as `gridsolve check` does.
    pub fn check(&self, case: usize, plan: &[u8]) -> Result<String, Fault> {
        Ok(self.0.check(case, plan)?.to_string())
    }

    /// Takes a plan that the page has kept up through play, as if a search had found it.
    pub fn adopt(&mut self, case: usize, plan: &str, bound: u32) -> Result<(), Fault> {
        Ok(self.0.adopt(case, plan.as_bytes(), bound.into())?)
    }

    /// A case's `puzzle`, `plan`, `picture` or smaller `preview` as a file.
    pub fn save(&mut self, case: usize, what: &str) -> Result<Vec<u8>, Fault> {
        Ok(self.0.save(case, what)?)
    }
}

trait Cases: Debug {
    fn view(&self, case: usize) -> Result<Value, Error>;
    fn solve(&mut self, case: usize) -> Result<Value, Error>;
    fn check(&self, case: usize, plan: &[u8]) -> Result<Value, Error>;
    fn adopt(&mut self, case: usize, plan: &[u8], bound: u64) -> Result<(), Error>;
    fn save(&mut self, case: usize, what: &str) -> Result<Vec<u8>, Error>;
}

struct Open<'a> {
    call: &'a Call,
    bytes: &'a [u8],
}

#[derive(Debug)]
struct Held<P: Puzzle> {
    read: Read<P>,
    /// A case's number, and the last plan.
    found: Option<(usize, Report<P::Plan>)>,
}

impl Task for Open<'_> {
    type Output = Result<Box<dyn Cases>, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let read = self.call.read::<P>(Job::Check, Input::Text(self.bytes))?;
        Ok(Box::new(Held { read, found: None }))
    }
}

fn options() -> Options {
    host::watched(Options::new().memory(host::MEMORY))
}

impl<P: Puzzle> Held<P> {
    fn puzzle(&self, case: usize) -> Result<&P, Error> {
        let case =
            self.read.test.cases.get(case).ok_or_else(|| Error::new("this input has no cases"))?;
        Ok(&case.puzzle)
    }
}

impl<P: Puzzle> Cases for Held<P> {
    fn view(&self, case: usize) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let text = (puzzle.cells() <= MOST_SENT).then(|| file(puzzle)).transpose()?;
        let output = match self.read.judge.filter(|_| case == 0) {
            Some(judge) => judge.model_answer(&self.read.test, &options()).ok(),
            None => None,
        };
        Ok(json!({
            "cases": self.read.test.cases.len(),
            "name": puzzle.name(),
            "notes": self.read.notes,
            "text": text.map(String::from_utf8).transpose()?,
            "output": output,
        }))
    }

    fn solve(&mut self, case: usize) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let report = puzzle.solve(&options(), false)?;
        // Most tests run with 64-bit words and this runs with 32, so each plan is replayed.
        if puzzle.replay(&report.plan, &options()).ok() != Some(report.answer) {
            return Err(Error::new("the plan does not replay, which is a fault in gridsolve"));
        }
        let found = shown(puzzle, &report.plan, report.answer, Some(report.bound));
        self.found = Some((case, report));
        found
    }

    fn check(&self, case: usize, plan: &[u8]) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let report = replay(puzzle, plan, &options())?;
        shown(puzzle, &report.plan, report.answer, None)
    }

    fn adopt(&mut self, case: usize, plan: &[u8], bound: u64) -> Result<(), Error> {
        // A search's own report has the nullity too.
        if self.found.as_ref().is_some_and(|found| found.0 == case) {
            return Ok(());
        }
        let mut report = replay(self.puzzle(case)?, plan, &options())?;
        report.bound = bound.cast_signed();
        self.found = Some((case, report));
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
