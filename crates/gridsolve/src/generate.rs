//! `gridsolve gen`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Test, seed_of};
use gridsolve_kit::{Options, Puzzle, Recipe, Task, printable};

use crate::args::{Format, GenArgs};
use crate::failure::{Exit, Failure, Result, shown};
use crate::files::{Staged, make_folder};
use crate::input;
use crate::output::{is_closed, plural, print, say};
use crate::progress::Bar;
use crate::trial::test_name;

/// After this many repeats in a row, there are taken to be no more different inputs.
const MOST_REPEATS: usize = 64;
/// In one input of a judge that has several.
const CASES: u64 = 3;

type Take<'a, P> = dyn FnMut(usize, usize, Test<P>) -> Result<()> + 'a;

struct Maker<'a, P: Puzzle> {
    args: &'a GenArgs,
    recipe: Recipe<P>,
    /// The judge that was asked for.
    judge: Option<&'static Judge<P>>,
    families: &'static [&'static str],
    family: Option<usize>,
}

impl Task for &GenArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let maker = Maker::<P>::new(self)?;
        if let Some(folder) = &self.out {
            return maker.write_set(folder).map(|()| Exit::Done);
        }
        let print_test = &mut |at, _, test: Test<P>| {
            let level = maker.level(&test)?;
            // A blank line parts the boards, as `solve --each` reads them.
            print(|out| {
                write!(out, "{}", if at > 0 && !self.json { "\n" } else { "" })
                    .and_then(|()| maker.write(out, &test, level))
            })
        };
        match (self.count, self.presses.as_ref().filter(|presses| presses.start() < presses.end()))
        {
            (None, None) => {
                print_test(0, 1, maker.make(maker.family.unwrap_or(0), self.shape.seed)?)?
            }
            _ => maker.each(print_test)?,
        }
        Ok(Exit::Done)
    }
}

impl<'a, P: Puzzle> Maker<'a, P> {
    fn new(args: &'a GenArgs) -> Result<Self> {
        let judge = args.subject.judge::<P>()?.map(crate::trial::with_tests).transpose()?;
        let given = [("--presses", args.presses.is_some()), ("gen --json", args.json)];
        let mut recipe = input::recipe(&args.shape, &args.rules, &given, judge.is_some())?;
        recipe.presses.clone_from(&args.presses);
        if judge.is_some()
            && args.presses.as_ref().is_some_and(|presses| presses.start() < presses.end())
        {
            return Err(Failure::new("--judge cannot go with a range of --presses"));
        }
        let families = judge.map_or(P::FAMILIES, |judge| judge.form.families());
        let family = args.family.as_ref().map(|asked| {
            families.iter().position(|name| name.eq_ignore_ascii_case(asked)).ok_or_else(|| {
                Failure::new(format_args!(
                    "{} has no family `{}`; it has {}",
                    P::NAME,
                    printable(asked),
                    families.join(", ")
                ))
            })
        });
        Ok(Self { args, recipe, judge, families, family: family.transpose()? })
    }

    fn make(&self, family: usize, seed: u64) -> Result<Test<P>> {
        let puzzles = match self.judge {
            None => vec![P::generate(&self.recipe, family, seed)?],
            Some(judge) => {
                let seeds = (0..CASES)
                    .take(judge.most_cases())
                    .map(|case| if case == 0 { seed } else { seed_of(seed, case << 32) });
                seeds
                    .map(|seed| judge.make(&self.recipe, family, seed))
                    .collect::<std::result::Result<_, _>>()?
            }
        };
        Ok(Test::of(self.families[family], puzzles))
    }

