//! `gridsolve gen`: prints what the kit's batch makes, or writes it into a folder with the answers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Batch, Options, Puzzle, Task, admit};

use crate::args::{Format, GenArgs};
use crate::failure::{Exit, Failure, Result, shown};
use crate::files::{Staged, make_folder};
use crate::input;
use crate::output::{is_closed, plural, print, say};
use crate::progress::Bar;
use crate::trial::{test_name, with_tests};

impl Task for &GenArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = self.subject.judge::<P>()?.map(with_tests).transpose()?;
        admit::<P>(self.json.then_some("gen --json"))?;
        let recipe = input::recipe(&self.options, judge.is_some())?;
        let mut batch = Batch::new(recipe, judge, self.out.is_some())?;
        match &self.out {
            None => self.print_all(&mut batch)?,
            Some(folder) => {
                let judge = judge.map_or_else(|| Judge::named(None), Ok)?;
                self.write_set(&mut batch, judge, folder)?;
            }
        }
        Ok(Exit::Done)
    }
}

fn next<P: Puzzle>(batch: &mut Batch<P>, bar: &Bar) -> Result<Option<Test<P>>> {
    let test = batch.make_next()?;
    for note in batch.take_notes() {
        bar.say(&format!("note: {note}"));
    }
    Ok(test)
}

impl GenArgs {
    /// The test as levels, if those were asked for.
    fn levels<P: Puzzle>(&self, test: &Test<P>) -> Result<Option<String>> {
        let lines = test.cases.iter().map(|case| Ok(case.puzzle.level()? + "\n"));
        self.json.then(|| lines.collect()).transpose()
    }

    fn print_all<P: Puzzle>(&self, batch: &mut Batch<P>) -> Result<()> {
        let bar = Bar::new();
        // A blank line parts the boards, as `solve --each` reads them.
        let mut parting = "";
        while !is_closed()
            && let Some(test) = next(batch, &bar)?
        {
            let levels = self.levels(&test)?;
            print(|out| match levels {
                Some(levels) => out.write_all(levels.as_bytes()),
                None => write!(out, "{parting}").and_then(|()| batch.write(&test, out)),
            })?;
            parting = "\n";
        }
        Ok(())
    }

    fn write_set<P: Puzzle>(
        &self,
        batch: &mut Batch<P>,
        judge: &Judge<P>,
        folder: &Path,
    ) -> Result<()> {
        let answer_ending = match self.format {
            Format::Oj => "out",
            Format::Kattis => "ans",
        };
        let options = Options::new().effort(Duration::ZERO);
        let count = batch.count();
        let bar = Bar::new();
        let mut staged = Staged::new()?;
        for at in 0..count {
            bar.show(at as f64 / count as f64, || format!("test {} of {count}", at + 1));
            let Some(test) = next(batch, &bar)? else { break };
            let name = test_name(at, count, &test);
            let input = self.free(folder, &name, "in")?;
            let answer = self.free(folder, &name, answer_ending)?;
            let solved = test.solve(&options, false)?;
            let levels = self.levels(&test)?;
            if !solved.iter().all(|case| case.report.is_optimal()) {
                return Err(Failure::new(format_args!(
                    "an answer could not be proven at test {name}, so nothing was written"
                )));
            }
            make_folder(folder)?;
            staged.add(&input, |out| match levels {
                Some(levels) => out.write_all(levels.as_bytes()),
                None => batch.write(&test, out),
            })?;
            staged.add_text(&answer, &judge.answer(&solved))?;
        }
        drop(bar);
        staged.commit()?;
        say(format_args!("wrote {count} test{} to {}", plural(count), shown(folder)));
        Ok(())
    }

    /// The path of a test's file, if it may be written.
    fn free(&self, folder: &Path, name: &str, ending: &str) -> Result<PathBuf> {
        let path = folder.join(format!("{name}.{ending}"));
        if !self.force && path.symlink_metadata().is_ok() {
            return Err(Failure::file("write", &path, "it exists, and --force was not given"));
        }
        Ok(path)
    }
}
