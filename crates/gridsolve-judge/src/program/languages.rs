//! How a source file of each language is built and run.
//!
//! The file is copied into a scratch folder as `main` with its ending, so that its own name never
//! reaches a command. A word of a command may hold one of the [`Blank`]s.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use super::tools::{CC, GCC, GO, GXX, JAVA, JAVAC, KOTLINC, NODE, PYTHON, RUSTC, Tool};

const USUAL_TIME: Duration = Duration::from_secs(5);

/// A place in a command's word. The word is repeated for each of its values, so none drops it.
#[derive(Clone, Copy)]
pub(super) enum Blank {
    /// The copy of the file that has the entry point.
    Source,
    /// The copies of the other files to compile.
    Helper,
    Standard,
    /// `ONLINE_JUDGE`, and `BOJ` for Baekjoon's problems.
    Symbol,
    BuildFolder,
    TemporaryFolder,
    StackKibibytes,
    HeapMebibytes,
}

impl Blank {
    fn spelling(self) -> &'static str {
        match self {
            Self::Source => "{source}",
            Self::Helper => "{helper}",
            Self::Standard => "{standard}",
            Self::Symbol => "{symbol}",
            Self::BuildFolder => "{build}",
            Self::TemporaryFolder => "{temporary}",
            Self::StackKibibytes => "{stack}",
            Self::HeapMebibytes => "{heap}",
        }
    }
}

pub(super) fn fill(words: &[&str], blanks: &[(Blank, Vec<OsString>)]) -> Vec<OsString> {
    let filled = |word: &&str| {
        for (blank, values) in blanks {
            if let Some((before, after)) = word.split_once(blank.spelling()) {
                let around = |value: &OsString| {
                    [before.as_ref(), value.as_os_str(), after.as_ref()].into_iter().collect()
                };
                return values.iter().map(around).collect();
            }
        }
        vec![word.into()]
    };
    words.iter().flat_map(filled).collect()
}

pub struct Language {
    pub name: &'static str,
    /// The copy takes the first.
    pub endings: &'static [&'static str],
    /// The endings of files that are only ever included.
    pub(super) headers: &'static [&'static str],
    pub(super) kind: Kind,
    pub(super) line_comment: &'static str,
    /// The words of a line that names another file. With none, any line may.
    pub(super) importing: &'static [&'static str],
    /// The words that read a file while the program is built.
    pub(super) embedding: &'static [&'static str],
    pub(super) tools: &'static [Tool],
    /// It runs in the folder of the copies.
    pub(super) build: &'static [&'static str],
    /// Judges offer several, so they are tried in turn.
    pub(super) standards: &'static [&'static str],
    /// A header that judges have and some compilers lack, after its path among the copies.
    pub(super) stand_in: Option<(&'static str, &'static str)>,
    pub(super) run: &'static [&'static str],
    /// What its runner must be told of the limits, also in a command of the user's.
    pub(super) limit_flags: &'static [&'static str],
    /// What its runner prints when the heap that it was given is full.
    pub(super) heap_is_full: Option<&'static str>,
    /// A file in the working folder where its programs often look for standard input.
    pub(super) stdin_alias: Option<&'static str>,
    /// A program that a working toolchain builds.
    pub(super) empty_program: &'static str,
    /// Judges allow slower languages more: about twice the time for Java, and thrice for scripts.
    pub(super) time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A program has a function `main`, and its build fails if a file is missing.
    Compiled,
    /// The same, but the compiler decides on the names of the file and of the class to run.
    Java,
    /// Like the first, but its standard library is compiled with it.
    Go,
    /// Only running a file shows whether it is a program.
    Script,
}

/// What a compiler of machine code is told to make.
pub(super) const EXECUTABLE: &str = "main.exe";

const C: Language = Language {
    name: "C",
    endings: &["c"],
    headers: &["h"],
    kind: Kind::Compiled,
    line_comment: "//",
    importing: &["include"],
    embedding: &[],
    tools: &[GCC],
    build: &[
        "gcc",
        "-O2",
        // The judges' compilers only warn of these. GCC 14 and Clang 16 have made them errors.
        "-fpermissive",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=int-conversion",
        "-Wno-error=return-type",
        "-w",
        "-std={standard}",
        "-D{symbol}",
        "-o",
        EXECUTABLE,
        "{source}",
        "{helper}",
        "-lm",
    ],
    standards: &["gnu11", "gnu2x", "gnu89"],
    stand_in: None,
    run: &["{build}/main.exe"],
    limit_flags: &[],
    heap_is_full: None,
    stdin_alias: None,
    empty_program: "int main(void) { return 0; }",
    time_limit: USUAL_TIME,
};

const CPP: Language = Language {
    name: "C++",
    endings: &["cpp", "cc", "cxx", "c++", "C"],
    headers: &["h", "hpp", "hh"],
    tools: &[GXX],
    build: &[
        "g++",
        "-O2",
        "-idirafter",
        ".stand-in",
        "-std={standard}",
        "-D{symbol}",
        "-o",
        EXECUTABLE,
        "{source}",
        "{helper}",
    ],
    standards: &["gnu++17", "gnu++2a", "gnu++14", "gnu++11", "gnu++2b", "gnu++98"],
    stand_in: Some((".stand-in/bits/stdc++.h", include_str!("stdc++.h"))),
    ..C
};

