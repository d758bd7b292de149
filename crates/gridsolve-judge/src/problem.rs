//! A judge's form together with its puzzle's catalogue, which is what tests are made from.

use std::ops::Deref;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Error, Purpose, Puzzle};

use crate::Catalogue;
use crate::puzzles::catalogue_of;

/// A judge for which tests can be made and shrunk.
#[derive(Debug)]
pub struct Problem<P: Puzzle> {
    judge: &'static Judge<P>,
    pub(crate) catalogue: &'static Catalogue<P>,
}

impl<P: Puzzle> Problem<P> {
    /// For a judge of any puzzle.
    ///
    /// # Errors
    /// If the judge is only a form to read.
    pub fn new(judge: &'static Judge<P>, catalogue: &'static Catalogue<P>) -> Result<Self, Error> {
        Ok(Self { judge: judge.with_tests()?, catalogue })
    }

    /// For a judge of one of the kit's puzzles. One without a catalogue has tests, but they do not shrink.
    ///
    /// # Errors
    /// As for [`Problem::new`].
    pub fn of(judge: &'static Judge<P>) -> Result<Self, Error> {
        let empty = const {
            &Catalogue { wrong_methods: &[], smaller: |_| Vec::new(), plainer: |_| Vec::new() }
        };
        Self::new(judge, catalogue_of().unwrap_or(empty))
    }
}

impl<P: Puzzle> Deref for Problem<P> {
    type Target = Judge<P>;

    fn deref(&self) -> &Judge<P> {
        self.judge
    }
}

/// Has the kit's [`Batch`](gridsolve_kit::Batch) make tests, for a judge that has those.
pub fn for_tests<P: Puzzle>() -> Purpose<P> {
    fn problem<P: Puzzle>(judge: &'static Judge<P>) -> Problem<P> {
        Problem::of(judge).expect("the judge has tests")
    }
    Purpose::Tests {
        set: |judge, seed| problem(judge).test_set(seed),
        nth: |judge, seed, number| problem(judge).cases(seed, None).nth(number),
    }
}

/// The name of the test at this place of a set of `count`.
pub fn test_name<P>(at: usize, count: usize, test: &Test<P>) -> String {
    format!("{:01$}-{2}", at + 1, count.to_string().len().max(3), test.kind)
}
