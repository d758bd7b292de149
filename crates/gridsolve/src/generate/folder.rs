//! Writes tests with their answers into a folder, alone or as a problem package.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridsolve_judge::{Package, test_name};
use gridsolve_kit::judge::Judge;
use gridsolve_kit::{Batch, Options, Puzzle};

use super::manifest::{self, Digesting, Manifest, digest_of};
use super::{Made, next, show};
use crate::args::{Format, GenArgs};
use crate::failure::{Failure, Result};
use crate::files::{Staged, inputs::refuse_input, make_folder};
use crate::progress::Bar;

/// The places in a set of the tests that a package shows. They are small, but not the very smallest.
/// A set of one test has none, since a package needs a secret test.
const SAMPLES: [usize; 2] = [0, 12];
const SAMPLE: &str = "data/sample/";
const SECRET: &str = "data/secret/";

const NOT_OURS: &str =
    "gen did not write it, or it has been changed since; move it away, or use another folder";

struct Folder<'a> {
    may_replace: bool,
    root: &'a Path,
    manifest: PathBuf,
    staged: Staged,
    old: Manifest,
    new: Manifest,
}

impl Folder<'_> {
    fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.root.join(name);
        let exists = path.symlink_metadata().is_ok();
        if exists && !self.may_replace {
            return Err(Failure::file("write", &path, "it exists, and --force was not given"));
        }
        let present = digest_of(&path);
        if exists && present.is_none() {
            return Err(Failure::file("replace", &path, NOT_OURS));
        }
        make_folder(path.parent().unwrap_or(self.root))?;
        let mut digest = String::new();
        self.staged.add(&path, |out| {
            let mut out = Digesting::new(out);
            write(&mut out).map(|()| digest = out.finish())
        })?;
        // Nothing is lost where the file already holds the same.
        if present
            .is_some_and(|present| present != digest && Some(&present) != self.old.0.get(name))
        {
            return Err(Failure::file("replace", &path, NOT_OURS));
        }
        self.new.0.insert(name.into(), digest);
        Ok(())
    }

    fn add_text(&mut self, name: &str, text: &str) -> Result<()> {
        self.add(name, |out| out.write_all(text.as_bytes()))
    }

    fn holds(&self, name: &str) -> bool {
        self.root.join(name).symlink_metadata().is_ok()
    }

    /// Whether committing would replace or remove anything.
    fn has_old_set(&self) -> bool {
        self.may_replace && self.old.0.keys().chain(self.new.0.keys()).any(|name| self.holds(name))
    }

    fn commit(mut self, bar: &Bar) -> Result<()> {
        let mut stale = std::mem::take(&mut self.old.0);
        stale.retain(|name, _| !self.new.0.contains_key(name) && self.holds(name));
        if !self.may_replace && !stale.is_empty() {
            bar.say("note: the folder also holds tests of another set; --force removes those");
            self.new.0.append(&mut stale);
        }
        for (name, digest) in &stale {
            let path = self.root.join(name);
            refuse_input(&path)?;
            if digest_of(&path).as_ref() != Some(digest) {
                return Err(Failure::file("remove", &path, NOT_OURS));
            }
        }
        make_folder(self.root)?;
        self.staged.add_text(&self.manifest, &self.new.to_text())?;
        self.staged.commit()?;
        let remove = |path: &Path| {
            fs::remove_file(path).map_err(|error| Failure::file("remove", path, error))
        };
        stale.keys().try_for_each(|name| remove(&self.root.join(name)))
    }
}

fn package<P: Puzzle>(judge: Option<&Judge<P>>, args: &GenArgs) -> Result<Option<Package>> {
    if args.format != Format::Package {
        return Ok(None);
    }
    let package = judge.filter(|_| !args.json).and_then(|judge| Package::of(judge.about.name));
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
    let manifest = root.join(manifest::name(args.format));
    let old = Manifest::read(&manifest)?;
    let mut folder = Folder {
        may_replace: args.force,
        root,
        manifest,
        staged: Staged::new()?,
        old,
        new: Manifest::default(),
    };
    let mut made = Made::default();
    while let Some(mut test) = next(batch, bar)? {
        let name = test_name(made.count, batch.count(), &test);
        let level = args.level(&mut test)?;
        let answer = match judge.model_answer(&test, options) {
            Err(_) if batch.is_out_of_time() => {
                made.was_stopped = true;
                break;
            }
            answer => answer.map_err(|error| {
                error.after(format_args!("nothing was written; at test {name}, "))
            })?,
        };
        let is_sample = SAMPLES.contains(&made.count) && batch.count() > 1;
        let within = package.map_or("", |_| if is_sample { SAMPLE } else { SECRET });
        folder.add(&format!("{within}{name}.in"), |out| match level {
            Some(level) => out.write_all(level.as_bytes()),
            None => batch.write(&test, out),
        })?;
        folder.add_text(&format!("{within}{name}.{answer_ending}"), &answer)?;
        made.count += 1;
        show(bar, made.count, batch.count());
    }
    for (name, text) in package.iter().flat_map(Package::files) {
        folder.add_text(name, &text)?;
    }

    made.was_stopped |= batch.was_stopped();
    if made.was_stopped && folder.has_old_set() {
        bar.say("note: the new set is not complete, so the old one stays");
        return Ok(Made { count: 0, ..made });
    }
    folder.commit(bar).map(|()| made)
}
