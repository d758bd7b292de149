//! An online judge's problem as data: its form, its limits and its output.

mod batch;
mod fields;
mod form;
mod output;

use std::io::Read;
use std::ops::RangeInclusive;

pub use fields::{read_numbers, read_rows};
pub use form::{Class, Form, Habits};
use grid_core::text::{Line, Lines};
use grid_core::{Options, Parsed, ReadError, ReadErrorKind, Rng, SolveError};
pub use output::{Answer, Fault, Words};

use crate::{Ask, Error, IMPOSSIBLE, Puzzle, Recipe, Report};

pub(crate) const UNSOLVABLE: &str =
    "this case cannot be solved, though the judge promises that it can";

/// What can be said of a judge without its puzzle's type.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The name on the command line. One that is a number is Baekjoon's, and may follow `boj`.
    pub name: &'static str,
    /// The problem's home and title.
    pub problem: &'static str,
    /// Its limits, in words that can follow "it takes".
    pub limits: &'static str,
    /// Whether its inputs can be made as well as read.
    pub has_tests: bool,
    /// The file that its programs usually read, where that is not standard input.
    pub input_file: Option<&'static str>,
}

impl About {
    /// A judge that has tests.
    pub const fn new(name: &'static str, problem: &'static str, limits: &'static str) -> Self {
        Self { name, problem, limits, has_tests: true, input_file: None }
    }

    /// Whether it is one of Baekjoon's, whose names are numbers.
    pub fn is_baekjoons(&self) -> bool {
        self.name.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// One problem.
#[derive(Debug)]
pub struct Judge<P: Puzzle> {
    /// Its name and description.
    pub about: About,
    /// The limits of a side, or of whatever else says how large a case is.
    pub sizes: RangeInclusive<usize>,
    /// How the cases make a file.
    pub framing: Framing,
    /// How one case is read, written and made.
    pub form: &'static dyn Form<P>,
    /// What a right program prints.
    pub output: Output<P>,
}

/// How the cases make a file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Framing {
    /// There is one.
    One,
    /// Their number comes first, and is at most this.
    Counted(usize),
    /// Each begins with a name of one word, and this name ends the file.
    NamedUntil(&'static str),
    /// They go on to the end.
    ToTheEnd,
}

/// What a right program prints.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output<P: Puzzle> {
    /// Each case's answer on a line, with this word for an impossible one.
    Answer(&'static str),
    /// The sum of the cases' answers.
    Sum,
    /// These lines for each case.
    Exactly(fn(&Solved<P>) -> String),
    /// These lines for each case, or any other words that the second function takes and accepts.
    Replayed(fn(&Solved<P>) -> String, Replay<P>),
}

/// Takes a case's words of a program's output, or says why they are wrong.
pub type Replay<P> = fn(&Solved<P>, &mut Words) -> Result<(), String>;

/// One puzzle of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Case<P> {
    /// Its name, where the judge has those.
    pub name: String,
    /// The puzzle.
    pub puzzle: P,
}

/// One input file.
#[derive(Clone, Debug, PartialEq)]
pub struct Test<P> {
    /// What it was made to try.
    pub kind: &'static str,
    /// Its cases.
    pub cases: Vec<Case<P>>,
}

/// A case with its solution.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solved<'a, P: Puzzle> {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The case.
    pub case: &'a Case<P>,
    /// Its solution.
    pub report: Report<P::Plan>,
}

impl<'a, P: Puzzle> Solved<'a, P> {
    /// The case with this `number`, from 1, and its solution.
    pub fn new(number: usize, case: &'a Case<P>, report: Report<P::Plan>) -> Self {
        Self { number, case, report }
    }
}

impl<P: Puzzle> Test<P> {
    /// A test of these puzzles, with names that catch a careless look for the last one.
    pub fn of(kind: &'static str, puzzles: impl IntoIterator<Item = P>) -> Self {
        let name = |at: usize| format!("{}{}", ["case_", "end", "O#", "End_"][at % 4], at + 1);
        Self {
            kind,
            cases: puzzles
                .into_iter()
                .enumerate()
                .map(|(at, puzzle)| Case { name: name(at), puzzle })
                .collect(),
        }
    }

