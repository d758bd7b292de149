//! Writes tests with their answers into a folder, alone or as a problem package.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use gridsolve_kit::judge::{Judge, Package};
use gridsolve_kit::{Batch, Options, Puzzle, entries};

use super::{Made, next, show};
use crate::args::{Format, GenArgs};
use crate::failure::{Failure, Result};
use crate::files::{Staged, inputs::refuse_input, make_folder};
use crate::progress::Bar;
use crate::trial::test_name;

/// The places in a set of the tests that a package shows. They are small, but not the very smallest.
const SAMPLES: [usize; 2] = [0, 12];
const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";

struct Folder<'a> {
    may_replace: bool,
    root: &'a Path,
    staged: Staged,
    written: HashSet<PathBuf>,
}

impl Folder<'_> {
    /// The path of a file that is to be written, if it may be.
    fn claim(&mut self, within: &str, name: &str) -> Result<PathBuf> {
        let path = self.root.join(within).join(name);
        if !self.may_replace && path.symlink_metadata().is_ok() {
            return Err(Failure::file("write", &path, "it exists, and --force was not given"));
        }
        make_folder(path.parent().unwrap_or(self.root))?;
        self.written.insert(path.clone());
        Ok(path)
    }

    /// The files `within` that are named as our tests are, and are not of this set.
    fn stale(&self, within: &str) -> Vec<PathBuf> {
        let kinds: HashSet<&str> =
            entries().iter().flat_map(|entry| (entry.test_kinds)()).collect();
        let is_test = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str());
            let Some((stem, "in" | "out" | "ans")) = name.and_then(|name| name.rsplit_once('.'))
            else {
                return false;
            };
            let is_number = |digits: &str| {
                digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
            };
            stem.split_once('-')
                .is_some_and(|(number, kind)| is_number(number) && kinds.contains(kind))
        };
        let all = fs::read_dir(self.root.join(within))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        all.filter(|path| is_test(path) && !path.is_dir() && !self.written.contains(path)).collect()
    }
}

fn package<P: Puzzle>(judge: Option<&Judge<P>>, args: &GenArgs) -> Result<Option<Package>> {
    if args.format != Format::Package {
        return Ok(None);
    }
    let package = judge.filter(|_| !args.json).and_then(|judge| judge.form.package());
    let refusal = || {
        Failure::new(
            "--format package is for the judges 15898, 17085, 14927 and 14939, and not for --json",
        )
    };
    package.map(Some).ok_or_else(refusal)
}

pub(super) fn write<P: Puzzle>(
    args: &GenArgs,
    batch: &mut Batch<P>,
    judge: Option<&Judge<P>>,
    root: &Path,
    options: &Options,
    bar: &Bar,
) -> Result<Made> {
    let package = package(judge, args)?;
    let judge = judge.map_or_else(|| Judge::named(None), Ok)?;
    let answer_ending = if args.format == Format::Oj { "out" } else { "ans" };
    let mut folder =
        Folder { may_replace: args.force, root, staged: Staged::new()?, written: HashSet::new() };
    let mut made = Made::default();
    while let Some(test) = next(batch, bar)? {
        let name = test_name(made.count, batch.count(), &test);
        let solved = test.solve(options, false);
        let is_proven =
            solved.iter().flatten().all(|case| case.report.is_optimal() && case.report.is_least);
        if !(solved.is_ok() && is_proven) && batch.is_out_of_time() {
            made.was_stopped = true;
            break;
        } else if !is_proven {
            return Err(Failure::new(format_args!(
                "an answer could not be proven at test {name}, so nothing was written"
            )));
        }
        let answer = judge.answer(&solved?);
        let levels = args.levels(&test)?;
        let within =
            package.map_or("", |_| if SAMPLES.contains(&made.count) { SAMPLE } else { SECRET });
        let path = folder.claim(within, &format!("{name}.in"))?;
        folder.staged.add(&path, |out| match levels {
            Some(levels) => out.write_all(levels.as_bytes()),
            None => batch.write(&test, out),
        })?;
        let path = folder.claim(within, &format!("{name}.{answer_ending}"))?;
        folder.staged.add_text(&path, &answer)?;
        made.count += 1;
        show(bar, made.count, batch.count());
    }
    for (name, text) in package.iter().flat_map(Package::files) {
        let path = folder.claim("", name)?;
        folder.staged.add_text(&path, &text)?;
    }

    let places: &[&str] = if package.is_some() { &[SAMPLE, SECRET] } else { &[""] };
    let stale: Vec<PathBuf> = places.iter().flat_map(|within| folder.stale(within)).collect();
    let removed = if args.force && made.count > 0 { &stale[..] } else { &[] };
    removed.iter().try_for_each(|path| refuse_input(path))?;
    folder.staged.commit()?;
    for path in removed {
        fs::remove_file(path).map_err(|error| Failure::file("remove", path, error))?;
    }
    if removed.len() < stale.len() {
        bar.say("note: the folder also holds tests of another set; --force removes those");
    }
    Ok(Made { was_stopped: made.was_stopped || batch.was_stopped(), ..made })
}
