//! Where a language's tools really are, and what they need to read.
//!
//! The `python3` or `rustc` on the path is often a shim that chooses among versions. So each tool
//! is asked once for its own place, and from then on the real one is run.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use gridsolve_kit::printable;

use super::confinement::{Confinement, Leave};
use super::languages::Language;
use super::outcome::Unbuilt;
use super::running::{Launch, Runner};
use super::tools::Tool;
use crate::paths::shown;

/// Any tool may need its folders.
const LIBRARY_VARIABLE: &str = "LD_LIBRARY_PATH";
/// These open no folder. The home stays closed, but Python finds the user's libraries by its name.
const NAMING_VARIABLES: [&str; 3] = ["HOME", "PYTHONUSERBASE", "CONDA_PREFIX"];
/// The entries beside a tool's `bin` that are the tool's. The folder that holds them may be a home,
/// or `~/.cargo` with its credentials, so the others stay closed.
const PARTS_OF_A_PREFIX: [&str; 7] =
    ["bin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg"];
/// So is a compiler's own system, such as `x86_64-conda-linux-gnu`.
const IN_A_TARGET: &str = "-linux-";

#[derive(Default)]
pub(super) struct Toolchain {
    /// Each tool's name, with its file and the arguments that the user chose.
    files: Vec<(&'static str, PathBuf, Vec<OsString>)>,
    readable: Vec<PathBuf>,
    environment: Vec<(&'static str, OsString)>,
    is_confined: bool,
}

impl Toolchain {
    /// The tools are asked in the `empty` folder, where no submission can pose as their settings.
    pub(super) fn find(
        language: &Language,
        runner: &Runner,
        empty: &Path,
    ) -> Result<Self, Unbuilt> {
        let mut toolchain = Self::default();
        for tool in language.tools {
            let name = tool.name;
            match tool.find(runner, empty)? {
                Some(found) => toolchain.add(tool, found),
                None if [language.build[0], language.run[0]].contains(&name) => {
                    let why = format!("{} needs `{name}`, which is not on the PATH", language.name);
                    return Err(Unbuilt::NotTried(why));
                }
                None => {}
            }
        }
        let variables = language.tools.iter().flat_map(|tool| tool.variables);
        for &name in variables.chain(&[LIBRARY_VARIABLE]) {
            let Some(folders) = env::var_os(name) else { continue };
            toolchain.readable.extend(env::split_paths(&folders));
            toolchain.environment.push((name, folders));
        }
        toolchain.environment.extend(
            NAMING_VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?))),
        );
        toolchain.readable.retain(|path| path.is_absolute());
        toolchain.environment.push(("PATH", toolchain.search_path()));
        Ok(toolchain)
    }

    fn add(&mut self, tool: &Tool, Found { on_path, arguments, places }: Found) {
        let candidates =
            places.iter().take(1).flat_map(|own| [own.clone(), own.join("bin").join(tool.name)]);
        let file = candidates.into_iter().find(|file| file.is_file()).unwrap_or(on_path.clone());
        let linked = file.canonicalize().unwrap_or(file.clone());
        self.readable
            .extend([&on_path, &file, &linked].into_iter().flat_map(|file| parts_beside(file)));
        self.readable.extend(places);
        self.readable.push(linked);
        self.files.push((tool.name, file, arguments));
    }

    pub(super) fn confined(self, confinement: &Confinement) -> Self {
        Self { readable: confinement.readable(&self.readable), is_confined: true, ..self }
    }

    /// What its tools and programs may use, with this `temporary` folder; `None` if unconfined.
    pub(super) fn leave(&self, temporary: &Path) -> Option<Leave> {
        self.is_confined.then(|| Leave::new(&self.readable, &self.environment, temporary))
    }

    /// The real tools come first, since one may start another.
    fn search_path(&self) -> OsString {
        let usual = env::var_os("PATH").unwrap_or_default();
        let own = self.files.iter().filter_map(|(_, file, _)| file.parent().map(PathBuf::from));
        env::join_paths(own.chain(env::split_paths(&usual))).unwrap_or(usual)
    }

    /// The command, with the real file of the tool that it opens with.
    pub(super) fn resolve(&self, mut words: Vec<OsString>) -> Vec<OsString> {
        if let Some((_, file, arguments)) = self.files.iter().find(|(name, ..)| words[0] == *name) {
            words.splice(..1, [file.into()].into_iter().chain(arguments.iter().cloned()));
        }
        words
    }
}

