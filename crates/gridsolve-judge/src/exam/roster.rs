//! Lists the submissions, so that nobody goes missing.
//!
//! Every file under a folder gets a row, unless it is hidden, part of another file's program, or of
//! a kind that is never a submission. A student's folder with none but those gets a row itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use walkdir::{DirEntry, WalkDir};

use crate::Result;
use crate::paths::cannot;
use crate::program::{self, Host, Language, Place, Source, is_hidden};

/// Ends the name of each file that `--report` writes.
pub const REPORT_ENDING: &str = ".report.txt";

/// How the names of tests, marks, project files and the products of a build end.
const BY_PRODUCT_ENDINGS: &[&str] = &[
    ".in",
    ".out",
    ".ans",
    "input.txt",
    "output.txt",
    ".csv",
    REPORT_ENDING,
    ".o",
    ".obj",
    ".exe",
    ".class",
    ".pyc",
    ".iml",
    ".xml",
    ".json",
    ".toml",
    ".lock",
    ".yaml",
    ".yml",
    ".sln",
    ".vcxproj",
    "go.mod",
    "go.sum",
    "makefile",
    "cmakelists.txt",
    "requirements.txt",
    "thumbs.db",
    "desktop.ini",
];
const BY_PRODUCT_STEMS: &[&str] = &["readme", "license", "licence"];
/// An archive from a Mac has this folder beside the real ones.
const MAC_FOLDER: &str = "__MACOSX";

pub struct Submission {
    pub path: PathBuf,
    /// The error is why it cannot be judged.
    pub source: std::result::Result<Source, String>,
    pub place: Place,
}

impl fmt::Debug for Submission {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(out)
    }
}

impl Submission {
    fn of_file(path: &Path, place: Place) -> Self {
        Self { path: path.into(), source: Source::read(path), place }
    }

    fn not_judged(path: &Path, why: impl ToString) -> Self {
        Self { path: path.into(), source: Err(why.to_string()), place: Place::Named }
    }

    /// Its path, which never opens with a sign that a spreadsheet or a command would act on.
    pub fn name(&self) -> String {
        let name = self.path.to_string_lossy();
        let is_sign = |c: char| c.is_whitespace() || "=+-@".contains(c);
        if name.starts_with(is_sign) { format!("./{name}") } else { name.into() }
    }

    fn is_silent(&self, host: &Host) -> bool {
        match &self.source {
            Ok(source) => program::is_silent(source, host),
            Err(_) => Language::is_header(&self.path),
        }
    }
}

/// A helper comes after the program that it is part of, which may be in a folder above it.
pub fn in_turn<'a>(submissions: &'a [Submission], host: &Host) -> Vec<&'a Submission> {
    let sources = submissions.iter().flat_map(|submission| &submission.source);
    let imported: HashSet<PathBuf> = sources.flat_map(program::imports).collect();
    let mut ordered: Vec<_> = submissions.iter().collect();
    ordered.sort_by_cached_key(|one| (one.is_silent(host), imported.contains(&one.path)));
    ordered
}

/// The submissions of an [`Exam`](crate::Exam), as they were when it listed them.
#[derive(Debug, Default)]
pub struct Roster {
    pub(super) submissions: Vec<Submission>,
    pub(super) by_products: Vec<PathBuf>,
}

impl Roster {
    /// The file or folder of each submission.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.submissions.iter().map(|submission| &*submission.path)
    }

    pub(super) fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut roster = Self::default();
        for path in paths {
            let about = fs::metadata(path).map_err(|error| cannot("read", path, error))?;
            match about.is_dir() {
                true => roster.add_folder(path, paths.len() > 1)?,
                false => roster.submissions.push(Submission::of_file(path, Place::Named)),
            }
        }
        Ok(roster)
    }

    fn add_folder(&mut self, folder: &Path, is_one_of_several: bool) -> Result<()> {
        let before = self.submissions.len();
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !(is_hidden(entry.file_name()) || entry.file_name() == MAC_FOLDER)
        };
        let mut inner_folders = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
            match entry {
                Ok(entry) if entry.depth() == 0 => {}
                Ok(entry) if entry.file_type().is_dir() => {
                    inner_folders.extend((entry.depth() == 1).then(|| entry.into_path()));
                }
                Ok(entry) if entry.depth() == 1 && !is_one_of_several => {
                    self.add_file(&entry, Place::InTheFolder)
                }
                Ok(entry) => self.add_file(&entry, Place::InAFolder),
                Err(error) => {
                    let why = error
                        .io_error()
                        .map_or(String::new(), |cause| format!("it cannot be read: {cause}"));
                    self.submissions
                        .push(Submission::not_judged(error.path().unwrap_or(folder), why));
                }
            }
        }
        const EMPTY: &str = "there is no source file in this folder";
        if self.submissions.len() == before && !is_one_of_several {
            return Err(cannot("judge", folder, EMPTY));
        }
        inner_folders.retain(|inner| !self.is_no_students(inner));
        for inner in inner_folders.iter().map(PathBuf::as_path).chain([folder]) {
            if !self.submissions[before..]
                .iter()
                .any(|submission| submission.path.starts_with(inner))
            {
                self.submissions.push(Submission::not_judged(inner, EMPTY));
            }
        }
        Ok(())
    }

    /// Whether the folder is one of reports, or Python's cache.
    fn is_no_students(&self, folder: &Path) -> bool {
        let mut inside = self.by_products.iter().filter(|file| file.starts_with(folder));
        let is_ours = |file: &PathBuf| file.to_string_lossy().ends_with(REPORT_ENDING);
        folder.ends_with("__pycache__") || inside.any(is_ours)
    }

    fn add_file(&mut self, entry: &DirEntry, place: Place) {
        let path = entry.path();
        if entry.path_is_symlink() {
            // It could lead to a classmate's work, or to any file of the teacher's.
            let why = "it is a link; to judge what it leads to, name it on the command line";
            self.submissions.push(Submission::not_judged(path, why));
        } else if !entry.file_type().is_file() {
            self.submissions.push(Submission::not_judged(path, "it is no regular file"));
        } else if is_by_product(path) {
            self.by_products.push(path.into());
        } else {
            self.submissions.push(Submission::of_file(path, place));
        }
    }
}

fn is_by_product(path: &Path) -> bool {
    let lower =
        |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().to_lowercase();
    let name = lower(path.file_name());
    Language::of_file(path).is_none()
        && (BY_PRODUCT_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || BY_PRODUCT_STEMS.contains(&&*lower(path.file_stem())))
}
