//! Playing a level. These are quick, so the page calls them on its own thread.

use gridsolve_kit::Level;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;

/// A level's lights after a press of `button`, if there is one; and whether that is the goal.
#[wasm_bindgen]
pub fn play(level: &str, button: Option<usize>) -> Result<String, Fault> {
    let mut level: Level = serde_json::from_str(level)?;
    button.map(|button| level.press(button)).transpose()?;
    Ok(json!({ "lights": level.lights(), "solved": level.is_solved() }).to_string())
}
