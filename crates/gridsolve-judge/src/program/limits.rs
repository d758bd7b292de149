//! What a run may use, and what it does.

use std::time::Duration;

/// For each file that a confined program writes, and for all of them together.
pub(super) const MOST_WRITTEN_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Of processor time.
    pub(super) time: Duration,
    pub(super) bytes: Option<u64>,
}

/// What some processes use at one moment. Where the system cannot tell, they seem to wait.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) bytes: u64,
    /// Whether any thread runs, or only lacks a free processor.
    pub(super) is_runnable: bool,
}
