//! The program under test: a command or a source file, and how it gets its input and gives its answer.
//!
//! | Step | Modules |
//! | --- | --- |
//! | From a file to a command | `source`, `words`, `company`, `languages`, `tools`, `toolchain`, `building`, `go`, `java` |
//! | What it may touch | `scratch`, `confinement`, and `linux` or `elsewhere` |
//! | One run | `running`, `measuring`, `meter`, `limits`, `capture`, `outcome` |

mod advice;
mod building;
mod capture;
mod company;
mod confinement;
mod go;
mod host;
mod java;
mod languages;
mod limits;
mod measuring;
mod meter;
mod outcome;
mod running;
mod scratch;
mod source;
mod system;
mod toolchain;
mod tools;
mod words;

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::Conditions;
use crate::Result;
use crate::paths::cannot;
use crate::paths::folder_of;
pub use advice::{typed, warn_of_several};
use building::Builder;
use gridsolve_kit::Error;

pub use company::Place;
use company::{Company, Conduct, Kin};
pub use confinement::Confinement;
#[cfg(not(target_os = "linux"))]
use elsewhere as platform;
pub use host::Host;
pub use languages::Language;
use languages::{Blank, Kind};
use limits::Limits;
#[cfg(target_os = "linux")]
use linux as platform;
pub use measuring::{MEASURE, measure};
pub use outcome::{Ending, Outcome, Unbuilt};
use running::{Launch, Measuring, STACK_MEBIBYTES};
use scratch::Scratch;
pub use source::{Source, is_hidden};
pub use system::raw_status;
use toolchain::Toolchain;

/// What a virtual machine holds beside its heap.
const BESIDE_THE_HEAP: u64 = 64 << 20;

pub struct Program<'a> {
    host: &'a Host<'a>,
    language: Option<&'static Language>,
    limits: Limits,
    /// As the user typed it, or as it was built.
    typed: Vec<OsString>,
    words: Vec<OsString>,
    scratch: Scratch,
    /// `None` for a command.
    origin: Option<Origin<'a>>,
}

/// The files beside a source that its verdict rests on.
#[derive(Default)]
pub struct Beside {
    /// Those that are part of its program.
    pub helpers: Vec<PathBuf>,
    /// Those that it imports, and that may be a classmate's.
    pub withheld: Vec<PathBuf>,
}

/// What a program was built from, and how.
struct Origin<'a> {
    source: &'a Source,
    toolchain: &'a Toolchain,
    build: Vec<OsString>,
}

impl<'a> Program<'a> {
    pub fn of_command(command: &[OsString], host: &'a Host) -> Result<Self> {
        let language = Language::of_runner(&command[0]);
        let mut words = command.to_vec();
        if host.conditions.files.is_some() {
            anchor(&mut words, language)?;
        }
        let program =
            Self::new(host, language, host.conditions.memory_limit, words, Scratch::new()?);
        Ok(Self { typed: command.into(), ..program })
    }

    /// Fills in `files`, also where the build fails.
    pub fn of_source(
        source: &'a Source,
        place: Place,
        host: &'a Host,
        files: &mut Beside,
    ) -> Result<std::result::Result<Self, Unbuilt>> {
        let kin = Kin::of(source);
        let company = kin.company(place, |file| conduct(file, &kin, host));
        files.withheld.clone_from(&company.withheld);
        Self::of_company(source, &company, host, &mut files.helpers)
    }

    fn of_company(
        source: &'a Source,
        company: &Company,
        host: &'a Host,
        helpers: &mut Vec<PathBuf>,
    ) -> Result<std::result::Result<Self, Unbuilt>> {
        let language = source.language;
        let toolchain = match host.toolchain(language) {
            Ok(toolchain) => toolchain,
            Err(unbuilt) => return Ok(Err(unbuilt)),
        };
        let scratch = Scratch::new()?;
        let built = Builder { host, toolchain, source, scratch: &scratch }.build(company, helpers);
        if let Err(Unbuilt::Error(said) | Unbuilt::NotTried(said)) = &built {
            scratch.expect_room(said)?;
        }
        Ok(match built {
            Ok(built) => {
                let program = Self::new(
                    host,
                    Some(language),
                    host.memory_limit_of_sources(),
                    built.run,
                    scratch,
                );
                Ok(Self {
                    origin: Some(Origin { source, toolchain, build: built.build }),
                    ..program
                })
            }
            Err(error @ Unbuilt::Error(_)) => host.expect_working(language).and(Err(error)),
            Err(other) => Err(other),
        })
    }

