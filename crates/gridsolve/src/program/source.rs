//! A source file, and the files beside it that may be part of its program.
//!
//! A folder may hold one student's `Main.java` and `Solver.java`, or the files of a whole class. So
//! a file that could be a program by itself is never lent to another: `#include "alice.cpp"` fails.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::languages::{self, Kind, Language};

const MOST_BYTES: u64 = 16 << 20;

pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub(super) text: String,
}

/// The files of one language that stand beside a source.
pub(super) struct Neighbours {
    /// Those that are no programs.
    pub(super) helpers: Vec<Source>,
    pub(super) has_other_programs: bool,
}

/// An archive from a Mac has a hidden twin of each file.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

impl Source {
    /// The error is why it cannot be judged.
    pub fn read(path: &Path) -> Result<Self, String> {
        let language = Language::of_file(path).ok_or_else(|| why_unknown(path))?;
        Self::read_as(path, language).map_err(|error| format!("it cannot be read: {error}"))
    }

    fn read_as(path: &Path, language: &'static Language) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(io::Error::other(format!("it has over {} MiB", MOST_BYTES >> 20)));
        }
        // Whatever is lost of another encoding is in comments and messages.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self { path: path.into(), language, text: text.into() })
    }

    pub(super) fn empty(language: &'static Language) -> Self {
        Self { path: PathBuf::new(), language, text: language.empty_program.into() }
    }

    /// Whether it looks like a whole program. Only the choice of helpers rests on this guess.
    pub fn could_be_a_program(&self) -> bool {
        let text = &self.text;
        if let Kind::Script(printing) = self.language.kind {
            return printing.iter().any(|word| text.contains(word));
        }
        text.match_indices("main").any(|(at, name)| {
            !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && text[at + name.len()..].trim_start().starts_with('(')
        })
    }

    /// Whether it takes in the file of this name, as `#include "solver.cpp"` does.
    pub(super) fn includes(&self, name: &OsStr) -> bool {
        let quoted = format!("\"{}\"", name.display());
        self.text.lines().any(|line| line.contains("include") && line.contains(&quoted))
    }

    fn mentions(&self, other: &Self) -> bool {
        other.path.file_stem().and_then(OsStr::to_str).is_some_and(|stem| self.text.contains(stem))
    }

    pub(super) fn neighbours(&self) -> Neighbours {
        let is_akin = |entry: &fs::DirEntry| {
            let path = entry.path();
            let is_ours =
                Language::of_file(&path).is_some_and(|own| own.name == self.language.name);
            (is_ours || self.language.has_header(&path))
                && !is_hidden(&entry.file_name())
                && self.path.file_name() != path.file_name()
                && entry.file_type().is_ok_and(|kind| kind.is_file())
        };
        let read = |entry: fs::DirEntry| {
            Self::read_as(&self.path.with_file_name(entry.file_name()), self.language).ok()
        };
        let entries =
            fs::read_dir(crate::files::folder_of(&self.path)).into_iter().flatten().flatten();
        let (programs, mut helpers): (Vec<_>, Vec<_>) =
            entries.filter(is_akin).filter_map(read).partition(Self::could_be_a_program);
        helpers.sort_by(|one, other| one.path.cmp(&other.path));
        Neighbours { helpers, has_other_programs: !programs.is_empty() }
    }

    /// Those of `others` that a script names, itself or through one of them.
    pub(super) fn imports(&self, mut others: Vec<Self>) -> Vec<Self> {
        let mut imported: Vec<Self> = Vec::new();
        while let Some(at) = others
            .iter()
            .position(|other| imported.iter().chain([self]).any(|user| user.mentions(other)))
        {
            imported.push(others.remove(at));
        }
        imported
    }

    /// The text for the compiler.
    pub(super) fn copy(&self) -> String {
        // The copy is UTF-8, whatever it declares. Python heeds the first declaration of a comment.
        let may_declare =
            self.language.endings == ["py"] && self.text.trim_start().starts_with('#');
        format!("{}{}", if may_declare { "# coding: utf-8 " } else { "" }, self.text)
    }
}

fn why_unknown(path: &Path) -> String {
    let inner = path.file_stem().map(Path::new);
    if inner.and_then(Language::of_file).is_some()
        && path.extension().is_some_and(|ending| ending == "txt")
    {
        return "its name ends in .txt; remove that ending".into();
    }
    let endings: Vec<&str> = languages::ALL.iter().map(|language| language.endings[0]).collect();
    format!(
        "it is no source file that ends in .{}; for any other program, put `--` before its command",
        endings.join(", .")
    )
}
