//! One text's puzzles, of whichever kind, and what the page asks of them.

use std::fmt::Debug;
use std::time::Duration;

use gridsolve_kit::call::{Call, Input, Read, replay};
use gridsolve_kit::input::Claim;
use gridsolve_kit::output::{Fields, Panel, Picture, SVG_SIDE, Section, write_report};
use gridsolve_kit::{Ask, Error, Job, Options, Puzzle, Report, Settings, Task};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::host;

/// The page is sent the text of a puzzle with up to so many cells.
const MOST_SENT: usize = 1 << 13;
/// The most cells a side that the page draws itself, which is `MOST_SIDE` in `protocol.ts`.
const DRAWN_SIDE: usize = 50;

/// The puzzles of one text. Their plans are the page's to keep.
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

    /// A case, with its text if the page has a use for that.
    pub fn view(&self, case: usize) -> Result<String, Fault> {
        Ok(self.0.view(case)?.to_string())
    }

    /// What a right program prints, if the text is a judge's and that can be proven.
    pub fn output(&self) -> Option<String> {
        self.0.output()
    }

    /// Searches for a case's best plan, until `host.progress` says to stop or the `seconds` are up.
    pub fn solve(&self, case: usize, seconds: Option<f64>) -> Result<String, Fault> {
        Ok(self.0.solve(case, seconds)?.to_string())
    }

    /// Replays a plan, as `gridsolve check` does. `bound` is what the page has proven beside it.
    pub fn check(&self, case: usize, plan: &[u8], bound: Option<f64>) -> Result<String, Fault> {
        Ok(self.0.check(case, plan, bound.map(|bound| bound as i64))?.to_string())
    }

    /// A case as a file.
    pub fn file(&self, case: usize) -> Result<Vec<u8>, Fault> {
        Ok(self.0.file(case)?)
    }

    /// The picture of a plan that `solve` or `check` gave.
    pub fn draw(&self, case: usize, plan: &[u8], is_preview: bool) -> Result<String, Fault> {
        Ok(self.0.draw(case, plan, if is_preview { DRAWN_SIDE } else { SVG_SIDE })?)
    }
}

trait Cases: Debug {
    fn view(&self, case: usize) -> Result<Value, Error>;
    fn output(&self) -> Option<String>;
    fn solve(&self, case: usize, seconds: Option<f64>) -> Result<Value, Error>;
    fn check(&self, case: usize, plan: &[u8], bound: Option<i64>) -> Result<Value, Error>;
    fn file(&self, case: usize) -> Result<Vec<u8>, Error>;
    fn draw(&self, case: usize, plan: &[u8], side: usize) -> Result<String, Error>;
}

struct Open<'a> {
    call: &'a Call,
    bytes: &'a [u8],
}

#[derive(Debug)]
struct Held<P: Puzzle> {
    read: Read<P>,
    /// The page takes a level's rules from its text, however large that is.
    may_be_levels: bool,
}

impl Task for Open<'_> {
    type Output = Result<Box<dyn Cases>, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let read = self.call.read::<P>(Job::Check, Input::Text(self.bytes))?;
        Ok(Box::new(Held {
            read,
            may_be_levels: P::LEVELS.is_some() && self.bytes.contains(&b'{'),
        }))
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
        let is_sent = self.may_be_levels || puzzle.cells() <= MOST_SENT;
        let text = is_sent.then(|| file(puzzle)).transpose()?;
        Ok(json!({
            "cases": self.read.test.cases.len(),
            "name": puzzle.name(),
            "notes": self.read.notes,
            "text": text.map(String::from_utf8).transpose()?,
        }))
    }

    fn output(&self) -> Option<String> {
        self.read.judge?.model_answer(&self.read.test, &options()).ok()
    }

    fn solve(&self, case: usize, seconds: Option<f64>) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let limit = seconds.map(|seconds| Duration::from_millis((1e3 * seconds) as u64));
        let report =
            puzzle.solve(&limit.into_iter().fold(options(), Options::time_limit), Ask::Best)?;
        // Most tests run with 64-bit words and this runs with 32, so each plan is replayed.
        if puzzle.replay(&report.plan, &options()).ok() != Some(report.answer) {
            return Err(Error::new("the plan does not replay, which is a fault in gridsolve"));
        }
        shown(puzzle, &report, true)
    }

    fn check(&self, case: usize, plan: &[u8], bound: Option<i64>) -> Result<Value, Error> {
        let puzzle = self.puzzle(case)?;
        let mut report = replay(puzzle, plan, &options())?;
        report.bound = bound.unwrap_or(report.bound);
        shown(puzzle, &report, bound.is_some())
    }

    fn file(&self, case: usize) -> Result<Vec<u8>, Error> {
        file(self.puzzle(case)?)
    }

    fn draw(&self, case: usize, plan: &[u8], side: usize) -> Result<String, Error> {
        let puzzle = self.puzzle(case)?;
        Ok(puzzle.picture(&Claim::read(plan, puzzle)?.into_value().plan, side).to_svg())
    }
}

/// A level where the puzzle can be one, since that holds its rules; or else its text.
pub(crate) fn file<P: Puzzle>(puzzle: &P) -> Result<Vec<u8>, Error> {
    if let Some(Ok(level)) = P::LEVELS.map(|levels| levels.write(puzzle)) {
        return Ok((level + "\n").into());
    }
    let mut text = Vec::new();
    puzzle.write(&Settings::default(), &mut text)?;
    Ok(text)
}

/// A plan that was only replayed has no bound, and its file claims none.
fn shown<P: Puzzle>(puzzle: &P, report: &Report<P::Plan>, has_bound: bool) -> Result<Value, Error> {
    let mut json = Vec::new();
    if has_bound {
        write_report(&mut json, puzzle, report)?;
    } else {
        Fields::write(&mut json, |fields| {
            fields.add("puzzle", P::NAME)?;
            fields.add("answer", &report.answer)?;
            puzzle.write_plan(&report.plan, fields)
        })?;
    }
    let picture = puzzle.picture(&report.plan, DRAWN_SIDE);
    Ok(json!({
        "answer": report.answer,
        "bound": has_bound.then_some(report.bound),
        "isCost": puzzle.presses(&report.plan).is_some(),
        "sections": labels(&picture),
        "notes": picture.notes,
        "json": String::from_utf8(json)?,
    }))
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