    fn new(
        host: &'a Host,
        language: Option<&'static Language>,
        memory_limit: Option<u64>,
        mut words: Vec<OsString>,
        scratch: Scratch,
    ) -> Self {
        let typed = words.clone();
        let heap = memory_limit.map(|bytes| bytes.saturating_sub(BESIDE_THE_HEAP).max(bytes / 2));
        // Half of the stack leaves the runner room for itself.
        let stack = (STACK_MEBIBYTES << 10) / 2;
        let blanks = [
            (Blank::StackKibibytes, vec![stack.to_string().into()]),
            (
                Blank::HeapMebibytes,
                heap.iter().map(|bytes| (bytes >> 20).max(16).to_string().into()).collect(),
            ),
        ];
        // They go first, so that a flag of the user's wins.
        words.splice(
            1..1,
            languages::fill(language.map_or(&[], |language| language.limit_flags), &blanks),
        );
        let time = host.conditions.time_limit.unwrap_or(Language::time_limit(language));
        Self {
            host,
            language,
            limits: Limits { time, bytes: memory_limit },
            typed,
            words,
            scratch,
            origin: None,
        }
    }

    pub fn conditions(&self) -> &'a Conditions {
        self.host.conditions
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    /// Whether it is Python, and not run by PyPy.
    pub fn is_cpython(&self) -> bool {
        self.language.is_some_and(|language| language.name == "Python")
            && !self.words[0].to_string_lossy().contains("pypy")
    }

    pub fn is_confined(&self) -> bool {
        self.origin.is_some() && self.host.is_confining()
    }

    /// Fails if its scratch folder is on a full disk. `said` is what went wrong there.
    pub fn expect_room(&self, said: &str) -> Result<()> {
        self.scratch.expect_room(said)
    }

    /// A run that `is_measured` has its own peak, and takes a little longer to start.
    pub fn run(&self, input: &str, is_measured: bool) -> Result<Outcome> {
        let places =
            self.lay_out(input).map_err(|error| cannot("write", self.scratch.root(), error))?;
        match self.embed_input() {
            Ok(()) => {}
            Err(Unbuilt::Interrupted) => return Ok(Outcome::interrupted()),
            Err(_) => return Err(Error::new("it does not build with a test as its input file")),
        }
        let mut words = self.words.clone();
        words.extend(self.input_name().map(|name| places.folder.join(name).into()));
        let leave =
            self.origin.as_ref().and_then(|origin| origin.toolchain.leave(&self.scratch.run()));
        let leave = leave.map(|leave| leave.reading(&self.scratch.build()));
        let needs_measuring =
            leave.is_some() || self.limits.bytes.is_some() || (is_measured && cfg!(unix));
        let report = self.scratch.report();
        let is_moved = self.origin.is_some() || self.conditions().files.is_some();
        let launch = Launch {
            words: &words,
            folder: is_moved.then_some(&places.folder),
            input_file: Some(&places.input),
            answer_file: Some(&places.answer),
            limits: self.limits,
            measuring: needs_measuring.then_some(Measuring { report: &report, leave }),
        };
        let mut outcome = self
            .host
            .runner
            .run(launch)
            .map_err(|error| advice::cannot_run(&self.typed, &error))?;
        if self.has_filled_its_heap(&outcome) {
            outcome.ending = Ending::OutOfMemory;
        }
        let must_write_a_file =
            self.conditions().files.as_ref().is_some_and(|files| files.output.is_some());
        if must_write_a_file && !fs::metadata(&places.answer).is_ok_and(|about| about.len() > 0) {
            outcome.output.clear();
        }
        Ok(outcome)
    }

