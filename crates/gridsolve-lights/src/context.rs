//! What every step of a search runs under.

use fearless_simd::Level as Vectors;
use grid_core::Run;

/// All work is in nanoseconds, as estimated for two cores. Estimates only order the methods, so a
/// wrong one costs time and never an answer.
pub(crate) const SECOND: f64 = 1e9;
/// The most work that a proof is expected to take, unless the effort is longer.
pub(crate) const REACH: f64 = 250.0 * SECOND;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) vectors: Vectors,
    pub(crate) thresholds: &'a Thresholds,
    /// The methods that are switched off.
    pub(crate) skipped: &'a [&'static str],
    pub(crate) allowance: Allowance,
}

/// The most work that may still be begun.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// For a step that may lead nowhere.
    pub(crate) step: f64,
    /// For all the steps of a method that is sure to finish.
    pub(crate) proof: f64,
}

/// Where the paths for large input begin. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// So many solutions are weighed in less time than it takes to look for structure in them.
    pub(crate) few_solutions: f64,
    /// The same in two colours, as a power of two.
    pub(crate) easy: usize,
    /// A transform's table has at least 2^this vectors.
    pub(crate) table_bits: usize,
    /// A quarter's first list holds this many in 2^(d/4) of its states.
    pub(crate) first_list: f64,
    /// A state has at least this many bits below its label.
    pub(crate) unlabelled: usize,
    /// The Hadamard transform weighs this many solutions in the time that one cell takes to trace.
    pub(crate) values_per_cell: f64,
}

pub(crate) const TUNED: Thresholds = Thresholds {
    few_solutions: 16_384.0,
    easy: 22,
    table_bits: 12,
    first_list: 12.0,
    unlabelled: 20,
    values_per_cell: 256.0,
};

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(run: &'a Run) -> Self {
        let allowance = Allowance { step: f64::INFINITY, proof: REACH };
        Self { run, vectors: Vectors::new(), thresholds: &TUNED, skipped: &[], allowance }
    }

    #[inline]
    pub(crate) fn allows(&self, method: &str) -> bool {
        !self.skipped.contains(&method)
    }

    /// What each of the terms, the information sets and the transforms' tables may take. The
    /// quarters' lists have the other five eighths.
    pub(crate) fn memory_share(&self) -> usize {
        self.run.memory() / 8
    }
}
