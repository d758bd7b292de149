//! What the page calls. Each value crosses as JSON, in a shape that `page/src/protocol.ts` names.

mod fault;
mod form;
mod host;
mod input;
mod make;
mod play;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use fault::Fault;
use form::Form;
use input::Cases;

/// Each puzzle's judges, and the options that say how its text is read.
#[wasm_bindgen]
pub fn catalogue() -> String {
    let of_entry = |entry: gridsolve_kit::Entry| {
        let judges = entry.judges.iter().map(|judge| Value::from([judge.name, judge.problem]));
        let listing = json!({
            "judges": judges.collect::<Value>(),
            "controls": form::controls(&entry),
        });
        (entry.name, listing)
    };
    gridsolve_kit::entries().into_iter().map(of_entry).collect::<Value>().to_string()
}

/// The puzzles of one text, and the last plan for one of them. Every method may throw a fault.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Input(Box<dyn Cases>);

#[wasm_bindgen]
impl Input {
    /// Reads `bytes` as the command would under the options of `form`.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str, form: &str, bytes: &[u8]) -> Result<Input, Fault> {
        let form: Form = serde_json::from_str(form)?;
        let read = gridsolve_kit::run(puzzle, input::Read { form, bytes });
        Ok(Self(read.ok_or_else(Fault::no_puzzle)??))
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