    /// Gives `take` each test of a set, after its place and the number of tests.
    fn each(&self, take: &mut Take<P>) -> Result<()> {
        let args = self.args;
        let seed = self.args.shape.seed;
        let is_open = self.recipe.is_open() && self.family.is_none();
        let whole = match (&args.presses, self.judge, args.count) {
            (None, Some(judge), None) if is_open => Some(judge.test_set(seed)),
            (Some(presses), None, count)
                if presses.start() < presses.end() || args.out.is_none() =>
            {
                let count = count
                    .map_or((presses.end() - presses.start()).min(999_999) as usize + 1, |count| {
                        count as usize
                    });
                Some(
                    P::pack(&self.recipe, count, seed)?
                        .into_iter()
                        .map(|level| Test::of("level", [level]))
                        .collect(),
                )
            }
            _ => None,
        };
        if let Some(tests) = whole {
            let count = tests.len();
            return tests.into_iter().enumerate().try_for_each(|(at, test)| take(at, count, test));
        }

        let cases = self.judge.map_or_else(|| Judge::named(None), Ok)?.cases(seed, None);
        let nth = |number: u64| match (self.family, &args.presses) {
            _ if is_open => Ok(cases.nth(number)),
            // A size may have no unsolvable board; any other failure comes again from the first family.
            (None, None) => self
                .make(number as usize % self.families.len(), seed_of(seed, number))
                .or_else(|_| self.make(0, seed_of(seed, number))),
            (family, _) => self.make(family.unwrap_or(0), seed_of(seed, number)),
        };
        let count = args.count.unwrap_or(1) as usize;
        let mut numbers = 0..;
        let mut seen = HashSet::new();
        let mut has_run_out = false;
        for at in (0..count).take_while(|_| !is_closed()) {
            for (repeats, number) in numbers.by_ref().enumerate() {
                let test = nth(number)?;
                let mut text = Vec::new();
                self.write(&mut text, &test, None)?;
                let is_new = seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
                if !is_new && repeats == MOST_REPEATS {
                    say(format_args!(
                        "note: the different inputs ran out after {at}, so the others repeat"
                    ));
                    has_run_out = true;
                }
                if is_new || has_run_out {
                    take(at, count, test)?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// The test as levels, if those were asked for.
    fn level(&self, test: &Test<P>) -> Result<Option<String>> {
        let lines = test.cases.iter().map(|case| Ok(case.puzzle.level()? + "\n"));
        self.args.json.then(|| lines.collect()).transpose()
    }

    fn write(&self, out: &mut dyn Write, test: &Test<P>, level: Option<String>) -> io::Result<()> {
        match level.or_else(|| self.judge.map(|judge| judge.write(test))) {
            Some(text) => out.write_all(text.as_bytes()),
            None => test
                .cases
                .iter()
                .try_for_each(|case| case.puzzle.write(&self.recipe.setup.settings, out)),
        }
    }

    fn write_set(&self, folder: &Path) -> Result<()> {
        let answers = match self.args.format {
            Format::Oj => "out",
            Format::Kattis => "ans",
        };
        let judge = self.judge.map_or_else(|| Judge::named(None), Ok)?;
        let options = Options::new().effort(Duration::ZERO);
        let bar = Bar::new();
        let mut staged = Staged::new()?;
        let mut written = 0;
        let done = self.each(&mut |at, count, test| {
            bar.show(at as f64 / count as f64, || format!("test {} of {count}", at + 1));
            let name = test_name(at, count, &test);
            let paths = ["in", answers].map(|ending| folder.join(format!("{name}.{ending}")));
            if let Some(path) =
                paths.iter().find(|path| !self.args.force && path.symlink_metadata().is_ok())
            {
                return Err(Failure::file("write", path, "it exists, and --force was not given"));
            }
            let solved = test.solve(&options, false)?;
            let level = self.level(&test)?;
            if !solved.iter().all(|case| case.report.is_optimal()) {
                return Err(Failure::new(format_args!(
                    "an answer could not be proven at test {name}, so nothing was written"
                )));
            }
            make_folder(folder)?;
            written = count;
            staged.add(&paths[0], |out| self.write(out, &test, level))?;
            staged.add(&paths[1], |out| out.write_all(judge.answer(&solved).as_bytes()))
        });
        bar.clear();
        done.and_then(|()| staged.commit())?;
        say(format_args!("wrote {written} test{} to {}", plural(written), shown(folder)));
        Ok(())
    }
}
