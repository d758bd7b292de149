//! `gridsolve check`.

use gridsolve_kit::json::Claim;
use gridsolve_kit::judge::Case;
use gridsolve_kit::{Puzzle, Task};

use crate::args::CheckArgs;
use crate::failure::{Exit, Failure, Result};
use crate::output::print;
use crate::{input, picture};

impl Task for &CheckArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?;
        let setup = input::setup(&self.options, &[&self.file, &self.plan], judge.is_some())?;
        let test = input::test(&self.file, &setup, judge)?;
        let [Case { puzzle, .. }] = &test.cases[..] else {
            return Err(Failure::new(format_args!(
                "check takes one case, and this input has {}",
                test.cases.len()
            )));
        };
        let claim = input::told(
            &input::name(&self.plan, None),
            Claim::read(input::open(&self.plan)?, puzzle),
        )?;
        picture::admit(&self.pictures, 1)?;
        match claim.check(puzzle) {
            Ok(score) => {
                print(|out| writeln!(out, "{score}"))?;
                picture::present(&self.pictures, puzzle, &claim.plan, false).map(|()| Exit::Done)
            }
            Err(why) => print(|out| writeln!(out, "{why}")).map(|()| Exit::Fault),
        }
    }
}
