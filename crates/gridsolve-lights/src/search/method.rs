//! What the driver asks of a method.

use super::best::Best;
use crate::bound::Bound;
use crate::halt::Halt;
use crate::problem::Problem;

/// One way to search one problem. It is made by `Default`, and keeps what it needs between its steps.
pub(super) trait Method {
    /// What its next step would take. `None` if it does not apply, or not yet, or has nothing to do.
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid>;

    /// Takes that step, and gives every better plan and bound to the turn's `best`. After an error it
    /// is asked no more.
    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt>;
}

/// Shares of the time, for a method that on this kind of problem is likely to win, that has a fair
/// chance, and that has a slim one.
pub(super) const LIKELY: f64 = 1.0;
pub(super) const FAIR: f64 = 0.2;
pub(super) const SLIM: f64 = 0.02;

/// Its figures are nanoseconds.
#[derive(Clone, Copy)]
pub(super) struct Bid {
    pub(super) work: f64,
    pub(super) share: f64,
    /// Whether the step could end the search.
    pub(super) may_end: bool,
    /// Of all its steps from here on, if they are sure to end the search.
    pub(super) proof: Option<f64>,
}

impl Bid {
    /// A step that is sure to end the search, or that nothing else can do without.
    pub(super) fn sure(work: f64) -> Self {
        Self::chance(work, 0.0).or_proof(Some(work))
    }

    /// A step that ends the search, if it is lucky.
    pub(super) fn chance(work: f64, share: f64) -> Self {
        Self { work, share, may_end: true, proof: None }
    }

    /// A step that may only better the plan or the bound.
    pub(super) fn gain(work: f64, share: f64) -> Self {
        Self { may_end: false, ..Self::chance(work, share) }
    }

    pub(super) fn or_proof(self, proof: Option<f64>) -> Self {
        Self { proof, ..self }
    }
}

/// News from within a step.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) cost: u64,
    pub(super) bound: Bound,
    /// How much is done of the proof that was bid.
    pub(super) share: f64,
}

pub(super) type Watch<'a> = &'a (dyn Fn(Standing) -> Result<(), Halt> + Sync);

/// A method's turn to take a step.
pub(super) struct Turn<'a> {
    pub(super) best: &'a Best,
    /// Whether it was chosen for its proof.
    pub(super) is_proof: bool,
    /// Reports the progress, and says whether to go on.
    pub(super) watch: Watch<'a>,
}

impl Turn<'_> {
    /// To be called every few milliseconds.
    pub(super) fn poll(&self) -> Result<(), Halt> {
        (self.watch)(Standing { cost: self.best.cost(), bound: Bound::NONE, share: 0.0 })
    }
}
