//! The sizes at which one method gives way to the next.

/// Where the methods for large input begin. Tests lower these.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub(super) shapes_worth_grouping: usize,
    /// Placements evaluated in about the time that starting threads takes.
    pub(super) work_worth_threads: u64,
    /// Placements evaluated before the further bounds are worth a try.
    pub(super) work_before_sieve: u64,
    /// With fewer candidates for the second step, crossing them with the first never pays.
    pub(super) candidates_worth_crossing: usize,
    /// Placements evaluated between looks at the clock.
    pub(super) poll_interval: u64,
}

pub(super) const TUNED: Thresholds = Thresholds {
    shapes_worth_grouping: 512,
    work_worth_threads: 1 << 19,
    work_before_sieve: 1 << 20,
    candidates_worth_crossing: 40,
    poll_interval: 1 << 20,
};