    /// The cells of all its cases.
    pub fn cells(&self) -> usize {
        self.cases.iter().map(|case| case.puzzle.cells()).sum()
    }
}

impl<P: Puzzle> Judge<P> {
    /// The puzzle's judge of this name, or with `None` its first.
    ///
    /// # Errors
    /// If the name is not that of one of its judges.
    pub fn named(name: Option<&str>) -> Result<&'static Self, Error> {
        if P::JUDGES.is_empty() {
            return Err(Error::new(format_args!("{} has no judge", P::NAME)));
        }
        P::JUDGES.iter().find(|judge| name.is_none_or(|name| judge.about.name == name)).ok_or_else(
            || {
                let owner = crate::entries()
                    .into_iter()
                    .find(|entry| entry.judges.iter().any(|judge| Some(judge.name) == name));
                Error::naming(format_args!(
                    "that --judge is for {}, not for {}",
                    owner.map_or("no puzzle", |owner| owner.name),
                    P::NAME
                ))
            },
        )
    }

    /// Itself, if its inputs can be made as well as read.
    ///
    /// # Errors
    /// If they cannot.
    pub fn with_tests(&self) -> Result<&Self, Error> {
        let About { name, has_tests, .. } = self.about;
        let refusal =
            || Error::new(format_args!("{name} is only a form to read, for solve and check"));
        has_tests.then_some(self).ok_or_else(refusal)
    }

    /// Reads a whole input file, and so validates it.
    ///
    /// # Errors
    /// If it is malformed, or outside the judge's limits.
    pub fn read(&self, input: impl Read) -> Result<Parsed<Test<P>>, ReadError> {
        let mut cases = Vec::new();
        let read = self.read_each(input, |case| {
            let keeps_promise = self.keeps_promise(&case.puzzle);
            cases.push(case);
            keeps_promise
        })?;
        Ok(read.map(|()| Test { kind: "", cases }))
    }

    /// Like [`Judge::read`], but gives `take` each case as it is read, and keeps none.
    /// `take` says whether the case can be solved, which a judge that prints a sum promises.
    ///
    /// # Errors
    /// As for [`Judge::read`], perhaps after some cases have been taken.
    pub fn read_each(
        &self,
        input: impl Read,
        mut take: impl FnMut(Case<P>) -> bool,
    ) -> Result<Parsed<()>, ReadError> {
        const MOST_CASES: usize = 1_000_000;
        Lines::new(input)?.parse(|lines| {
            let top = lines.next_number()?;
            lines.leads_to(|line| self.form.opens_case(line))?;
            let has_lead = lines.next_number()? > top;
            let most = match self.framing {
                Framing::One => 1,
                Framing::Counted(most) => {
                    read_numbers(lines, [("the number of cases", 1..=most)])?[0]
                }
                _ => MOST_CASES,
            };
            let mut count = 0;
            while count < most {
                let name = match self.framing {
                    Framing::NamedUntil(end) => {
                        fields::read_word(lines, format_args!("a case's name or `{end}`"))?
                    }
                    _ => String::new(),
                };
                match self.framing {
                    Framing::NamedUntil(end) if name == end => break,
                    Framing::ToTheEnd if count > 0 && lines.is_at_end()? => break,
                    Framing::ToTheEnd if has_lead && lines.peek(0)?.is_some_and(Line::is_fence) => {
                        break;
                    }
                    _ => {}
                }
                let line = lines.next_number()?;
                let has_plan = take(Case { name, puzzle: self.form.read(lines, &self.sizes)? });
                if !has_plan && matches!(self.output, Output::Sum) {
                    return Err(ReadError::new(ReadErrorKind::Impossible, line, 1, "", UNSOLVABLE));
                }
                count += 1;
            }
            lines.expect_end(format_args!("case {count}"))
        })
    }

    /// The input file of a test.
    pub fn write(&self, test: &Test<P>) -> String {
        let case = |case: &Case<P>| match self.framing {
            Framing::NamedUntil(_) => format!("{}\n{}", case.name, self.form.write(&case.puzzle)),
            _ => self.form.write(&case.puzzle),
        };
        let cases: String = test.cases.iter().map(case).collect();
        match self.framing {
            Framing::Counted(_) => format!("{}\n{cases}", test.cases.len()),
            Framing::NamedUntil(end) => format!("{cases}{end}\n"),
            _ => cases,
        }
    }

    /// Whether the judge could give this case: it must read back from the judge's form.
    pub fn allows(&self, puzzle: &P) -> bool {
        let text = self.form.write(puzzle);
        Lines::new(text.as_bytes())
            .and_then(|mut lines| self.form.read(&mut lines, &self.sizes))
            .is_ok_and(|read| read == *puzzle)
            && self.form.could_give(puzzle)
            && self.keeps_promise(puzzle)
    }

    fn keeps_promise(&self, puzzle: &P) -> bool {
        let is_impossible = || {
            puzzle.solve(&Options::new(), Ask::Any).is_ok_and(|report| report.answer == IMPOSSIBLE)
        };
        !matches!(self.output, Output::Sum) || !is_impossible()
    }

    /// Solves a test as far as judging a program needs.
    ///
    /// # Errors
    /// Those of the solver, and [an unproven one](crate::ErrorKind::Unproven) unless all that is proven.
    pub fn solve<'a>(
        &self,
        test: &'a Test<P>,
        options: &Options,
    ) -> Result<Vec<Solved<'a, P>>, Error> {
        let ask = if self.form.habits().takes_any_plan { Ask::Any } else { Ask::Best };
        self.prove(test, options, ask)
    }

    /// Solves a test with the best plans, also where the judge takes any.
    ///
    /// # Errors
    /// As for [`Judge::solve`].
    pub fn model_plans<'a>(
        &self,
        test: &'a Test<P>,
        options: &Options,
    ) -> Result<Vec<Solved<'a, P>>, Error> {
        self.prove(test, options, Ask::Best)
    }

    /// The output that is saved as a test's answer.
    ///
    /// # Errors
    /// As for [`Judge::solve`].
    pub fn model_answer(&self, test: &Test<P>, options: &Options) -> Result<String, Error> {
        Ok(self.answer(&self.model_plans(test, options)?))
    }

    fn prove<'a>(
        &self,
        test: &'a Test<P>,
        options: &Options,
        ask: Ask,
    ) -> Result<Vec<Solved<'a, P>>, Error> {
        let has_effort = P::SETTINGS.iter().any(|setting| setting.flag == "--effort");
        let advice = if has_effort { "; a longer --effort may prove it" } else { "" };
        let solved = test.solve(options, ask).map_err(|error| match error {
            SolveError::OutOfMemory { .. } => error.into(),
            _ => Error::unproven(format_args!("the right output is not known: {error}{advice}")),
        })?;
        let shows_plan = matches!(self.output, Output::Exactly(_));
        let is_open = |Solved { report, .. }: &&Solved<P>| {
            !report.is_optimal() || (shows_plan && !report.is_least)
        };
        let Some(Solved { number, report, .. }) =
            solved.iter().find(is_open).filter(|_| ask != Ask::Any)
        else {
            return Ok(solved);
        };
        let doubt = report.doubt(P::AIM).unwrap_or("the tie between its best plans is open".into());
        Err(Error::unproven(format_args!(
            "the right output is not known: in case {number}, {doubt}{advice}"
        )))
    }

    /// Makes a case of the judge's form and limits.
    ///
    /// # Errors
    /// If the recipe gives none.
    pub fn make(&self, recipe: &Recipe<P>, family: usize, seed: u64) -> Result<P, Error> {
        let mut recipe = recipe.clone();
        recipe.size = recipe
            .size
            .or_else(|| Some(self.form.extent(Class::Largest, &self.sizes, &mut Rng::new(0))));
        let made = Some(self.form.make(&recipe, family, seed)?)
            .filter(|puzzle| self.form.habits().makes_only_valid || self.allows(puzzle));
        made.ok_or_else(|| Error::naming(format_args!("that --judge takes {}", self.about.limits)))
    }

    /// The size of a test's largest case.
    pub fn size(&self, test: &Test<P>) -> usize {
        test.cases.iter().map(|case| self.form.size(&case.puzzle)).max().unwrap_or(0)
    }

    /// The most cases that a made test has.
    pub fn most_cases(&self) -> usize {
        match self.framing {
            Framing::One => 1,
            Framing::Counted(most) => most.min(50),
            _ => self.form.habits().real_length.unwrap_or(50),
        }
    }
}
