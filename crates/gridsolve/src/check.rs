//! `gridsolve check`.

use std::path::Path;

use gridsolve_kit::json::{Claim, Claims};
use gridsolve_kit::judge::Case;
use gridsolve_kit::{Puzzle, Reader, Setup, Task, printable};

use crate::args::CheckArgs;
use crate::failure::{Exit, Failure, Result};
use crate::output::{plural, print};
use crate::{input, picture};

impl Task for &CheckArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?;
        let setup: Setup<P> =
            input::setup(&self.options, &[&self.file, &self.plan], judge.is_some())?;
        if self.each && judge.is_none() {
            let unreadable = |error| input::placed(&input::name(&self.file, None), &error);
            let mut reader = Reader::new(input::open(&self.file)?, true).map_err(unreadable)?;
            return self.check_each(&self.plan, || {
                let has_more = reader.has_more().map_err(unreadable)?;
                has_more.then(|| input::next(&self.file, &mut reader, &setup)).transpose()
            });
        }
        let test = input::test(&self.file, &setup, judge)?;
        if self.each {
            let mut cases = test.cases.into_iter();
            return self.check_each(&self.plan, || Ok(cases.next().map(|case| case.puzzle)));
        }
        let [Case { puzzle, .. }] = &test.cases[..] else {
            let count = test.cases.len();
            return Err(Failure::new(format_args!(
                "this input has {count} cases; for a plan for each, give --each"
            )));
        };
        let claim = input::told(
            &input::name(&self.plan, None),
            Claim::read(input::open(&self.plan)?, puzzle),
        )?;
        picture::admit(&self.pictures, 1)?;
        self.check(puzzle, &claim, "")
    }
}

impl CheckArgs {
    /// `place` opens the message of a fault.
    fn check<P: Puzzle>(&self, puzzle: &P, claim: &Claim<P>, place: &str) -> Result<Exit> {
        match claim.check(puzzle) {
            Ok(score) => {
                print(|out| writeln!(out, "{score}"))?;
                picture::present(&self.pictures, puzzle, &claim.plan, false).map(|()| Exit::Done)
            }
            Err(why) => print(|out| writeln!(out, "{place}{why}")).map(|()| Exit::Fault),
        }
    }

    /// Ends at the first plan that fails.
    fn check_each<P: Puzzle>(
        &self,
        plans: &Path,
        mut next: impl FnMut() -> Result<Option<P>>,
    ) -> Result<Exit> {
        let name = input::name(plans, None);
        let unreadable = |error| input::placed(&name, &error);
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
            if self.check(&puzzle, &claim, &format!("level {count}{called}: "))? == Exit::Fault {
                return Ok(Exit::Fault);
            }
        }
    }
}
