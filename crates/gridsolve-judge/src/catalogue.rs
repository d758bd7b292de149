//! What the judge knows of a puzzle: how programs get it wrong, and how an input gets simpler.

use gridsolve_kit::{Ask, Options, Puzzle};

/// All that the judge needs of one puzzle, beside the kit's forms.
#[derive(Debug)]
pub struct Catalogue<P: 'static> {
    /// Those that tests should defeat, and those that a program is held against.
    pub wrong_methods: &'static [WrongMethod<P>],
    /// Puzzles like this one with fewer cells, the most promising first.
    pub smaller: fn(&P) -> Vec<P>,
    /// Puzzles of this size with less in them. Every puzzle of one size should have as many, so that
    /// a pass through them can keep its place.
    pub plainer: fn(&P) -> Vec<P>,
}

/// What a learner is told.
#[derive(Debug, PartialEq)]
pub struct Mistake {
    /// Its name in JSON.
    pub name: &'static str,
    /// Words that follow "a program that".
    pub fault: &'static str,
    /// The right idea, in whole sentences.
    pub remedy: &'static str,
    /// Those that it is looked for on. Each has one case, and prints its answer alone.
    pub judges: &'static [&'static str],
}

/// A plausible way to get a puzzle wrong.
#[derive(Debug)]
pub struct WrongMethod<P> {
    conduct: Conduct<P>,
    pub(crate) test: Option<&'static str>,
    pub(crate) mistake: Option<&'static Mistake>,
}

#[derive(Debug)]
enum Conduct<P> {
    Answers(fn(&P) -> i64),
    IsFooled(fn(&P) -> bool),
}

impl<P: Puzzle> WrongMethod<P> {
    /// One that gives these answers.
    pub const fn answering(answer: fn(&P) -> i64) -> Self {
        Self { conduct: Conduct::Answers(answer), test: None, mistake: None }
    }

    /// A kind of method, of which it is only known which puzzles fool it.
    pub const fn fooled_by(is_fooled: fn(&P) -> bool) -> Self {
        Self { conduct: Conduct::IsFooled(is_fooled), test: None, mistake: None }
    }

    /// Has tests sifted for inputs that defeat it, and gives those this name.
    #[must_use]
    pub const fn defeated_in(self, test: &'static str) -> Self {
        Self { test: Some(test), ..self }
    }

    /// Has a program that gives its answers told of this mistake.
    #[must_use]
    pub const fn making(self, mistake: &'static Mistake) -> Self {
        Self { mistake: Some(mistake), ..self }
    }

    pub(crate) fn answer(&self, puzzle: &P) -> Option<i64> {
        let Conduct::Answers(answer) = self.conduct else { return None };
        Some(answer(puzzle))
    }

    pub(crate) fn is_fooled(&self, puzzle: &P) -> bool {
        match self.conduct {
            Conduct::Answers(answer) => puzzle
                .solve(&Options::new(), Ask::Best)
                .is_ok_and(|right| right.answer != answer(puzzle)),
            Conduct::IsFooled(is_fooled) => is_fooled(puzzle),
        }
    }
}
