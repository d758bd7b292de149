//! Further bounds for a step's candidates, each tried for as long as it pays.
//!
//! They only drop candidates and never order them, so the plan does not depend on when they are used.

use fearless_simd::prelude::*;

use super::pricing::{Price, Pricing, Step};
use super::ranked::Ranked;
use super::scan::Scanner;
use super::shortfalls::Shortfalls;
use crate::workshop::MAX_PICKS;

const PRICINGS: [Pricing; 3] = [
    Pricing { decided: Price::Effect, undecided: Price::Colour },
    Pricing { decided: Price::Effect, undecided: Price::Effect },
    Pricing { decided: Price::StandIn, undecided: Price::Colour },
];
/// A bound is tried at every step while it has credit, and otherwise at one in so many.
const RETRY: u32 = 64;

#[derive(Clone, Copy, Default)]
struct Account {
    /// Placements that a bound has saved, less those that it has evaluated.
    credit: i64,
    skipped: u32,
}

#[derive(Default)]
pub(super) struct Sieve {
    accounts: [[Account; 2 * PRICINGS.len()]; MAX_PICKS],
    shortfalls: Shortfalls,
    passing: Vec<Ranked>,
}

impl Sieve {
    /// Drops those of the candidates from `start` on that cannot reach what is needed. They must be
    /// in the order of a scan. Each would cost about `work` placements.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<S>,
        scanner: &mut Scanner,
        (stack, start): (&mut Vec<Ranked>, usize),
        work: u64,
    ) {
        // Each pricing comes round again with the shortfalls, where several steps are open.
        let tried = PRICINGS.len() * step.earlier.min(2);
        for (at, account) in self.accounts[step.earlier][..tried].iter_mut().enumerate() {
            let count = stack.len() - start;
            let before = scanner.evaluated;
            if count == 0 {
                return;
            }
            account.skipped += 1;
            if account.credit < 0 && account.skipped < RETRY {
                continue;
            }
            self.passing.clear();
            let mut shortfalls = (at >= PRICINGS.len()).then_some(&mut self.shortfalls);
            shortfalls.iter_mut().for_each(|shortfalls| shortfalls.reset(scanner.ingredients()));
            let pricing = PRICINGS[at % PRICINGS.len()];
            if let Some((gap, others)) =
                step.bound(simd, pricing, scanner, shortfalls.as_deref_mut())
            {
                let floor = (i32::from(step.needed) - others).max(0);
                scanner.collect(simd, &gap, floor as i16, &mut self.passing);
                if let Some(loss) = shortfalls.map(|shortfalls| shortfalls.loss(step.earlier)) {
                    self.passing.retain(|&shape| {
                        i32::from(shape.bound()) + others - loss(scanner.ingredient(shape))
                            >= step.needed.into()
                    });
                }
            }
            let mut passing = self.passing.iter().peekable();
            let mut kept = start;
            for at in start..stack.len() {
                let place = scanner.place(stack[at]);
                while passing.next_if(|&&other| scanner.place(other) < place).is_some() {}
                stack[kept] = stack[at];
                kept += usize::from(
                    passing.peek().is_some_and(|&&other| scanner.place(other) == place),
                );
            }
            stack.truncate(kept);
            let spent = (scanner.evaluated - before) as i64;
            let saved = (start + count - kept) as u64 * work;
            account.credit = (account.credit + saved as i64 - spent).clamp(-spent, 256 * spent);
            account.skipped = 0;
        }
    }
}
