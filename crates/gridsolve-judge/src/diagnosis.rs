//! Names a program's mistake, where its outputs are those of a known wrong method.
//!
//! One mistake may have several methods. "The first solution found" depends on the order of the
//! search, for one, so each usual order is a method.

use std::cell::RefCell;
use std::collections::HashMap;

use gridsolve_kit::Puzzle;
use gridsolve_kit::judge::Test;

use crate::{Mistake, Problem, WrongMethod};

/// What a program did with one input.
#[derive(Debug)]
pub struct Evidence<P> {
    puzzle: P,
    input: String,
    /// `None` for a crash, or an output that is no number.
    answer: Option<i64>,
    is_right: bool,
}

/// Holds programs against a judge's wrong methods, and works out each answer of those only once.
#[derive(Debug)]
pub struct Diagnosis<'a, P: Puzzle> {
    judge: &'a Problem<P>,
    methods: Vec<Remembered<P>>,
}

#[derive(Debug)]
struct Remembered<P: 'static> {
    method: &'static WrongMethod<P>,
    mistake: &'static Mistake,
    answers: RefCell<HashMap<String, Option<i64>>>,
}

impl<P: Puzzle> Remembered<P> {
    fn fits(&self, seen: &Evidence<P>) -> bool {
        let mut answers = self.answers.borrow_mut();
        let own = || self.method.answer(&seen.puzzle);
        seen.answer.is_some_and(|answer| {
            Some(answer) == *answers.entry(seen.input.clone()).or_insert_with(own)
        })
    }
}

impl<'a, P: Puzzle> Diagnosis<'a, P> {
    /// The diagnosis of programs for this judge.
    pub fn new(judge: &'a Problem<P>) -> Self {
        let remembered = |method: &'static WrongMethod<P>| {
            let mistake =
                method.mistake.filter(|mistake| mistake.judges.contains(&judge.about.name))?;
            Some(Remembered { method, mistake, answers: RefCell::default() })
        };
        Self {
            judge,
            methods: judge.catalogue.wrong_methods.iter().filter_map(remembered).collect(),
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
        self.methods.iter().filter(fits).map(|remembered| remembered.mistake).collect()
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
