//! The package's four functions. Each gives `[result, notes]`.
//!
//! An input comes as `bytes`, which are JSON if it `is_value`, and else the command's text.

use gridsolve_kit::Error;
use gridsolve_kit::call::{Call, Input, Reply};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::host;

pub(crate) fn input(bytes: &[u8], is_value: bool) -> Result<Input<'_>, Fault> {
    Ok(if is_value {
        Input::Value(str::from_utf8(bytes).map_err(Error::new)?)
    } else {
        Input::Text(bytes)
    })
}

fn pair(Reply { json, notes, .. }: Reply) -> Result<String, Fault> {
    Ok(format!("[{json},{}]", serde_json::to_string(&notes)?))
}

/// Solves an input if that takes only a moment. A string crosses faster than its bytes.
#[wasm_bindgen]
pub fn solve_at_once(
    puzzle: &str,
    options: &str,
    text: &str,
    is_value: bool,
) -> Result<Option<String>, Fault> {
    let call = Call::new(puzzle, options)?;
    let found = call.solve_at_once(input(text.as_bytes(), is_value)?);
    found.transpose()?.map(pair).transpose()
}

/// Searches until `host.progress` says to stop.
#[wasm_bindgen]
pub fn solve(puzzle: &str, options: &str, bytes: &[u8], is_value: bool) -> Result<String, Fault> {
    let call = Call::new(puzzle, options)?;
    let adjust = |options| host::watched(host::within_memory(&call, options));
    pair(call.solve(input(bytes, is_value)?, adjust)?)
}

/// Replays a result.
#[wasm_bindgen]
pub fn check(
    puzzle: &str,
    options: &str,
    bytes: &[u8],
    is_value: bool,
    result: &str,
) -> Result<String, Fault> {
    pair(Call::new(puzzle, options)?.check(input(bytes, is_value)?, result, |options| options)?)
}

/// Makes inputs.
#[wasm_bindgen]
pub fn generate(puzzle: &str, options: &str) -> Result<String, Fault> {
    let call = Call::new(puzzle, options)?;
    pair(call.generate(|options| host::within_memory(&call, options))?)
}

/// Says what is true of every puzzle under some rules.
#[wasm_bindgen]
pub fn survey(puzzle: &str, options: &str) -> Result<String, Fault> {
    let call = Call::new(puzzle, options)?;
    pair(call.survey(|options| host::within_memory(&call, options))?)
}
