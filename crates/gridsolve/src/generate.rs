//! `gridsolve gen`: prints what the kit's batch makes, or writes it into a folder with the answers.

mod folder;

use std::io::Write;
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Batch, Puzzle, Recipe, Task, admit};

use crate::args::GenArgs;
use crate::failure::{Exit, Result, shown};

use crate::input;
use crate::output::{is_closed, plural, print, say};
use crate::progress::Bar;

impl Task for &GenArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?.map(Judge::with_tests).transpose()?;
        admit::<P>(self.json.then_some("gen --json"))?;
        let recipe = input::recipe(&self.options, judge.is_some())?;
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
        let options = recipe.options.clone().effort(Duration::ZERO);
        let mut batch =
            Batch::new(recipe, judge, self.out.is_some(), |made, count| show(bar, made, count))?;
        let Some(folder) = &self.out else { return self.print_all(&mut batch, bar) };
        folder::write(self, &mut batch, judge, folder, &options, bar)
    }

    /// The test as levels, if those were asked for.
    fn levels<P: Puzzle>(&self, test: &Test<P>) -> Result<Option<String>> {
        let lines = test.cases.iter().map(|case| Ok(case.puzzle.level()? + "\n"));
        self.json.then(|| lines.collect()).transpose()
    }

    fn print_all<P: Puzzle>(&self, batch: &mut Batch<P>, bar: &Bar) -> Result<Made> {
        let mut count = 0;
        while !is_closed()
            && let Some(test) = next(batch, bar)?
        {
            let levels = self.levels(&test)?;
            // A blank line parts the boards, as `solve --each` reads them.
            let parting = if count == 0 { "" } else { "\n" };
            let write = |out: &mut dyn Write| match levels {
                Some(levels) => out.write_all(levels.as_bytes()),
                None => write!(out, "{parting}").and_then(|()| batch.write(&test, out)),
            };
            bar.aside(|| print(write))?;
            count += 1;
            show(bar, count, batch.count());
        }
        Ok(Made { count, was_stopped: batch.was_stopped() })
    }
}
