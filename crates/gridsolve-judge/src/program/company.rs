//! Which of the files beside a source it may use.
//!
//! A folder may be one student's, or hold the files of a whole class. It is one student's if just one
//! program in it is used by no other, and either that is called `main` or the folder is one of several.
//! There every file is lent. Elsewhere a file that is a program itself is withheld, so that
//! `import alice` fails.

use std::fs;
use std::path::{Path, PathBuf};

use super::languages::Language;
use super::source::{Source, is_hidden};
use crate::paths::folder_of;

/// How a source came to be judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// By its own name. The files beside it are not being judged, so none is run unless it is imported.
    Named,
    /// In the one folder that was named.
    InTheFolder,
    /// In one folder of several, as each student of a class has.
    InAFolder,
}

/// What a file does by itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conduct {
    /// It prints no output, or has no `main`.
    Silent,
    /// It prints the same whatever its input, as a helper's own little test does.
    Fixed,
    /// It answers its input, or fails at that.
    Program,
}

/// The files that go with a source.
#[derive(Default)]
pub(super) struct Company {
    /// Those that it imports, itself or through another.
    pub(super) imported: Vec<Source>,
    /// Those that are no programs, and that it does not import. A compiler may yet need them.
    pub(super) spare: Vec<Source>,
    /// Those that it imports and may not have.
    pub(super) withheld: Vec<PathBuf>,
    pub(super) is_own_folder: bool,
}

/// The files of a source's language in its folder, and in the folders that any of those imports.
pub(super) struct Kin<'a> {
    source: &'a Source,
    others: Vec<Source>,
}

impl<'a> Kin<'a> {
    pub(super) fn of(source: &'a Source) -> Self {
        let mut kin = Self { source, others: Vec::new() };
        let mut closed = kin.open(source.path.parent().unwrap_or(Path::new("")));
        while let Some(at) = closed.iter().position(|folder| kin.all().any(|own| own.names(folder)))
        {
            let inner = kin.open(&closed.swap_remove(at));
            closed.extend(inner);
        }
        kin.others.sort_by(|one, other| one.path.cmp(&other.path));
        kin
    }

    /// Adds the folder's files, and returns its folders. Links are passed over.
    fn open(&mut self, folder: &Path) -> Vec<PathBuf> {
        let language = self.source.language;
        let mut folders = Vec::new();
        for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
            let path = folder.join(entry.file_name());
            let Ok(kind) = entry.file_type() else { continue };
            let is_akin = language.has_header(&path)
                || Language::of_file(&path).is_some_and(|own| own.name == language.name);
            if is_hidden(&entry.file_name()) || path == self.source.path {
                continue;
            } else if kind.is_dir() {
                folders.push(path);
            } else if kind.is_file() && is_akin {
                self.others.extend(Source::read_as(&path, language));
            }
        }
        folders
    }

    fn all(&self) -> impl Iterator<Item = &Source> {
        [self.source].into_iter().chain(&self.others)
    }

    /// All that `user` imports, itself or through a file that `is_lent`.
    pub(super) fn imports_of(&self, user: &Source, is_lent: impl Fn(&Source) -> bool) -> Company {
        let mut company = Company::default();
        let mut left: Vec<&Source> = self.all().filter(|own| own.path != user.path).collect();
        while let Some(at) = left.iter().position(|other| {
            company.imported.iter().chain([user]).any(|own| own.names(&other.path))
        }) {
            match left.remove(at) {
                other if is_lent(other) => company.imported.push(other.clone()),
                other => company.withheld.push(other.path.clone()),
            }
        }
        company
    }

    fn is_imported(&self, file: &Source) -> bool {
        self.all().any(|user| user.path != file.path && user.names(&file.path))
    }

    pub(super) fn company(&self, place: Place, conduct: impl Fn(&Source) -> Conduct) -> Company {
        let source = self.source;
        let is_silent = |file: &Source| {
            let may_be_tried = place != Place::Named || !source.language.is_script();
            may_be_tried && conduct(file) == Conduct::Silent
        };
        let is_rival = |other: &Source| !self.is_imported(other) && !is_silent(other);
        let has_no_rival = !self.others.iter().any(is_rival);
        let is_main = source.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
        let is_own_folder = has_no_rival && (is_main || place == Place::InAFolder);

        // A folder below may be a classmate's.
        let is_near =
            |other: &Source| has_no_rival || folder_of(&other.path) == folder_of(&source.path);
        let is_helper = |other: &Source| match conduct(other) {
            Conduct::Silent => true,
            Conduct::Fixed => has_no_rival,
            Conduct::Program => false,
        };
        let is_lent = |other: &Source| is_own_folder || (is_near(other) && is_helper(other));
        let company = self.imports_of(source, is_lent);

        let is_spare = |other: &&Source| {
            (is_own_folder || !source.language.is_script())
                && company.imported.iter().all(|own| own.path != other.path)
                && is_near(other)
                && is_silent(other)
        };
        let spare = self.others.iter().filter(is_spare).cloned().collect();
        Company { spare, is_own_folder, ..company }
    }
}
