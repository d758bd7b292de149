//! `gridsolve solve`.

use std::io::Write;
use std::path::Path;

use gridsolve_kit::judge::{Answer, Case, Judge, Output, Solved};
use gridsolve_kit::output::write_report;
use gridsolve_kit::{Error, IMPOSSIBLE, Puzzle, Reader, Report, Setup, Task};

use crate::args::SolveArgs;
use crate::failure::{Exit, Result};
use crate::output::{is_closed, print, say};
use crate::search::{Searcher, out_of_time};
use crate::{input, picture};

impl Task for &SolveArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let mut searcher = Searcher::new(self.options.settings::<P>()?, self.verbose)?;
        let judge = self.subject.judge::<P>()?;
        let file = self.file.as_deref().unwrap_or(Path::new("-"));
        let setup: Setup<P> = input::setup(&self.options, &[file], judge)?;
        match judge {
            Some(judge) => self.solve_cases(file, judge, &mut searcher),
            None if self.each => self.solve_each(file, &setup, &mut searcher),
            None => self.solve_one(&input::puzzle(file, &setup)?, &mut searcher, ""),
        }
    }
}

impl SolveArgs {
    fn write<P: Puzzle>(
        &self,
        puzzle: &P,
        report: &Report<P::Plan>,
        out: &mut dyn Write,
    ) -> std::io::Result<()> {
        match report.best_plans {
            _ if self.json => write_report(out, puzzle, report),
            Some(plans) => writeln!(out, "{} {plans}", report.answer),
            None => writeln!(out, "{}", report.answer),
        }
    }

    /// `place` opens each message.
    fn solve_one<P: Puzzle>(
        &self,
        puzzle: &P,
        searcher: &mut Searcher<P>,
        place: &str,
    ) -> Result<Exit> {
        picture::admit(&self.pictures, 1)?;
        let report = searcher.solve(puzzle).map_err(|error| Error::from(error).after(place))?;
        print(|out| self.write(puzzle, &report, out))?;
        picture::present(&self.pictures, puzzle, &report.plan, self.json)?;
        report.note.inspect(|note| say(format_args!("note: {place}{note}")));
        let Some(doubt) = searcher.doubt(&report) else { return Ok(Exit::Done) };
        say(format_args!("note: {place}{doubt}"));
        Ok(Exit::Unproven)
    }

    /// Each answer is printed before more input is waited for.
    fn solve_each<P: Puzzle>(
        &self,
        file: &Path,
        setup: &Setup<P>,
        searcher: &mut Searcher<P>,
    ) -> Result<Exit> {
        let unreadable = |error| input::placed(&input::name(file, None), error);
        let mut reader = Reader::new(input::open(file)?, true).map_err(unreadable)?;
        let answer = |puzzle: &P, report: &Report<P::Plan>, text: &mut Vec<u8>| {
            self.write(puzzle, report, text).expect("a vector takes all");
        };
        let mut exit = Exit::Done;
        while !is_closed() {
            if searcher.was_interrupted() {
                say(format_args!("note: interrupted after board {}", reader.count()));
                return Ok(Exit::Unproven);
            }
            searcher.has_answered(reader.count());
            searcher.reads();
            if !reader.has_more().map_err(unreadable)? {
                break;
            } else if reader.count() > 0 && searcher.is_out_of_time() {
                searcher.has_read();
                say(out_of_time(reader.count()));
                return Ok(Exit::Unproven);
            }

            if !(self.verbose || self.pictures.show) {
                let answers = searcher.quietly(|prepared, options| {
                    reader.answer_arrived(setup, prepared, options, answer)
                });
                if !answers.is_empty() {
                    print(|out| out.write_all(&answers))?;
                    continue;
                }
            }
            searcher.reads();
            let puzzle = input::next(file, &mut reader, setup)?;
            let place = input::name(file, Some(reader.count())) + ": ";
            match self.solve_one(&puzzle, searcher, &place) {
                Ok(Exit::Done) => {}
                Ok(_) => exit = Exit::Unproven,
                // It was stopped before its first plan, but the earlier answers stand.
                Err(_) if reader.count() > 1 && searcher.is_out_of_time() => {
                    say(out_of_time(reader.count() - 1));
                    return Ok(Exit::Unproven);
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(exit)
    }

    /// The cases are solved as they are read, but nothing is printed unless all of them are good.
    fn solve_cases<P: Puzzle>(
        &self,
        file: &Path,
        judge: &Judge<P>,
        searcher: &mut Searcher<P>,
    ) -> Result<Exit> {
        let is_drawn = self.pictures.show || self.pictures.svg.is_some();
        let mut answer = Answer::new(if self.json { &Output::Sum } else { &judge.output });
        let mut json = Vec::new();
        let mut drawn = Vec::new();
        let mut doubts = Vec::new();
        let mut failure = None;
        let mut count = 0;
        let take = |case: Case<P>| {
            count += 1;
            let solved = searcher.solve(&case.puzzle);
            searcher.reads();
            let solved = match solved {
                Ok(report) => Solved::new(count, &case, report),
                Err(error) => {
                    failure.get_or_insert(Error::from(error));
                    return true;
                }
            };
            let has_plan = solved.report.answer != IMPOSSIBLE;
            answer.add(&solved);
            if self.json {
                write_report(&mut json, &case.puzzle, &solved.report).expect("a vector takes all");
            }
            doubts.extend(searcher.doubt(&solved.report).map(|doubt| (count, doubt)));
            if is_drawn {
                let plan = solved.report.plan;
                drawn.push((case.puzzle, plan));
            }
            has_plan
        };
        input::told(&input::name(file, None), judge.read_each(input::open(file)?, take))?;
        searcher.has_read();
        picture::admit(&self.pictures, count)?;
        failure.map_or(Ok(()), Err)?;

        print(|out| out.write_all(&if self.json { json } else { answer.finish().into_bytes() }))?;
        for (puzzle, plan) in &drawn {
            picture::present(&self.pictures, puzzle, plan, self.json)?;
        }
        for (number, doubt) in &doubts {
            let place = if count > 1 { format!("case {number}: ") } else { String::new() };
            say(format_args!("note: {place}{doubt}"));
        }
        Ok(if doubts.is_empty() { Exit::Done } else { Exit::Unproven })
    }
}
