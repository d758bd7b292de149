//! What each method is expected to take, in nanoseconds on one core.
//!
//! The figures are fitted to the `sweep` benchmark. They only order the methods, so a wrong one costs
//! time and never an answer. A factor of two makes little difference.

use super::PartMeasures;

/// A pass over a plan handles about this many buttons in a nanosecond, a vector at a time.
const BUTTONS_PER_NANOSECOND: f64 = 24.0;
/// Allocating and filling the tables of either transform.
const TRANSFORM_START: f64 = 2e4;

/// With costs or limits a weight has 64 bits, so a vector holds half as many.
pub(super) const WIDE_LANES: f64 = 2.0;

/// Each solution is one pattern away from the last, which is added to the plan and counted.
pub(super) fn walk(part: &PartMeasures) -> f64 {
    const START: f64 = 200.0;
    const PER_SOLUTION: f64 = 4.0;
    START + part.solutions * (PER_SOLUTION + part.buttons as f64 / BUTTONS_PER_NANOSECOND)
}

/// Each button becomes a term with a table of K × K weights, and the butterflies then weigh all solutions.
pub(super) fn fourier(part: &PartMeasures, colours: u8, threads: usize) -> f64 {
    const PER_TERM: f64 = 500.0;
    const PER_WEIGHT: f64 = 40.0;
    const PER_SOLUTION: f64 = 0.6;
    const THREADED_FROM: f64 = 1e6;
    let threads = if part.solutions > THREADED_FROM { threads } else { 1 };
    let terms = part.buttons as f64 * (PER_TERM + PER_WEIGHT * f64::from(colours).powi(2));
    TRANSFORM_START + terms + part.solutions * PER_SOLUTION / threads as f64
}

/// The Walsh–Hadamard transform, whose narrow lanes weigh some 25 solutions in a nanosecond.
pub(super) fn decoding(part: &PartMeasures, threads: usize) -> f64 {
    const PER_TERM: f64 = 100.0;
    const PER_SOLUTION: f64 = 0.04;
    TRANSFORM_START
        + PER_TERM * part.buttons as f64
        + part.solutions * PER_SOLUTION / threads as f64
}

/// What `meet` pays for its table, which depends on whether that fits the cache.
pub(super) struct TableCosts {
    pub(super) per_insertion: f64,
    pub(super) per_lookup: f64,
}

impl TableCosts {
    pub(super) fn of(bytes: f64) -> Self {
        const CACHE_BYTES: f64 = 4e6;
        if bytes < CACHE_BYTES {
            Self { per_insertion: 30.0, per_lookup: 5.0 }
        } else {
            Self { per_insertion: 70.0, per_lookup: 12.0 }
        }
    }
}

/// Before its first turn, `meet` hashes what each button does.
pub(super) fn meet_start(links: usize) -> f64 {
    const START: f64 = 2e3;
    const PER_LINK: f64 = 10.0;
    START + PER_LINK * links as f64
}
