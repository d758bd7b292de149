//! What JavaScript gives to a search: somewhere to report, and word of when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridsolve_kit::call::Call;
use gridsolve_kit::{Options, Progress};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone's browser ends a page that takes the command's default.
pub(crate) const MEMORY: usize = 512 << 20;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Returns whether the search is to stop.
    fn progress(progress: &str) -> bool;
    fn panicked(message: &str);
}

/// Lets the worker tell a panic from a lack of memory, which are the same trap.
#[wasm_bindgen]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

pub(crate) fn within_memory(call: &Call, options: Options) -> Options {
    if call.has("--memory") { options } else { options.memory(MEMORY) }
}

pub(crate) fn watched(options: Options) -> Options {
    let stop = Arc::new(AtomicBool::new(false));
    let options = options.cancel_flag(stop.clone());
    options.on_progress(move |Progress { best, bound, percent_done, time_left, .. }| {
        let seconds = time_left.map(|left| left.as_secs());
        let state =
            json!({ "best": best, "bound": bound, "percentDone": percent_done, "secondsLeft": seconds });
        stop.fetch_or(progress(&state.to_string()), Relaxed);
    })
}
