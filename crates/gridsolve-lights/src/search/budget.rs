//! How long a search may go on.

use std::time::Duration;

use grid_core::Instant;

use crate::context::{Allowance, REACH, SECOND};
use crate::halt::Halt;

/// A shorter effort counts as this.
const LEAST_EFFORT: Duration = Duration::from_millis(100);
/// An effort of zero stands for so much work. It is then counted by the estimates and not by the
/// clock, so that the generators make the same levels on every machine.
const WORK_WITHOUT_EFFORT: f64 = 0.15 * SECOND;
/// In efforts: by when a step must be expected to end, and when it is cut short.
const LAST_END: f64 = 1.4;
const CUT: f64 = 1.7;
/// A method that is sure to settle the tie in this time is given the time.
const PATIENCE_FOR_TIE: f64 = 10.0 * SECOND;
/// Otherwise the tie gets so many times what the cost took, or a moment that nobody notices.
const TIE_PER_COST: f64 = 16.0;
const LEAST_FOR_TIE: f64 = 0.1 * SECOND;

pub(super) struct Budget {
    /// In nanoseconds.
    effort: Option<f64>,
    /// Of the search, and then of its first plan.
    start: Instant,
    has_plan: bool,
    spent: f64,
    /// What was spent when the cost was proven.
    spent_on_cost: Option<f64>,
    allowance: Allowance,
}

impl Budget {
    pub(super) fn new(effort: Duration) -> Self {
        Self {
            effort: (!effort.is_zero()).then(|| effort.max(LEAST_EFFORT).as_secs_f64() * SECOND),
            start: Instant::now(),
            has_plan: false,
            spent: 0.0,
            spent_on_cost: None,
            allowance: Allowance { step: 0.0, proof: 0.0 },
        }
    }

    fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64() * SECOND
    }

    /// Whether luck has had its chance, so that a proof may be called out of reach.
    pub(super) fn has_probed(&self) -> bool {
        self.start.elapsed() >= LEAST_EFFORT / 2
    }

    pub(super) fn spend(&mut self, work: f64) {
        self.spent += work;
    }

    /// As of the last [update](Self::update).
    pub(super) fn allowance(&self) -> Allowance {
        self.allowance
    }

    /// `is_tie` says that the cost is proven, and only the choice among equal plans is open.
    pub(super) fn update(&mut self, has_plan: bool, is_tie: bool) {
        let mut elapsed = 0.0;
        if has_plan && !self.has_plan {
            self.has_plan = true;
            self.start = Instant::now();
            self.spent = self.spent.min(WORK_WITHOUT_EFFORT / 2.0);
        } else if self.spent > 0.0 {
            elapsed = self.elapsed();
        }
        let step = match self.effort {
            Some(effort) if elapsed < effort => LAST_END * effort - elapsed,
            Some(_) => 0.0,
            None => WORK_WITHOUT_EFFORT - self.spent,
        };
        self.allowance = if is_tie {
            let on_cost = *self.spent_on_cost.get_or_insert(self.spent);
            let left = on_cost + (TIE_PER_COST * on_cost).max(LEAST_FOR_TIE) - self.spent;
            Allowance { step: step.min(left), proof: PATIENCE_FOR_TIE }
        } else {
            Allowance { step, proof: REACH.max(self.effort.unwrap_or(0.0)) }
        };
    }

    /// Cuts short a step that takes far longer than it said.
    pub(super) fn check(&self) -> Result<(), Halt> {
        match self.effort {
            Some(effort) if self.elapsed() > CUT * effort => Err(Halt::Spent),
            _ => Ok(()),
        }
    }
}