/// A tool as the user has it.
struct Found {
    on_path: PathBuf,
    arguments: Vec<OsString>,
    /// What it answered to its inquiry.
    places: Vec<PathBuf>,
}

impl Tool {
    /// The first of its names that works. If none does, the error is that of the first that exists.
    fn find(&self, runner: &Runner, empty: &Path) -> Result<Option<Found>, Unbuilt> {
        let found = |on_path: PathBuf, arguments| {
            self.ask(&on_path, runner, empty)
                .map(|places| Some(Found { on_path, arguments, places }))
        };
        if let Some((file, arguments)) = self.chosen()? {
            return found(file, arguments);
        }
        let mut failure = None;
        for file in [self.name].iter().chain(self.aliases).flat_map(which::which) {
            match found(file, Vec::new()) {
                Err(broken @ Unbuilt::NotTried(_)) => failure = failure.or(Some(broken)),
                other => return other,
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// The command in its variable, which may have arguments, as in `CC="gcc -m32"`.
    fn chosen(&self) -> Result<Option<(PathBuf, Vec<OsString>)>, Unbuilt> {
        let Some(variable) = self.chooser else { return Ok(None) };
        let Some(command) = env::var_os(variable).filter(|command| !command.is_empty()) else {
            return Ok(None);
        };
        if let Ok(file) = which::which(&command) {
            return Ok(Some((file, Vec::new())));
        }
        let command = command.to_string_lossy();
        let mut words = shlex::split(&command).unwrap_or_default().into_iter().map(OsString::from);
        let file = words.next().and_then(|name| which::which(name).ok()).ok_or_else(|| {
            Unbuilt::NotTried(format!(
                "{variable} is `{}`, but there is no such program",
                printable(&command)
            ))
        })?;
        Ok(Some((file, words.collect())))
    }

    fn ask(&self, file: &Path, runner: &Runner, empty: &Path) -> Result<Vec<PathBuf>, Unbuilt> {
        if self.inquiry.is_empty() {
            return Ok(Vec::new());
        }
        let mut words = vec![OsString::from(file)];
        words.extend(self.inquiry.iter().map(OsString::from));
        let said = Unbuilt::unless_successful(runner.run(Launch::of_tool(&words, empty))).map_err(
            |unbuilt| {
                let Unbuilt::Error(said) = unbuilt else { return unbuilt };
                let first = printable(said.lines().next().unwrap_or_default());
                Unbuilt::NotTried(format!(
                    "`{}` does not work: {first}",
                    shown(file.file_name().unwrap_or_default().as_ref())
                ))
            },
        )?;
        let paths = said.lines().filter_map(|line| line.trim().strip_prefix(self.label));
        Ok(paths.map(PathBuf::from).filter(|path| path.is_absolute()).collect())
    }
}

/// For `PREFIX/bin/tool`, the toolchain's parts of `PREFIX`.
fn parts_beside(tool: &Path) -> Vec<PathBuf> {
    let prefix = tool.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let entries =
        prefix.and_then(|prefix| fs::read_dir(prefix).ok()).into_iter().flatten().flatten();
    let is_part = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        PARTS_OF_A_PREFIX.contains(&&*name) || name.contains(IN_A_TARGET)
    };
    entries.filter(is_part).map(|entry| entry.path()).collect()
}
