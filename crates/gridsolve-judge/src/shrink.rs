//! Makes a failing input smaller and plainer while it keeps failing.
//!
//! There are three kinds of step: cutting down, searching afresh at the smaller sizes, and making
//! the cells plainer. Each is given up once it has stalled.

use std::collections::HashSet;
use std::time::Duration;

use grid_core::Instant;
use gridsolve_kit::Puzzle;
use gridsolve_kit::judge::Test;

use super::cases::RAMP;
use crate::Problem;

/// Smaller cases that are tried in vain before a failing one counts as small enough.
const FRESH_TRIES: usize = 200;
/// A step has stalled after this long without a gain, and this many tries. The tries are for slow
/// programs; the time is for quick ones, which can afford far more.
const PATIENCE: Duration = Duration::from_millis(1500);
const LEAST_TRIES: usize = 12;

type Fails<'a, P, E> = dyn FnMut(&Test<P>) -> Result<bool, E> + 'a;

struct Shrinker<'a, 'b, P: Puzzle, E> {
    judge: &'a Problem<P>,
    test: &'a mut Test<P>,
    fails: &'a mut Fails<'b, P, E>,
    tried: HashSet<String>,
    /// Since the step began or last gained.
    since: Instant,
    tries: usize,
}

impl<P: Puzzle> Problem<P> {
    /// Makes `test` as small and plain as it can be while it is valid and still `fails`.
    ///
    /// # Errors
    /// The first of `fails`, which is how to stop it; `test` is then the simplest so far.
    pub fn shrink<E>(
        &self,
        test: &mut Test<P>,
        seed: u64,
        fails: &mut Fails<P, E>,
    ) -> Result<(), E> {
        let mut shrinker = Shrinker {
            judge: self,
            test,
            fails,
            tried: HashSet::new(),
            since: Instant::now(),
            tries: 0,
        };
        shrinker.cut_down()?;
        while shrinker.search_afresh(seed)? {
            shrinker.cut_down()?;
        }
        loop {
            let before = shrinker.test.clone();
            shrinker.simplify_all(self.catalogue.plainer)?;
            shrinker.cut_down()?;
            if *shrinker.test == before {
                return Ok(());
            }
        }
    }
}

impl<P: Puzzle, E> Shrinker<'_, '_, P, E> {
    fn begin_step(&mut self) {
        self.since = Instant::now();
        self.tries = 0;
    }

    fn has_stalled(&self) -> bool {
        self.tries >= LEAST_TRIES && self.since.elapsed() > PATIENCE
    }

    /// Takes the `candidate` for the test if it fails too.
    fn adopt(&mut self, candidate: Test<P>) -> Result<bool, E> {
        if self.has_stalled() || !self.tried.insert(self.judge.write(&candidate)) {
            return Ok(false);
        }
        self.tries += 1;
        let fails = (self.fails)(&candidate)?;
        if fails {
            *self.test = candidate;
            self.begin_step();
        }
        Ok(fails)
    }

    fn cut_down(&mut self) -> Result<(), E> {
        self.drop_cases()?;
        self.simplify_all(self.judge.catalogue.smaller)
    }

    /// Drops halves, then quarters, and so on down to single cases.
    fn drop_cases(&mut self) -> Result<(), E> {
        self.begin_step();
        let mut length = self.test.cases.len();
        while length > 1 {
            length = length.div_ceil(2);
            for start in (0..self.test.cases.len()).step_by(length).rev() {
                let mut fewer = self.test.clone();
                fewer.cases.drain(start..fewer.cases.len().min(start + length));
                if !fewer.cases.is_empty() {
                    self.adopt(fewer)?;
                }
            }
        }
        Ok(())
    }

    fn simplify_all(&mut self, simpler: fn(&P) -> Vec<P>) -> Result<(), E> {
        self.begin_step();
        (0..self.test.cases.len()).try_for_each(|case| self.simplify(case, simpler))
    }

    fn simplify(&mut self, case: usize, simpler: fn(&P) -> Vec<P>) -> Result<(), E> {
        let mut candidates = simpler(&self.test.cases[case].puzzle);
        let mut at = 0;
        while let Some(candidate) = candidates.get(at).filter(|_| !self.has_stalled()) {
            at += 1;
            if *candidate == self.test.cases[case].puzzle || !self.judge.allows(candidate) {
                continue;
            }
            let mut changed = self.test.clone();
            changed.cases[case].puzzle = candidate.clone();
            let is_smaller = changed.cells() < self.test.cells();
            if self.adopt(changed)? {
                // A smaller puzzle has other candidates; a plainer one keeps its place in them.
                at = if is_smaller { 0 } else { at };
                candidates = simpler(&self.test.cases[case].puzzle);
            }
        }
        Ok(())
    }

    /// Returns whether a test with fewer cells, and no more cases, was found to fail.
    fn search_afresh(&mut self, seed: u64) -> Result<bool, E> {
        self.begin_step();
        let least = *self.judge.sizes.start();
        let size = self.judge.size(self.test);
        let cells = self.test.cells();
        for number in (0..3 * FRESH_TRIES).take_while(|_| size > least) {
            // The caps go round from a third of the size up to it.
            let cap = (size * (number % 5 + 2) / 6).clamp(least, size);
            let mut fresh =
                self.judge.cases(!seed ^ cells as u64, Some(cap)).nth(RAMP + number as u64);
            fresh.cases.truncate(self.test.cases.len());
            if fresh.cells() < cells && self.adopt(fresh)? {
                return Ok(true);
            } else if self.tries == FRESH_TRIES || self.has_stalled() {
                break;
            }
        }
        Ok(false)
    }
}
