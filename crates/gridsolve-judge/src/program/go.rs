//! Go compiles its standard library before any program, which takes many seconds.
//!
//! So the library is kept from run to run, in a folder that no submission's build can write to. Each
//! build has a cache of its own, which begins as links to that folder's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::source::Source;

/// Compiles packages, and passes over any that does not exist.
const BUILD_PACKAGES: [&str; 5] = ["go", "list", "-e", "-export", "runtime"];

/// Where the compiled library is kept, unless the user has no folder for that.
pub(super) fn library() -> Option<PathBuf> {
    let given = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = given.or(env::home_dir().map(|home| home.join(".cache")))?.join("gridsolve/go");
    fs::create_dir_all(&folder).is_ok().then_some(folder)
}

/// The command that compiles the packages which the sources import.
pub(super) fn build_of_library<'a>(sources: impl Iterator<Item = &'a Source>) -> Vec<OsString> {
    let imported = sources.flat_map(|source| packages(&source.text));
    BUILD_PACKAGES.into_iter().chain(imported).map(OsString::from).collect()
}

/// The strings above the first function that could name a package of the standard library.
fn packages(text: &str) -> impl Iterator<Item = &str> {
    let head = text.split("\nfunc ").next().unwrap_or_default();
    let is_name = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '/')
            && !["all", "cmd", "std"].contains(name)
    };
    head.split('"').skip(1).step_by(2).filter(is_name)
}

pub(super) fn link_files(library: &Path, cache: &Path) -> io::Result<()> {
    // The entries stand in numbered folders. The files above those are Go's own notes.
    for entry in WalkDir::new(library).min_depth(2).into_iter().flatten() {
        let link = cache.join(entry.path().strip_prefix(library).map_err(io::Error::other)?);
        fs::create_dir_all(crate::paths::folder_of(&link))?;
        #[cfg(unix)]
        if !link.exists() {
            std::os::unix::fs::symlink(entry.path(), link)?;
        }
    }
    Ok(())
}
