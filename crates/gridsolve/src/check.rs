//! `gridsolve check`.

use std::path::Path;

use gridsolve_judge::{assess, write_verdict};
use gridsolve_kit::input::{Claim, Claims};
use gridsolve_kit::judge::{Case, Judge, Test};
use gridsolve_kit::{ErrorKind, Lines, Options, Puzzle, Reader, Setup, Task, printable};

use crate::args::CheckArgs;
use crate::failure::{Exit, Failure, Result};
use crate::output::{plural, print};

use crate::{input, picture};

impl Task for &CheckArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?;
        let plan = self.plan.as_ref().or(self.output.as_ref()).expect("one of them is required");
        let setup: Setup<P> = input::setup(&self.options, &[&self.file, plan], judge)?;
        let options = &setup.settings.options();
        if self.output.is_some() {
            let judge = judge.ok_or_else(|| {
                Failure::new(
                    "--output needs a judge in place of the puzzle; `gridsolve judges` lists them",
                )
            })?;
            return check_output(
                judge,
                &input::test(&self.file, &setup, Some(judge))?,
                plan,
                options,
            );
        }
        if self.each && judge.is_none() {
            let unreadable = |error| input::placed(&input::name(&self.file, None), error);
            let mut reader = Reader::new(input::open(&self.file)?, true).map_err(unreadable)?;
            return self.check_each(plan, options, || {
                let has_more = reader.has_more().map_err(unreadable)?;
                has_more.then(|| input::next(&self.file, &mut reader, &setup)).transpose()
            });
        }
        let test = input::test(&self.file, &setup, judge)?;
        if self.each {
            let mut cases = test.cases.into_iter();
            return self.check_each(plan, options, || Ok(cases.next().map(|case| case.puzzle)));
        }
        let [Case { puzzle, .. }] = &test.cases[..] else {
            let count = test.cases.len();
            return Err(Failure::new(format_args!(
                "this input has {count} cases; for a plan for each, give --each"
            )));
        };
        let claim = input::told(&input::name(plan, None), Claim::read(input::open(plan)?, puzzle))?;
        picture::admit(&self.pictures, 1)?;
        self.check(puzzle, &claim, options, "")
    }
}

fn check_output<P: Puzzle>(
    judge: &Judge<P>,
    test: &Test<P>,
    path: &Path,
    options: &Options,
) -> Result<Exit> {
    const MOST_BYTES: u64 = 256 << 20;
    let unreadable = |error| input::placed(&input::name(path, None), error);
    let (_, output) = Lines::new(input::open(path)?)
        .and_then(|mut lines| lines.rest(MOST_BYTES, "the output"))
        .map_err(unreadable)?;
    let solved = judge.solve(test, options)?;
    print(|out| write_verdict(out, judge, &solved, &output))?;
    Ok(if assess(judge, &solved, &output).is_ok() { Exit::Done } else { Exit::Fault })
}

impl CheckArgs {
    /// `place` opens the message of a fault.
    fn check<P: Puzzle>(
        &self,
        puzzle: &P,
        claim: &Claim<P>,
        options: &Options,
        place: &str,
    ) -> Result<Exit> {
        match claim.check(puzzle, options) {
            Ok(score) => {
                print(|out| writeln!(out, "{score}"))?;
                picture::present(&self.pictures, puzzle, &claim.plan, false).map(|()| Exit::Done)
            }
            Err(why) if why.kind() == ErrorKind::Unproven => Err(why.after(place).into()),
            Err(why) => print(|out| writeln!(out, "{place}{why}")).map(|()| Exit::Fault),
        }
    }

    /// Ends at the first plan that fails.
    fn check_each<P: Puzzle>(
        &self,
        plans: &Path,
        options: &Options,
        mut next: impl FnMut() -> Result<Option<P>>,
    ) -> Result<Exit> {
        let name = input::name(plans, None);
        let unreadable = |error| input::placed(&name, error);
        let mut claims = Claims::new(input::open(plans)?).map_err(unreadable)?;
        let file = input::name(&self.file, None);
        let mut count = 0;
        loop {
            let puzzle = match (next()?, claims.has_more().map_err(unreadable)?) {
                (Some(puzzle), true) => puzzle,
                (None, false) => return Ok(Exit::Done),
                (Some(_), false) => {
                    return Err(Failure::new(format_args!(
                        "{name} ends after {count} plan{}, but {file} has more",
                        plural(count)
                    )));
                }
                (None, true) => {
                    return Err(Failure::new(format_args!(
                        "{file} ends after {count}, but {name} has more plans"
                    )));
                }
            };
            count += 1;
            let claim = input::told(&name, claims.read(&puzzle))?;
            let called =
                puzzle.name().map_or(String::new(), |name| format!(" `{:.80}`", printable(name)));
            if self.check(&puzzle, &claim, options, &format!("level {count}{called}: "))?
                == Exit::Fault
            {
                return Ok(Exit::Fault);
            }
        }
    }
}
