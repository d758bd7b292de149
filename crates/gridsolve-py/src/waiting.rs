//! Long work, with the interpreter's lock released and Ctrl-C heard.
//!
//! Python handles a signal only on its main thread. So the work gets a thread of its own, and the
//! caller looks for signals while it waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridsolve_kit::Options;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// As much as the command's main thread has.
const STACK: usize = 8 << 20;

/// `work` is given a function that makes options stop on a signal. It is then left to end by itself.
pub(crate) fn patiently<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&dyn Fn(Options) -> Options) -> T + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let heeded = stop.clone();
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || {
        let _unwanted = sender.send(work(&|options| options.cancel_flag(heeded.clone())));
    })?;

    py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Relaxed))?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "the solver failed, which is a fault in gridsolve",
                    ));
                }
            }
        }
    })
}
