//! Names a program's mistake, where its outputs are those of a known wrong method.
//!
//! One mistake may have several methods. "The first solution found" depends on the order of the
//! search, for one, so each usual order is a method.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Judge, Test};
use crate::Puzzle;

/// What a learner is told.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Mistake {
    /// Its name in JSON.
    pub name: &'static str,
    /// Words that follow "a program that".
    pub fault: &'static str,
    /// The right idea, in whole sentences.
    pub remedy: &'static str,
    /// Those that it is looked for on. Each has one case, and prints its answer alone.
    pub(crate) judges: &'static [&'static str],
}

/// One way to make a mistake.
#[derive(Debug)]
#[doc(hidden)]
pub struct WrongMethod<P> {
    pub(crate) mistake: &'static Mistake,
    pub(crate) answer: fn(&P) -> i64,
}

/// What a program did with one input.
#[derive(Debug)]
#[doc(hidden)]
pub struct Evidence<P> {
    puzzle: P,
    input: String,
    /// `None` for a crash, or an output that is no number.
    answer: Option<i64>,
    is_right: bool,
}

/// Holds programs against a judge's wrong methods, and works out each answer of those only once.
#[derive(Debug)]
#[doc(hidden)]
pub struct Diagnosis<'a, P: Puzzle> {
    judge: &'a Judge<P>,
    methods: Vec<Remembered<P>>,
}

#[derive(Debug)]
struct Remembered<P: 'static> {
    method: &'static WrongMethod<P>,
    answers: RefCell<HashMap<String, i64>>,
}

impl<P> Remembered<P> {
    fn fits(&self, seen: &Evidence<P>) -> bool {
        let mut answers = self.answers.borrow_mut();
        let own = || (self.method.answer)(&seen.puzzle);
        seen.answer
            .is_some_and(|answer| answer == *answers.entry(seen.input.clone()).or_insert_with(own))
    }
}

impl<'a, P: Puzzle> Diagnosis<'a, P> {
    /// The diagnosis of programs for this judge.
    pub fn new(judge: &'a Judge<P>) -> Self {
        let own = P::WRONG_METHODS
            .iter()
            .filter(|method| method.mistake.judges.contains(&judge.about.name));
        Self {
            judge,
            methods: own.map(|method| Remembered { method, answers: RefCell::default() }).collect(),
        }
    }

    /// A run on `test` that gave this `output`, or crashed. `None` if the judge has no known mistakes.
    pub fn evidence(
        &self,
        test: &Test<P>,
        output: Option<&str>,
        is_right: bool,
    ) -> Option<Evidence<P>> {
        let case = test.cases.first().filter(|_| !self.methods.is_empty())?;
        let answer = output.and_then(|output| output.trim().parse().ok());
        Some(Evidence {
            puzzle: case.puzzle.clone(),
            input: self.judge.write(test),
            answer,
            is_right,
        })
    }

    /// The mistakes of the methods that gave all of the program's outputs, some of them wrong.
    fn suspects(&self, evidence: &[Evidence<P>]) -> Vec<&'static Mistake> {
        // The wrong outputs go first, since they rule out the most.
        let (right, wrong): (Vec<_>, Vec<_>) = evidence.iter().partition(|seen| seen.is_right);
        let fits = |method: &&Remembered<P>| {
            !wrong.is_empty() && wrong.iter().chain(&right).all(|seen| method.fits(seen))
        };
        self.methods.iter().filter(fits).map(|remembered| remembered.method.mistake).collect()
    }

    /// Whether more evidence could yet name a mistake.
    pub fn has_suspects(&self, evidence: &[Evidence<P>]) -> bool {
        !self.suspects(evidence).is_empty()
    }

    /// The mistake that the evidence fits, unless it fits several.
    pub fn mistake(&self, evidence: &[Evidence<P>]) -> Option<&'static Mistake> {
        let suspects = self.suspects(evidence);
        suspects.first().copied().filter(|&first| suspects.iter().all(|&other| other == first))
    }
}
