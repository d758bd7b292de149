//! How a source file of each language is built and run.
//!
//! The file is copied into a scratch folder as `main` with its ending, so that its own name never
//! reaches a command. `{}` in a word stands for that folder.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(5);

pub struct Language {
    pub name: &'static str,
    /// The copy takes the first.
    pub endings: &'static [&'static str],
    /// It runs in the scratch folder.
    pub build: &'static [&'static str],
    pub run: &'static [&'static str],
    /// What its runner needs for a large stack, with `{}` for the kibibytes.
    pub stack_flag: Option<&'static str>,
    /// Judges allow slower languages more: about twice the time for Java, and thrice for scripts.
    pub time_limit: Duration,
}

const NATIVE: Language = Language {
    name: "",
    endings: &[],
    build: &[],
    run: &["{}/main.exe"],
    stack_flag: None,
    time_limit: USUAL_TIME,
};

/// Stands for the name of the copy.
pub const SOURCE: &str = "SOURCE";
pub const JAVA: &str = "Java";

pub const ALL: &[Language] = &[
    Language {
        name: "C",
        endings: &["c"],
        build: &["gcc", "-O2", "-DONLINE_JUDGE", "-o", "main.exe", SOURCE, "-lm"],
        ..NATIVE
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++"],
        build: &["g++", "-O2", "-DONLINE_JUDGE", "-o", "main.exe", SOURCE],
        ..NATIVE
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        build: &["rustc", "-O", "--edition=2021", "--cfg=ONLINE_JUDGE", "-o", "main.exe", SOURCE],
        ..NATIVE
    },
    Language {
        name: "Go",
        endings: &["go"],
        build: &["go", "build", "-o", "main.exe", SOURCE],
        time_limit: Duration::from_secs(7),
        ..NATIVE
    },
    Language {
        name: JAVA,
        endings: &["java"],
        build: &["javac", "-encoding", "UTF-8", "-d", ".", SOURCE],
        run: &["java", "-DONLINE_JUDGE=true", "-XX:+UseSerialGC", "-cp", "{}"],
        stack_flag: Some("-Xss{}k"),
        time_limit: Duration::from_secs(11),
    },
    Language {
        name: "Python",
        endings: &["py"],
        build: &["python3", "-m", "py_compile", SOURCE],
        run: &["python3", "{}/main.py"],
        stack_flag: None,
        time_limit: Duration::from_secs(17),
    },
    Language {
        name: "JavaScript",
        endings: &["js", "cjs"],
        build: &["node", "--check", SOURCE],
        run: &["node", "{}/main.js"],
        stack_flag: Some("--stack-size={}"),
        time_limit: Duration::from_secs(17),
    },
];

impl Language {
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?;
        ALL.iter()
            .find(|language| language.endings.iter().any(|own| ending.eq_ignore_ascii_case(own)))
    }

    /// The language that a command such as `java` or `python3.12` runs.
    pub fn of_runner(word: &OsStr) -> Option<&'static Self> {
        let bare = |name: &'_ str| {
            name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned()
        };
        let name = bare(Path::new(word).file_stem()?.to_str()?).replace("pypy", "python");
        ALL.iter().find(|language| bare(language.run[0]) == name)
    }

    pub fn time_limit(language: Option<&Self>) -> Duration {
        language.map_or(USUAL_TIME, |language| language.time_limit)
    }

    /// The commands that must be on the path.
    pub fn tools(&self) -> impl Iterator<Item = &'static str> {
        [self.build[0], self.run[0]].into_iter().filter(|tool| !tool.contains("{}"))
    }
}
