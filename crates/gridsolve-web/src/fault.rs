//! The kit's errors, as JavaScript is thrown them.

use gridsolve_kit::{Error, ErrorKind};
use serde_json::json;
use wasm_bindgen::JsValue;

/// Stands before and after the name of each option in a message, which the caller words.
const MARK: char = '\0';

/// Why a call was refused. It is thrown as a string of JSON.
#[derive(Debug)]
pub struct Fault(Error);

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(error): Fault) -> Self {
        let message = error.worded(|name| format!("{MARK}{name}{MARK}"));
        let kind = match error.kind() {
            ErrorKind::Unsolvable => "unsolvable",
            ErrorKind::Stopped => "stopped",
            ErrorKind::Unproven => "unproven",
            _ => "refused",
        };
        let mut fault = json!({ "kind": kind, "parts": message.split(MARK).collect::<Vec<_>>() });
        if let Some(read) = error.place() {
            fault["place"] = json!([read.line(), read.column()]);
            fault["excerpt"] = json!(read.excerpt());
            fault["notes"] = json!(read.notes());
        }
        fault.to_string().into()
    }
}
