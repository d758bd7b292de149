//! Turns a source file into a command.
//!
//! A file is built with what it imports, and if that fails, with the spare files beside it too. Each
//! of those is tried under every standard of the language, until one build works.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsolve_kit::printable;

use super::company::Company;
use super::confinement::Leave;
use super::languages::{Blank, EXECUTABLE, Kind, Language, fill};
use super::outcome::Unbuilt;
use super::running::{Launch, Measuring};
use super::scratch::Scratch;
use super::source::Source;
use super::toolchain::Toolchain;
use super::{go, host::Host, java};
use crate::paths::folder_of;

pub(super) struct Built {
    /// The compiler's command that worked.
    pub(super) build: Vec<OsString>,
    pub(super) run: Vec<OsString>,
}

pub(super) struct Builder<'a> {
    pub(super) host: &'a Host<'a>,
    pub(super) toolchain: &'a Toolchain,
    pub(super) source: &'a Source,
    pub(super) scratch: &'a Scratch,
}

impl Builder<'_> {
    /// Adds to `taken` the other files that turn out to be part of the program.
    pub(super) fn build(
        &self,
        company: &Company,
        taken: &mut Vec<PathBuf>,
    ) -> Result<Built, Unbuilt> {
        let Company { imported, spare, is_own_folder, .. } = company;
        let paths =
            |files: &[Source]| files.iter().map(|file| file.path.clone()).collect::<Vec<_>>();
        let is_program = self.source.has_main || self.source.language.is_script();
        if !is_program {
            return self.build_with(&[]);
        }
        taken.extend(paths(imported));
        let mut built = self.build_with(imported);
        let mut takes_spare = *is_own_folder;
        if matches!(built, Err(Unbuilt::Error(_))) && !spare.is_empty() {
            let together = self.build_with(&[&imported[..], spare].concat());
            // Among several programs, the spare files may be another student's, and so may their errors.
            takes_spare |= !matches!(together, Err(Unbuilt::Error(_)));
            built = if takes_spare { together } else { built };
        }
        taken.extend(paths(if takes_spare { spare } else { &[] }));
        built
    }

    pub(super) fn build_with(&self, helpers: &[Source]) -> Result<Built, Unbuilt> {
        if self.source.language.kind != Kind::Java {
            return self.build_as("main", helpers);
        }
        let mut class = java::likely_class(&self.source.path).to_owned();
        let mut built = self.build_as(&class, helpers);
        if let Err(Unbuilt::Error(said)) = &built
            && let Some(public) = java::class_asked_for(said)
        {
            class = public.into();
            built = self.build_as(&class, helpers);
        }
        let mut built = built?;
        let main = java::main_class(&self.scratch.build(), &class);
        built
            .run
            .push(main.ok_or(Unbuilt::Error("error: no class has a main method".into()))?.into());
        Ok(built)
    }

    fn build_as(&self, stem: &str, helpers: &[Source]) -> Result<Built, Unbuilt> {
        let language = self.source.language;
        let copy = format!("{stem}.{}", language.endings[0]);
        let compiled = self.lay_out(&copy, helpers)?;
        if language.kind == Kind::Go {
            self.lend_library(helpers)?;
        }
        let command = |words, standard: Option<&&str>| {
            let blanks = [
                (Blank::Source, vec![Path::new(".").join(&copy).into()]),
                (Blank::Helper, compiled.clone()),
                (Blank::Standard, standard.into_iter().map(OsString::from).collect()),
                (Blank::Symbol, self.host.symbols()),
                (Blank::BuildFolder, vec![self.scratch.build().into()]),
                (Blank::TemporaryFolder, vec![self.scratch.run().into()]),
            ];
            self.toolchain.resolve(fill(words, &blanks))
        };
        let mut messages = Vec::new();
        for at in 0..language.standards.len().max(1) {
            let build = command(language.build, language.standards.get(at));
            match self.compile(&build) {
                Ok(()) => return Ok(Built { build, run: command(language.run, None) }),
                Err(Unbuilt::Error(said)) => messages.push(said),
                Err(other) => return Err(other),
            }
        }
        // The standard that was meant has the fewest errors. One that the compiler lacks names no file.
        let rank = |said: &String| (!said.contains(&copy), said.matches("error").count());
        Err(Unbuilt::Error(messages.into_iter().min_by_key(rank).unwrap_or_default()))
    }

    /// Writes the copies into an empty folder, and returns those of the helpers that are to be compiled.
    fn lay_out(&self, copy: &str, helpers: &[Source]) -> io::Result<Vec<OsString>> {
        let folder = Scratch::emptied(self.scratch.build())?;
        Scratch::emptied(self.scratch.run())?;
        let write = |name: &Path, text: &str| {
            let file = folder.join(name);
            fs::create_dir_all(folder_of(&file)).and_then(|()| fs::write(file, text))
        };
        let language = self.source.language;
        let home = self.source.path.parent().unwrap_or(Path::new(""));
        let mut compiled = Vec::new();
        for helper in helpers {
            let Some(name) =
                helper.path.strip_prefix(home).ok().filter(|&name| name != Path::new(copy))
            else {
                continue;
            };
            write(name, &helper.copy())?;
            let is_included = language.has_header(name)
                || helpers.iter().chain([self.source]).any(|user| user.includes(name));
            // A second `main` would not link.
            let is_compiled = !is_included && (!helper.has_main || language.kind == Kind::Java);
            compiled.extend(is_compiled.then(|| Path::new(".").join(name).into()));
        }
        if let Some(input) = self.host.embedded_input(self.source) {
            write(input.as_ref(), "")?;
        }
        if let Some((name, text)) = language.stand_in {
            write(name.as_ref(), text)?;
        }
        write(copy.as_ref(), &self.source.copy())?;
        Ok(compiled)
    }

    /// Gives Go's build its standard library. An unconfined build has the user's own cache.
    fn lend_library(&self, helpers: &[Source]) -> Result<(), Unbuilt> {
        let Some(library) = go::library().filter(|_| self.host.is_confining()) else {
            return Ok(());
        };
        let words =
            self.toolchain.resolve(go::build_of_library(helpers.iter().chain([self.source])));
        // The folder is empty, so no submission's code is seen.
        let built = self.run_tool(&words, &self.scratch.run(), |leave| leave.caching_in(&library));
        if let Err(Unbuilt::Interrupted) = built {
            return built;
        }
        Ok(go::link_files(&library, &self.scratch.cache())?)
    }

    pub(super) fn compile(&self, words: &[OsString]) -> Result<(), Unbuilt> {
        let folder = self.scratch.build();
        let cache = self.scratch.cache();
        fs::create_dir_all(&cache)?;
        let library = (self.source.language.kind == Kind::Go).then(go::library).flatten();
        self.run_tool(words, &folder, |leave| {
            let leave = leave.writing(&folder).caching_in(&cache);
            library.iter().fold(leave, |leave, library| leave.reading(library))
        })?;
        allow_to_run(&folder.join(EXECUTABLE));
        Ok(())
    }

    /// If the tool is confined, `widen` adds to what any program may use.
    fn run_tool(
        &self,
        words: &[OsString],
        folder: &Path,
        widen: impl FnOnce(Leave) -> Leave,
    ) -> Result<(), Unbuilt> {
        let leave = self.toolchain.leave(&self.scratch.run()).map(widen);
        let report = self.scratch.report();
        let measuring = leave.is_some().then_some(Measuring { report: &report, leave });
        let launch = Launch { measuring, ..Launch::of_tool(words, folder) };
        Unbuilt::unless_successful(self.host.runner.run(launch)).map(drop)
    }
}

/// A confined linker may not change a file's mode. Some languages make no such file.
#[cfg(unix)]
fn allow_to_run(file: &Path) {
    let _ = fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

#[cfg(not(unix))]
fn allow_to_run(_: &Path) {}

impl Host<'_> {
    /// A toolchain that builds nothing must not be taken for a class full of compile errors.
    pub(super) fn expect_working(
        &self,
        language: &'static Language,
    ) -> std::result::Result<(), Unbuilt> {
        let try_out = || {
            let toolchain = self.toolchain(language)?;
            let source = &Source::empty(language);
            let builder = Builder { host: self, toolchain, source, scratch: &self.scratch };
            let Err(Unbuilt::Error(said)) = builder.build_with(&[]) else { return Ok(()) };
            let advice = if self.is_confining() {
                " while confined (--unconfined turns that off)"
            } else {
                ""
            };
            Err(Unbuilt::NotTried(format!(
                "the {} compiler cannot build even an empty program{advice}: {}",
                language.name,
                printable(said.trim().lines().last().unwrap_or_default())
            )))
        };
        self.known(language).works.get_or_init(try_out).clone()
    }
}
