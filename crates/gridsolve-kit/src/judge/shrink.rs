//! Makes a failing input smaller and plainer while it keeps failing.

use super::cases::RAMP;
use super::{Judge, Test};
use crate::Puzzle;

/// Smaller cases that are tried in vain before a failing one counts as small enough.
const FRESH_TRIES: usize = 200;

type Fails<'a, P, E> = dyn FnMut(&Test<P>) -> Result<bool, E> + 'a;

impl<P: Puzzle> Judge<P> {
    /// Makes `test` as small and plain as it can be while it is valid and still `fails`. Where no
    /// change to it does, the search begins afresh at the smaller sizes.
    ///
    /// # Errors
    /// The first of `fails`, which is how to stop it; `test` is then the simplest so far.
    #[doc(hidden)]
    pub fn shrink<E>(
        &self,
        test: &mut Test<P>,
        seed: u64,
        fails: &mut Fails<P, E>,
    ) -> Result<(), E> {
        loop {
            self.cut_down(test, fails)?;
            if !self.search_afresh(test, seed, fails)? {
                break;
            }
        }
        loop {
            let before = test.clone();
            (0..test.cases.len())
                .try_for_each(|case| self.simplify(test, case, P::plainer, fails))?;
            self.cut_down(test, fails)?;
            if *test == before {
                return Ok(());
            }
        }
    }

    fn cut_down<E>(&self, test: &mut Test<P>, fails: &mut Fails<P, E>) -> Result<(), E> {
        for case in (0..test.cases.len()).rev() {
            let mut fewer = test.clone();
            fewer.cases.remove(case);
            if !fewer.cases.is_empty() && fails(&fewer)? {
                *test = fewer;
            }
        }
        (0..test.cases.len()).try_for_each(|case| self.simplify(test, case, P::smaller, fails))
    }

    fn simplify<E>(
        &self,
        test: &mut Test<P>,
        case: usize,
        simpler: fn(&P) -> Vec<P>,
        fails: &mut Fails<P, E>,
    ) -> Result<(), E> {
        let mut candidates = simpler(&test.cases[case].puzzle);
        let mut at = 0;
        while let Some(candidate) = candidates.get(at) {
            at += 1;
            if *candidate == test.cases[case].puzzle || !self.allows(candidate) {
                continue;
            }
            let mut changed = test.clone();
            changed.cases[case].puzzle = candidate.clone();
            if fails(&changed)? {
                // A smaller puzzle has other candidates; a plainer one keeps its place in them.
                at = if changed.cells() < test.cells() { 0 } else { at };
                *test = changed;
                candidates = simpler(&test.cases[case].puzzle);
            }
        }
        Ok(())
    }

    /// Returns whether a test with fewer cells, and no more cases, was found to fail.
    fn search_afresh<E>(
        &self,
        test: &mut Test<P>,
        seed: u64,
        fails: &mut Fails<P, E>,
    ) -> Result<bool, E> {
        let least = *self.sizes.start();
        let size = self.size(test);
        let mut tried = std::collections::HashSet::new();
        for number in (0..3 * FRESH_TRIES).take_while(|_| size > least) {
            // The caps go round from a third of the size up to it.
            let cap = (size * (number % 5 + 2) / 6).clamp(least, size);
            let mut fresh =
                self.cases(!seed ^ test.cells() as u64, Some(cap)).nth(RAMP + number as u64);
            fresh.cases.truncate(test.cases.len());
            if fresh.cells() < test.cells() && tried.insert(self.write(&fresh)) && fails(&fresh)? {
                *test = fresh;
                return Ok(true);
            } else if tried.len() == FRESH_TRIES {
                break;
            }
        }
        Ok(false)
    }
}
