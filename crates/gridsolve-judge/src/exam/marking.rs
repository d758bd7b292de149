//! Runs each program on a judge's tests.

use std::collections::HashSet;

use gridsolve_kit::judge::{Solved, Test};
use gridsolve_kit::{Puzzle, printable};

use super::Exam;
use super::marks::{Marks, Row};
use super::roster::{Submission, in_turn};
use super::sheet::Sheet;
use crate::Result;
use crate::diagnosis::Diagnosis;
use crate::paths::cannot;
use crate::program::{Host, Program, Unbuilt, typed};
use crate::trial::{Hint, Symptom, Trial, Verdict, hint, withheld};
use crate::{Console, Problem, test_name};

/// The tests only get larger, so after this many time-outs in a row the others are not run.
const MOST_TIME_OUTS: usize = 3;

type SolvedTest<'a, P> = (&'a Test<P>, Vec<Solved<'a, P>>);

/// A judge's tests, solved once for all programs.
pub(super) struct Marker<'a, P: Puzzle> {
    exam: &'a Exam,
    judge: &'a Problem<P>,
    tests: Vec<SolvedTest<'a, P>>,
    diagnosis: Diagnosis<'a, P>,
    /// Whether each program gets one line, and not one for each test.
    is_class: bool,
    console: &'a dyn Console,
}

#[derive(Default)]
pub(super) struct Marked {
    /// After Ctrl-C, only the programs whose verdict was known.
    pub(super) all: Vec<Marks>,
    pub(super) was_interrupted: bool,
}

#[derive(PartialEq)]
enum End {
    Reached,
    Interrupted,
}

impl<'a, P: Puzzle> Marker<'a, P> {
    pub(super) fn new(
        exam: &'a Exam,
        judge: &'a Problem<P>,
        tests: Vec<SolvedTest<'a, P>>,
        console: &'a dyn Console,
    ) -> Self {
        Self {
            exam,
            judge,
            tests,
            diagnosis: Diagnosis::new(judge),
            is_class: exam.is_class(),
            console,
        }
    }

    pub(super) fn sheet(&self) -> Sheet<'a> {
        Sheet {
            exam: self.exam,
            judge: self.judge.about.name,
            tests: self.tests.len(),
            is_class: self.is_class,
        }
    }

    /// With no submissions, the one program is the command.
    pub(super) fn mark_all(&self, submissions: &[Submission], host: &Host) -> Result<Marked> {
        let mut marked = Marked::default();
        let mut helpers = HashSet::new();
        let count = submissions.len().max(1);
        let submissions = in_turn(submissions, host);
        for at in 0..count {
            let submission = submissions.get(at).copied();
            if submission.is_some_and(|submission| helpers.contains(&submission.path)) {
                continue;
            }
            let program = submission.map_or_else(|| typed(&self.exam.command), Submission::name);
            let label = format!("{:.40}", printable(&program));
            let show = |share: f64| {
                self.console.progress((at as f64 + share) / count as f64, &|| label.clone())
            };
            show(0.0);
            let mut marks = Marks { program, ..Marks::default() };
            marked.was_interrupted =
                self.mark(submission, host, &mut marks, show)? == End::Interrupted;
            helpers.extend(marks.files.helpers.iter().cloned());
            let errors = marks.fault.as_ref().map(|(_, trial)| &trial.outcome.errors);
            let said = errors.or(marks.compiler_said.as_ref());
            marks.hints.extend(said.and_then(|said| withheld(&marks.files.withheld, said)));
            if marked.was_interrupted {
                self.console.say(&format!(
                    "interrupted after {} of {} tests",
                    marks.rows.len(),
                    self.tests.len()
                ));
            }
            if !marked.was_interrupted || marks.verdict() != Verdict::Passed {
                self.console.print(&|out| self.sheet().print(out, &marks))?;
                for hint in marks.hints.iter().filter(|_| !self.is_class) {
                    self.console.say(&format!("note: {hint}"));
                }
                marked.all.push(marks);
            }
            if marked.was_interrupted {
                break;
            }
        }
        Ok(marked)
    }

    fn mark(
        &self,
        submission: Option<&Submission>,
        host: &Host,
        marks: &mut Marks,
        show: impl Fn(f64),
    ) -> Result<End> {
        let program = match submission {
            None => Ok(Program::of_command(&self.exam.command, host)?),
            Some(Submission { source: Ok(source), place, .. }) => {
                Program::of_source(source, *place, host, &mut marks.files)?
            }
            Some(Submission { source: Err(why), .. }) => Err(Unbuilt::NotTried(why.clone())),
        };
        match program {
            Ok(program) => return self.run_tests(&program, marks, show),
            Err(Unbuilt::Interrupted) => return Ok(End::Interrupted),
            Err(Unbuilt::Error(said) | Unbuilt::TooMuch(said)) => marks.compiler_said = Some(said),
            Err(Unbuilt::NotTried(why)) if self.is_class => marks.not_judged = Some(why),
            Err(Unbuilt::NotTried(why)) => {
                return Err(cannot("build", marks.program.as_ref(), why));
            }
        }
        Ok(End::Reached)
    }

    fn run_tests(&self, program: &Program, marks: &mut Marks, show: impl Fn(f64)) -> Result<End> {
        let count = self.tests.len();
        let mut symptom = None;
        let mut has_printed = false;
        let mut evidence = Vec::new();
        for (at, (test, solved)) in self.tests.iter().enumerate() {
            show(at as f64 / count as f64);
            let trial = match Trial::run(self.judge, test, solved, program, true) {
                Ok(Some(trial)) => trial,
                Ok(None) => return Ok(End::Interrupted),
                // A program that damages its own folder must not end the run of the others.
                Err(failure) if self.is_class => {
                    program.expect_room(&failure.to_string())?;
                    marks.not_judged = Some(failure.to_string());
                    break;
                }
                Err(failure) => return Err(failure),
            };
            has_printed |= !trial.outcome.output.trim().is_empty();
            if trial.verdict != Verdict::Passed {
                symptom = match (&marks.fault, symptom) {
                    (None, _)
                        if trial.passes_without_last_newline(self.judge, solved, program)? =>
                    {
                        Some(Symptom::LastNewline)
                    }
                    (None, _) => Symptom::of(&trial),
                    (_, Some(Symptom::LastNewline)) => symptom,
                    _ => symptom.filter(|_| Symptom::of(&trial) == symptom),
                };
            }
            evidence.extend(trial.evidence(&self.diagnosis, test));
            let row = Row::of(test_name(at, count, test), &trial);
            if !(self.is_class || self.exam.conditions.is_json)
                && (self.exam.is_verbose || !row.has_passed())
            {
                self.console.print(&|out| writeln!(out, "{row}"))?;
            }
            marks.add(row, trial);
            let left = count - marks.rows.len();
            if marks.last_time_outs() == MOST_TIME_OUTS && left > 0 {
                let cause = format!(
                    "{MOST_TIME_OUTS} tests in a row ran out of time, so the {left} larger ones were not run"
                );
                marks.hints.push(Hint::new(cause, "--time-limit gives more"));
                break;
            }
        }
        if let Some((_, trial)) = &marks.fault {
            let symptom = symptom.filter(|&symptom| symptom != Symptom::NoOutput || !has_printed);
            marks.hints.extend(hint(program, trial, symptom));
            marks.mistake = self.diagnosis.mistake(&evidence);
        }
        Ok(End::Reached)
    }
}
