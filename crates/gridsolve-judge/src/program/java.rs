//! Java wants a file to be named after its public class, and to be told which class to run.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
}

/// The name to try first.
pub(super) fn likely_class(source: &Path) -> &str {
    source
        .file_stem()
        .and_then(|stem| stem.to_str())
        .filter(|stem| is_identifier(stem))
        .unwrap_or("Main")
}

/// The public class, if the compiler has asked for a file of its name.
pub(super) fn class_asked_for(compiler_said: &str) -> Option<&str> {
    let (_, rest) = compiler_said.split_once("should be declared in a file named ")?;
    rest.split_once(".java").map(|(name, _)| name).filter(|name| is_identifier(name))
}

/// The class that has a `main`, with its package. Of several, it is the one that is `preferred`.
pub(super) fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    // A class file lists each name that it uses after its length.
    const MAIN: &[u8] = b"\0\x04main";
    const TAKES_WORDS: &[u8] = b"([Ljava/lang/String;)V";
    let rank = |path: PathBuf| {
        let class = fs::read(&path)
            .ok()
            .filter(|_| path.extension().is_some_and(|ending| ending == "class"))?;
        let holds = |text: &[u8]| class.windows(text.len()).any(|bytes| bytes == text);
        let is_other = path.file_stem().is_none_or(|stem| stem != preferred);
        holds(MAIN).then(|| (!holds(TAKES_WORDS), is_other, path))
    };
    let files = WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let (.., class) = files.filter_map(rank).min()?;
    Some(class.strip_prefix(folder).ok()?.with_extension("").to_str()?.replace(['/', '\\'], "."))
}
