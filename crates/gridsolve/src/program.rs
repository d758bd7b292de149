//! The program under test: a command or a source file, and how it gets its input and gives its answer.

mod advice;
mod building;
#[cfg(target_os = "linux")]
mod descendants;
mod languages;
mod measuring;
mod room;
mod running;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::args::ProgramArgs;
use crate::failure::{Failure, Result};
pub use advice::typed;
pub use building::{Source, Unbuilt};
use languages::{JAVA, Language};
pub use measuring::measure;
pub use running::{Ending, Outcome, Runner};
use running::{Launch, STACK_MEBIBYTES};

pub struct Program<'a> {
    pub args: &'a ProgramArgs,
    pub time_limit: Duration,
    runner: &'a Runner,
    /// As the user typed it, or as it was built.
    typed: Vec<OsString>,
    words: Vec<OsString>,
    /// Holds the build, the input, and the file that `OUTPUT_PATH` names.
    scratch: TempDir,
    /// Whether it runs in a folder of its own, and not in ours.
    is_moved: bool,
}

fn scratch() -> Result<TempDir> {
    tempfile::tempdir()
        .map_err(|error| Failure::file("make a folder in", &std::env::temp_dir(), error))
}

impl<'a> Program<'a> {
    pub fn of_command(
        command: &[OsString],
        args: &'a ProgramArgs,
        runner: &'a Runner,
    ) -> Result<Self> {
        advice::warn_of_several(command);
        let language = Language::of_runner(&command[0]);
        let mut words = command.to_vec();
        if args.files.is_some() {
            anchor(&mut words, language)?;
        }
        let program = Self::new(words, language, scratch()?, args, runner);
        Ok(Self { typed: command.into(), is_moved: args.files.is_some(), ..program })
    }

    pub fn of_source(
        source: &Source,
        args: &'a ProgramArgs,
        runner: &'a Runner,
    ) -> Result<std::result::Result<Self, Unbuilt>> {
        let scratch = scratch()?;
        let words = source.build(scratch.path(), runner);
        if let Err(Unbuilt::Error(said)) = &words {
            room::expect_room(scratch.path(), said)?;
        }
        Ok(words.map(|words| Self::new(words, Some(source.language), scratch, args, runner)))
    }

    fn new(
        mut words: Vec<OsString>,
        language: Option<&Language>,
        scratch: TempDir,
        args: &'a ProgramArgs,
        runner: &'a Runner,
    ) -> Self {
        let typed = words.clone();
        // It goes first, so that a flag of the user's wins. Half leaves the runner room for itself.
        if let Some(flag) = language.and_then(|language| language.stack_flag) {
            words.insert(1, flag.replace("{}", &((STACK_MEBIBYTES << 10) / 2).to_string()).into());
        }
        let time_limit = args.time_limit.unwrap_or(Language::time_limit(language));
        Self { args, time_limit, runner, typed, words, scratch, is_moved: true }
    }

    /// Fails if its scratch folder is on a full disk. `said` is what went wrong there.
    pub fn expect_room(&self, said: &str) -> Result<()> {
        room::expect_room(self.scratch.path(), said)
    }

    /// A run that `is_measured` has its own time and peak, and takes a little longer to start.
    pub fn run(&self, input: &str, is_measured: bool) -> Result<Outcome> {
        let path = |name: &str| self.scratch.path().join(name);
        let folder = path("folder");
        let files = self.args.files.as_ref();
        let input_file = files.map_or(path("input"), |files| folder.join(&files.input));
        let named_output = files.and_then(|files| files.output.as_ref());
        let answer_file = named_output.map_or(path("output"), |name| folder.join(name));
        let report = path("report");
        let _ = [&input_file, &answer_file, &report].map(fs::remove_file);
        if self.is_moved {
            let _ = fs::remove_dir_all(&folder);
            crate::files::make_folder(&folder)?;
        }
        // A file, as on a judge: a program may ask for its input's size.
        let stdin = fs::write(&input_file, input).and_then(|()| File::open(&input_file));
        let stdin = stdin.map_err(|error| Failure::file("write", &input_file, error))?;
        let memory_limit = self.args.memory_limit;
        let words = match (is_measured || memory_limit.is_some()) && cfg!(unix) {
            true => &measuring::command(report.clone(), &self.words)?,
            false => &self.words,
        };
        let launch = Launch {
            words,
            folder: self.is_moved.then_some(&folder),
            stdin: stdin.into(),
            answer_file: answer_file.clone(),
            time_limit: self.time_limit,
            memory_limit,
        };
        let outcome =
            self.runner.run(launch).and_then(|outcome| measuring::complete(outcome, &report));
        let mut outcome = outcome.map_err(|error| advice::cannot_run(&self.typed, &error))?;
        if matches!(outcome.ending, Ending::Exited(_))
            && memory_limit.is_some_and(|limit| outcome.peak_bytes > Some(limit))
        {
            outcome.ending = Ending::OutOfMemory;
        }
        if named_output.is_some() && !fs::metadata(answer_file).is_ok_and(|about| about.len() > 0) {
            outcome.output.clear();
        }
        Ok(outcome)
    }
}

/// Makes the paths in a command hold from any folder.
fn anchor(words: &mut Vec<OsString>, language: Option<&Language>) -> Result<()> {
    let here = std::env::current_dir()?;
    for (at, word) in words.iter_mut().enumerate() {
        let is_from_path = at == 0 && Path::new(word).components().count() == 1;
        if !is_from_path && Path::new(word).exists() {
            *word = here.join(PathBuf::from(&word)).into();
        }
    }
    if language.is_some_and(|language| language.name == JAVA)
        && std::env::var_os("CLASSPATH").is_none()
    {
        words.splice(1..1, ["-cp".into(), here.into()]);
    }
    Ok(())
}
