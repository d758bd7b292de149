//! `gridsolve gen`: prints what the kit's batch makes, or writes it into a folder with the answers.

mod folder;
mod manifest;

use std::io::Write;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Batch, Purpose, Puzzle, Recipe, Task, levels};

use crate::args::GenArgs;
use crate::failure::{Exit, Failure, Result, shown};

use crate::input;
use crate::output::{is_closed, plural, print, say};
use crate::progress::Bar;

impl Task for &GenArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?.map(Judge::with_tests).transpose()?;
        if self.json && P::LEVELS.is_none() {
            return Err(Failure::new(format_args!(
                "{} has no levels, so gen takes no --json for it",
                P::NAME
            )));
        }
        let recipe = input::recipe(&self.options, judge)?;
        let bar = Bar::ticking();
        let made = self.make(recipe, judge, &bar);
        bar.end();
        let Made { count, was_stopped } = made?;
        if let Some(folder) = &self.out {
            say(format_args!("wrote {count} test{} to {}", plural(count), shown(folder)));
        }
        if was_stopped {
            say(format_args!("note: the --time-limit ran out after {count}"));
            return Ok(Exit::Unproven);
        }
        Ok(Exit::Done)
    }
}

#[derive(Default)]
struct Made {
    count: usize,
    was_stopped: bool,
}

fn show(bar: &Bar, made: usize, count: usize) {
    bar.show(made as f64 / count as f64, || format!("{made} of {count} made"));
}

fn next<P: Puzzle>(batch: &mut Batch<P>, bar: &Bar) -> Result<Option<Test<P>>> {
    let test = batch.make_next()?;
    for note in batch.take_notes() {
        bar.say(&format!("note: {note}"));
    }
    Ok(test)
}

impl GenArgs {
    fn make<P: Puzzle>(
        &self,
        recipe: Recipe<P>,
        judge: Option<&'static Judge<P>>,
        bar: &Bar,
    ) -> Result<Made> {
        let options = recipe.options.clone();
        let purpose =
            if self.out.is_some() { gridsolve_judge::for_tests() } else { Purpose::Inputs };
        let mut batch = Batch::new(recipe, judge, purpose, |made, count| show(bar, made, count))?;
        let Some(folder) = &self.out else { return self.print_all(&mut batch, bar) };
        folder::write(self, &mut batch, judge, folder, &options, bar)
    }

    /// The test as a level, if those were asked for. A level is one case, so the test loses any others.
    fn level<P: Puzzle>(&self, test: &mut Test<P>) -> Result<Option<String>> {
        if !self.json {
            return Ok(None);
        }
        test.cases.truncate(1);
        Ok(Some(levels::<P>()?.write(&test.cases[0].puzzle)? + "\n"))
    }

    fn print_all<P: Puzzle>(&self, batch: &mut Batch<P>, bar: &Bar) -> Result<Made> {
        let mut count = 0;
        while !is_closed()
            && let Some(mut test) = next(batch, bar)?
        {
            let level = self.level(&mut test)?;
            // A blank line parts the boards, as `solve --each` reads them.
            let parting = if count == 0 { "" } else { "\n" };
            let write = |out: &mut dyn Write| match level {
                Some(level) => out.write_all(level.as_bytes()),
                None => write!(out, "{parting}").and_then(|()| batch.write(&test, out)),
            };
            bar.aside(|| print(write))?;
            count += 1;
            show(bar, count, batch.count());
        }
        Ok(Made { count, was_stopped: batch.was_stopped() })
    }
}
