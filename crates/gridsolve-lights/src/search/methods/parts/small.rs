//! Weighs many small parts in two colours from one trace of the patterns.

use grid_core::BitGrid;

use crate::algebra::kernel::Kernel;
use crate::context::Context;
use crate::halt::{Halt, Poll};
use crate::problem::parts::Parts;
use crate::problem::tariff::Tariff;
use crate::problem::terms::Terms;
use crate::problem::{Ask, Problem};
use crate::search::methods::hadamard::weigh_all;

/// What it needs of a problem, in a form that threads can share.
pub(crate) struct Small<'a> {
    pub(crate) kernel: &'a dyn Kernel,
    pub(crate) parts: &'a Parts,
    pub(crate) tariff: Option<&'a Tariff>,
    ask: Ask,
    context: Context<'a>,
}

impl<'a> Small<'a> {
    pub(crate) fn of(problem: &Problem<'a>, parts: &'a Parts) -> Result<Self, Halt> {
        let Problem { tariff, ask, context, .. } = *problem;
        Ok(Self { kernel: &**problem.kernel()?, parts, tariff, ask, context })
    }

    /// `plan` with the best presses in the parts numbered `which`, and in how many ways those tie.
    pub(crate) fn minimise(
        &self,
        which: &[usize],
        plan: &BitGrid,
        poll: Poll,
    ) -> Result<(BitGrid, Option<u64>), Halt> {
        let Self { kernel, parts, tariff, ask, context } = *self;
        let all = Terms::of_parts(kernel, parts, which, plan, tariff, context, poll)?;
        let mut sum = Vec::new();
        let mut count = Some(1u64);
        for (&part, terms) in which.iter().zip(all) {
            let (lightest, finished) = weigh_all(&terms, ask, context, &|_, _| poll());
            finished?;
            sum.extend(terms.change_to(lightest.choice.index).map(|at| parts.groups[part][at]));
            count = count.and_then(|count| count.checked_mul(lightest.tally.plans));
        }
        Ok((kernel.changed(plan, &sum), count))
    }
}
