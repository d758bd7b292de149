//! A source file, and what can be told from its text.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::languages::{self, Language};
use super::words;

const MOST_BYTES: u64 = 16 << 20;
/// An import of a folder means the file of this name in it.
const FOLDER_STEMS: [&str; 3] = ["__init__", "index", "mod"];

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub(super) text: String,
    /// The lines that may name another file.
    imports: String,
    pub(super) has_main: bool,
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

    pub(super) fn read_as(path: &Path, language: &'static Language) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(io::Error::other(format!("it has over {} MiB", MOST_BYTES >> 20)));
        }
        // Whatever is lost of another encoding is in comments and messages.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::new(path, language, &text))
    }

    pub(super) fn empty(language: &'static Language) -> Self {
        Self::new(Path::new(""), language, language.empty_program)
    }

    fn new(path: &Path, language: &'static Language, text: &str) -> Self {
        let code = words::without_comments(text, language.line_comment);
        Self {
            path: path.into(),
            language,
            text: text.into(),
            imports: words::imports(&code, language.importing),
            has_main: words::defines_main(&code),
        }
    }

    /// Whether an import names this file or folder, as `from row import fewest` names `row.py`.
    pub(super) fn names(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match path.parent().filter(|_| FOLDER_STEMS.contains(&&*stem)) {
            Some(folder) => self.names(folder),
            None => words::holds(&self.imports, &stem),
        }
    }

    /// Whether it takes in the file's very text, as `#include "solver.cpp"` does.
    pub(super) fn includes(&self, path: &Path) -> bool {
        words::holds(&self.imports, &path.file_name().unwrap_or_default().to_string_lossy())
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
