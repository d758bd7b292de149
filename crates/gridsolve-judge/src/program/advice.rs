//! What to type instead, when a program cannot be started.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;

use gridsolve_kit::printable;

use super::languages::Language;
use crate::Console;
use crate::paths::{cannot, shown};

/// For the scripts that gridsolve does not run by itself.
const INTERPRETERS: [(&str, &str); 4] =
    [("rb", "ruby"), ("sh", "sh"), ("pl", "perl"), ("jar", "java -jar")];

/// The words as they are typed in a shell.
pub fn typed(words: &[impl AsRef<OsStr>]) -> String {
    let quoted = |word: &OsStr| {
        let word = printable(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(String::new(), String::from)
    };
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// `-- python3 *.py` runs only the first file, and a pass would seem to be that of them all.
pub fn warn_of_several(command: &[OsString], console: &dyn Console) {
    let mut sources = command
        .iter()
        .map(Path::new)
        .filter(|path| Language::of_file(path).is_some() && path.is_file());
    if let (Some(first), Some(_)) = (sources.next(), sources.next()) {
        console.say(&format!( "note: this is one command, so the verdict is only that of {}; to judge each file, name them without `--`", shown(first) ));
    }
}

/// Whether the file's own mode lets its owner run it.
#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

pub(super) fn cannot_run(command: &[OsString], error: &io::Error) -> gridsolve_kit::Error {
    let path = Path::new(&command[0]);
    let whole = typed(command);
    let file = typed(&command[..1]);
    let interpreter =
        INTERPRETERS.iter().find(|(own, _)| path.extension().is_some_and(|ending| ending == *own));
    let exists = path.is_file();
    let is_bare = path.components().count() == 1;
    let why = if !exists && shown(path).contains(' ') {
        format!("no shell splits it into words; leave out the quotes, as in `-- {}`", shown(path))
    } else if Language::of_file(path).is_some() && (exists || is_bare) {
        "it is source code; leave out the `--`, and gridsolve builds and runs each file that is named".into()
    } else if let Some((_, interpreter)) = interpreter.filter(|_| exists || is_bare) {
        format!("it is not a program by itself; type `-- {interpreter} {file}`")
    } else if exists && is_bare && error.kind() == ErrorKind::NotFound {
        format!("it is not on the PATH; for the one in this folder, type `-- ./{whole}`")
    } else if error.kind() == ErrorKind::PermissionDenied && is_executable(path) {
        let is_ours = path.starts_with(std::env::temp_dir());
        let advice = if is_ours { "set TMPDIR to another folder" } else { "move it to another" };
        format!("its file system lets no program run (noexec); {advice}")
    } else if exists && error.kind() == ErrorKind::PermissionDenied {
        format!("it is not executable; `chmod +x {file}` makes it so")
    } else if !exists && error.kind() == ErrorKind::NotFound {
        if is_bare {
            "there is no such program on the PATH, or in this folder"
        } else {
            "there is no such file"
        }
        .into()
    } else {
        error.to_string()
    };
    cannot("run", path, why)
}
