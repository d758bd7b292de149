//! What to type instead, when a program cannot be started.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;

use gridsolve_kit::printable;

use crate::failure::{Failure, shown};

const INTERPRETERS: [(&str, &str); 7] = [
    ("py", "python3"),
    ("js", "node"),
    ("rb", "ruby"),
    ("sh", "sh"),
    ("pl", "perl"),
    ("java", "java"),
    ("jar", "java -jar"),
];
const COMPILERS: [(&str, &str); 6] = [
    ("cpp", "g++ -O2"),
    ("cc", "g++ -O2"),
    ("cxx", "g++ -O2"),
    ("c", "gcc -O2"),
    ("rs", "rustc -O"),
    ("go", "go build"),
];

/// The words as they are typed in a shell.
pub fn typed(words: &[impl AsRef<OsStr>]) -> String {
    let quoted = |word: &OsStr| {
        let word = printable(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(String::new(), String::from)
    };
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

pub(super) fn cannot_run(command: &[OsString], error: &io::Error) -> Failure {
    let path = Path::new(&command[0]);
    let whole = typed(command);
    let file = typed(&command[..1]);
    let tool = |tools: &[(&str, &'static str)]| {
        tools
            .iter()
            .find(|tool| path.extension().is_some_and(|ending| ending == tool.0))
            .map(|tool| tool.1)
    };
    let exists = path.is_file();
    let is_bare = path.components().count() == 1;
    let why = if !exists && shown(path).contains(' ') {
        format!("no shell splits it into words; leave out the quotes, as in `-- {}`", shown(path))
    } else if let Some(interpreter) = tool(&INTERPRETERS).filter(|_| exists || is_bare) {
        format!("it is not a program by itself; type `-- {interpreter} {whole}`")
    } else if let Some(compiler) = tool(&COMPILERS) {
        format!(
            "it is source code; build it with `{compiler} -o a.out {file}`, and then type `-- ./a.out`"
        )
    } else if exists && is_bare && error.kind() == ErrorKind::NotFound {
        format!("it is not on the PATH; for the one in this folder, type `-- ./{whole}`")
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
    Failure::file("run", path, why)
}