    /// The name of the file that the judge's programs read, if they do.
    fn input_name(&self) -> Option<&'static str> {
        self.host.judge.input_file.filter(|_| self.origin.is_some())
    }

    /// Writes the input wherever the program may look for it.
    fn lay_out(&self, input: &str) -> io::Result<Places> {
        let run = Scratch::emptied(self.scratch.run())?;
        let folder = run.join("folder");
        let files = self.conditions().files.as_ref();
        let answer_name = files.and_then(|files| files.output.as_ref());
        let places = Places {
            input: files.map_or(run.join("input"), |files| folder.join(&files.input)),
            answer: answer_name.map_or(run.join("output"), |name| folder.join(name)),
            folder,
        };
        for folder in [&places.folder, folder_of(&places.input), folder_of(&places.answer)] {
            fs::create_dir_all(folder)?;
        }
        fs::write(&places.input, input)?;
        if let Some(name) = self.input_name() {
            fs::write(places.folder.join(name), input)?;
            fs::write(self.scratch.build().join(name), input)?;
        }
        if let Some(alias) =
            self.origin.as_ref().and_then(|origin| origin.source.language.stdin_alias)
        {
            let file = places.folder.join(alias);
            fs::create_dir_all(folder_of(&file))?;
            fs::write(file, input)?;
        }
        Ok(places)
    }

    /// Builds the program again, if it holds its input.
    fn embed_input(&self) -> std::result::Result<(), Unbuilt> {
        let Some(Origin { source, toolchain, build }) = &self.origin else { return Ok(()) };
        if self.host.embedded_input(source).is_none() {
            return Ok(());
        }
        Builder { host: self.host, toolchain, source, scratch: &self.scratch }.compile(build)
    }

    fn has_filled_its_heap(&self, outcome: &Outcome) -> bool {
        let sign = self.language.and_then(|language| language.heap_is_full);
        self.limits.bytes.is_some()
            && matches!(outcome.ending, Ending::Exited(status) if !status.success())
            && sign.is_some_and(|sign| outcome.errors.contains(sign))
    }
}

/// Whether it prints nothing by itself, or has no `main`.
pub fn is_silent(source: &Source, host: &Host) -> bool {
    conduct(source, &Kin::of(source), host) == Conduct::Silent
}

/// The files that it imports, whether or not it may.
pub fn imports(source: &Source) -> impl Iterator<Item = PathBuf> {
    Kin::of(source).imports_of(source, |_| true).imported.into_iter().map(|file| file.path)
}

fn conduct(file: &Source, kin: &Kin, host: &Host) -> Conduct {
    if !file.language.is_script() {
        return if file.has_main { Conduct::Program } else { Conduct::Silent };
    }
    let mut known = host.conducts.borrow_mut();
    let found = || conduct_of_script(file, kin, host).unwrap_or(Conduct::Program);
    *known.entry(file.path.clone()).or_insert_with(found)
}

/// Runs it on a test, and if it says anything, on no input too. `None` if it fails.
fn conduct_of_script(script: &Source, kin: &Kin, host: &Host) -> Option<Conduct> {
    let company = kin.imports_of(script, |_| true);
    let program = Program::of_company(script, &company, host, &mut Vec::new()).ok()?.ok()?;
    let said = |input| {
        let Outcome { ending, output, errors, .. } = program.run(input, false).ok()?;
        matches!(ending, Ending::Exited(status) if status.success()).then_some((output, errors))
    };
    let (output, errors) = said(&host.sample)?;
    let is_mute = output.is_empty() && errors.is_empty();
    if !is_mute && said("")? != (output.clone(), errors) {
        return Some(Conduct::Program);
    }
    Some(if output.is_empty() { Conduct::Silent } else { Conduct::Fixed })
}

/// The files of one run.
struct Places {
    /// The working folder, unless the program runs in ours.
    folder: PathBuf,
    input: PathBuf,
    answer: PathBuf,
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
    if language.is_some_and(|language| language.kind == Kind::Java)
        && std::env::var_os("CLASSPATH").is_none()
    {
        words.splice(1..1, ["-cp".into(), here.into()]);
    }
    Ok(())
}