const RUST: Language = Language {
    name: "Rust",
    endings: &["rs"],
    headers: &[],
    importing: &["mod", "path", "include"],
    embedding: &["include_str!", "include_bytes!"],
    tools: &[RUSTC, CC],
    build: &["rustc", "-O", "--edition={standard}", "--cfg={symbol}", "-o", EXECUTABLE, "{source}"],
    standards: &["2021", "2024", "2018", "2015"],
    empty_program: "fn main() {}",
    ..C
};

const GOLANG: Language = Language {
    name: "Go",
    endings: &["go"],
    headers: &[],
    kind: Kind::Go,
    importing: &["import"],
    embedding: &["go:embed"],
    tools: &[GO],
    build: &["go", "build", "-o", EXECUTABLE, "{source}", "{helper}"],
    standards: &[],
    empty_program: "package main\nfunc main() {}",
    time_limit: Duration::from_secs(7),
    ..C
};

const JAVA_LANGUAGE: Language = Language {
    name: "Java",
    endings: &["java"],
    headers: &[],
    kind: Kind::Java,
    importing: &[],
    tools: &[JAVAC, JAVA],
    build: &[
        "javac",
        "-J-Duser.language=en",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-d",
        ".",
        "{source}",
        "{helper}",
    ],
    standards: &[],
    run: &[
        "java",
        "-D{symbol}=true",
        "-Djava.io.tmpdir={temporary}",
        "-XX:+UseSerialGC",
        "-cp",
        "{build}",
    ],
    // The heap starts small, and keeps little for young objects, so the peak is what the program needs.
    limit_flags: &["-Xss{stack}k", "-Xmx{heap}m", "-Xms8m", "-XX:NewRatio=8"],
    heap_is_full: Some("java.lang.OutOfMemoryError"),
    empty_program: "class Main { public static void main(String[] words) {} }",
    time_limit: Duration::from_secs(11),
    ..C
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    endings: &["kt"],
    kind: Kind::Compiled,
    importing: &["import"],
    tools: &[KOTLINC, JAVA],
    build: &[
        "kotlinc",
        "-Djava.io.tmpdir={temporary}",
        "-include-runtime",
        "-d",
        "main.jar",
        "{source}",
        "{helper}",
    ],
    run: &[
        "java",
        "-D{symbol}=true",
        "-Djava.io.tmpdir={temporary}",
        "-XX:+UseSerialGC",
        "-jar",
        "{build}/main.jar",
    ],
    empty_program: "fun main() {}",
    ..JAVA_LANGUAGE
};

const PYTHON_LANGUAGE: Language = Language {
    name: "Python",
    endings: &["py"],
    headers: &[],
    kind: Kind::Script,
    line_comment: "#",
    importing: &["import", "import_module", "__import__"],
    tools: &[PYTHON],
    build: &["python3", "-I", "-m", "py_compile", "{source}", "{helper}"],
    standards: &[],
    run: &["python3", "{build}/main.py"],
    empty_program: "",
    time_limit: Duration::from_secs(17),
    ..C
};

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    endings: &["js", "cjs"],
    line_comment: "//",
    importing: &["require", "import", "from"],
    tools: &[NODE],
    build: &["node", "--check", "{source}"],
    run: &["node", "{build}/main.js"],
    limit_flags: &["--stack-size={stack}"],
    stdin_alias: Some("dev/stdin"),
    ..PYTHON_LANGUAGE
};

const JAVASCRIPT_MODULE: Language =
    Language { endings: &["mjs"], run: &["node", "{build}/main.mjs"], ..JAVASCRIPT };

pub const ALL: &[Language] =
    &[C, CPP, RUST, GOLANG, JAVA_LANGUAGE, KOTLIN, PYTHON_LANGUAGE, JAVASCRIPT, JAVASCRIPT_MODULE];

impl Language {
    /// The ending's case counts only where it tells two languages apart, as in `.c` and `.C`.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?;
        let find =
            |ending: &OsStr| ALL.iter().find(|own| own.endings.iter().any(|own| ending == *own));
        find(ending).or_else(|| find(&ending.to_ascii_lowercase()))
    }

    /// The language that a command such as `java` or `python3.12` runs.
    pub(super) fn of_runner(word: &OsStr) -> Option<&'static Self> {
        let bare = |name: &'_ str| {
            name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned()
        };
        let name = bare(Path::new(word).file_stem()?.to_str()?).replace("pypy", "python");
        ALL.iter().find(|language| bare(language.run[0]) == name)
    }

    pub(super) fn time_limit(language: Option<&Self>) -> Duration {
        language.map_or(USUAL_TIME, |language| language.time_limit)
    }

    pub(super) fn is_script(&self) -> bool {
        self.kind == Kind::Script
    }

    pub(super) fn has_header(&self, path: &Path) -> bool {
        path.extension().is_some_and(|ending| self.headers.iter().any(|own| ending == *own))
    }

    pub fn is_header(path: &Path) -> bool {
        ALL.iter().any(|language| language.has_header(path))
    }
}
