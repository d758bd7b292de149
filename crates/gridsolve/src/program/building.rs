//! Turns a source file into a command.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use walkdir::WalkDir;

use super::languages::{self, JAVA, Language, SOURCE};
use super::running::{Ending, Launch, Runner};
use crate::failure::{Failure, Result};
use crate::files::inputs::protect;

const LONGEST_BUILD: Duration = Duration::from_secs(60);

pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
}

/// Why a source gave no program.
pub enum Unbuilt {
    /// What the compiler said.
    Error(String),
    Interrupted,
}

impl Source {
    pub fn of_file(path: &Path) -> Result<Self> {
        fs::metadata(path).map_err(|error| Failure::file("read", path, error))?;
        let Some(language) = Language::of_file(path).filter(|_| !path.is_dir()) else {
            let endings: Vec<&str> =
                languages::ALL.iter().map(|language| language.endings[0]).collect();
            let why = format!(
                "it is no source file that ends in .{}; for any other program, put `--` before its command",
                endings.join(", .")
            );
            return Err(Failure::file("build", path, why));
        };
        if let Some(tool) = language.tools().find(|tool| which::which(tool).is_err()) {
            return Err(Failure::file(
                "build",
                path,
                format_args!("{} needs `{tool}`, which is not on the PATH", language.name),
            ));
        }
        Ok(Self { path: path.into(), language })
    }

    /// The file, or every source file under the folder, in the order of their names.
    pub fn all_at(path: &Path) -> Result<Vec<Self>> {
        if !path.is_dir() {
            return Ok(vec![Self::of_file(path)?]);
        }
        // An archive from a Mac has a hidden twin of each file.
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut sources = Vec::new();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let file = entry.map_err(|error| Failure::file("read", path, error))?.into_path();
            if file.is_file() && Language::of_file(&file).is_some() {
                sources.push(Self::of_file(&file)?);
            }
        }
        if sources.is_empty() {
            return Err(Failure::file("judge", path, "there is no source file in this folder"));
        }
        Ok(sources)
    }

    /// Its path, which never opens with a sign that a spreadsheet or a command would act on.
    pub fn name(&self) -> String {
        let name = self.path.to_string_lossy();
        let is_sign = |c: char| c.is_whitespace() || "=+-@".contains(c);
        if name.starts_with(is_sign) { format!("./{name}") } else { name.into() }
    }

    /// Keeps the command from writing over it.
    pub fn protect(&self) {
        protect(same_file::Handle::from_path(&self.path));
    }

    /// Builds it in `folder`, and returns the command that runs it.
    pub(super) fn build(
        &self,
        folder: &Path,
        runner: &Runner,
    ) -> std::result::Result<Vec<OsString>, Unbuilt> {
        let failed = |error: std::io::Error| Unbuilt::Error(error.to_string());

        let code = fs::read(&self.path).map_err(failed)?;
        // Editors on Windows add the mark, which Java and Go refuse.
        let code = code.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&code);
        let is_java = self.language.name == JAVA;
        let stem =
            if is_java { public_class(&String::from_utf8_lossy(code)) } else { "main".into() };
        let copy = format!("{stem}.{}", self.language.endings[0]);
        fs::write(folder.join(&copy), code).map_err(failed)?;

        let words: Vec<OsString> = self
            .language
            .build
            .iter()
            .map(|&word| if word == SOURCE { &copy } else { word }.into())
            .collect();
        let launch = Launch {
            words: &words,
            folder: Some(folder),
            stdin: Stdio::null(),
            answer_file: PathBuf::new(),
            time_limit: LONGEST_BUILD,
            memory_limit: None,
        };
        let built = runner.run(launch).map_err(failed)?;
        match built.ending {
            Ending::Exited(status) if status.success() => {}
            Ending::Interrupted => return Err(Unbuilt::Interrupted),
            Ending::TimedOut => return Err(Unbuilt::Error("the build took over a minute".into())),
            _ => return Err(Unbuilt::Error(built.errors + &built.output)),
        }
        let in_folder = |word: &&str| {
            word.strip_prefix("{}")
                .map_or(word.into(), |name| folder.join(name.trim_start_matches('/')).into())
        };
        let mut words: Vec<OsString> = self.language.run.iter().map(in_folder).collect();
        if is_java {
            words.push(
                main_class(folder, &stem)
                    .ok_or(Unbuilt::Error("no class has a main method".into()))?
                    .into(),
            );
        }
        Ok(words)
    }
}

/// Java wants a file to be named after its public class.
fn public_class(code: &str) -> String {
    let mut depth = 0;
    let named = |line: &str| {
        let line = line.split("//").next().unwrap_or_default();
        let is_outermost = depth <= 0;
        depth += line.matches('{').count() as i64 - line.matches('}').count() as i64;
        let words = line
            .split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'))
            .filter(|word| !word.is_empty());
        let mut words =
            words.skip_while(|&word| word != "public").filter(|&word| word != "final").skip(1);
        (is_outermost && words.next() == Some("class"))
            .then(|| words.next().map(String::from))
            .flatten()
    };
    code.lines().find_map(named).unwrap_or("Main".into())
}

/// The class that has a `main`, with its package. Of several, it is the one that is `preferred`.
fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let holds = |class: &[u8], text: &[u8]| class.windows(text.len()).any(|bytes| bytes == text);
    let has_main = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "class")
            && fs::read(path).is_ok_and(|class| {
                holds(&class, b"\0\x04main") && holds(&class, b"([Ljava/lang/String;)V")
            })
    };
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let class = files
        .filter(has_main)
        .min_by_key(|path| path.file_stem().is_none_or(|stem| stem != preferred))?;
    Some(class.strip_prefix(folder).ok()?.with_extension("").to_str()?.replace(['/', '\\'], "."))
}
