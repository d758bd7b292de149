//! The kit's errors, as the page is thrown them.

use gridsolve_kit::Error;
use serde_json::json;
use wasm_bindgen::JsValue;

use crate::form;

/// Why a call was refused. It is thrown as a string of JSON.
#[derive(Debug)]
pub struct Fault(Error);

impl Fault {
    pub(crate) fn no_puzzle() -> Self {
        Error::new("there is no such puzzle").into()
    }
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(error): Fault) -> Self {
        let wording = error.wording();
        let mut fault = json!({
            "message": wording.worded(form::label),
            "options": wording.options().collect::<Vec<_>>(),
        });
        if let Error::Read(read) = &error {
            fault["place"] = json!([read.line(), read.column()]);
            fault["excerpt"] = json!(read.excerpt());
            fault["notes"] = json!(read.notes());
        }
        fault.to_string().into()
    }
}
