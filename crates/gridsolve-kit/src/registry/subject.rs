//! What a user names: a puzzle, or a judge.

use std::sync::LazyLock;

use crate::judge::Judge;
use crate::{Entry, Error, Puzzle, Task, entries, printable};

/// A puzzle, or a judge with its puzzle.
///
/// ```
/// use gridsolve_kit::Subject;
///
/// let subject = Subject::named("boj14927").unwrap();
/// assert_eq!((subject.puzzle, subject.judge), ("lights", Some("14927")));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Subject {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The judge's name.
    pub judge: Option<&'static str>,
}

static ALL: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let of_entry = |Entry { name: puzzle, judges, .. }| {
        let judges = judges.into_iter().map(|judge| Some(judge.name));
        judges.chain([None]).map(move |judge| Subject { puzzle, judge })
    };
    entries().into_iter().flat_map(of_entry).collect()
});

impl Subject {
    /// Finds a puzzle or a judge.
    ///
    /// # Errors
    /// If there is none of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let is_number = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit());
        let name = name.strip_prefix("boj").filter(is_number).unwrap_or(name);
        ALL.iter().copied().find(|subject| subject.name() == name).ok_or_else(|| {
            let names: Vec<&str> = ALL.iter().map(Self::name).collect();
            Error::new(format_args!(
                "no puzzle or judge is called `{:.40}`; there are {}",
                printable(name),
                names.join(", ")
            ))
        })
    }

    /// The judge that it names, if it names one.
    ///
    /// # Errors
    /// If that is a judge of another puzzle than `P`.
    pub fn find_judge<P: Puzzle>(self) -> Result<Option<&'static Judge<P>>, Error> {
        self.judge.map(|name| Judge::named(Some(name))).transpose()
    }

    /// This one, with `judge` given beside it.
    ///
    /// # Errors
    /// If that is no judge, or this is another.
    pub fn judged(self, judge: Self) -> Result<Self, Error> {
        match (self.judge, judge.judge) {
            (_, None) => Err(Error::new(format_args!("{} is a puzzle, not a judge", judge.puzzle))),
            (Some(first), Some(second)) if first != second => {
                Err(Error::new(format_args!("{first} and {second} are two judges; name one")))
            }
            (_, judge) => Ok(Self { judge, ..self }),
        }
    }

    /// Runs `task` on its puzzle.
    ///
    /// # Panics
    /// If [`Subject::puzzle`] was changed to a name that no puzzle has.
    pub fn run<T: Task>(self, task: T) -> T::Output {
        crate::run(self.puzzle, task).expect("a subject is one of the puzzles")
    }

    fn name(&self) -> &'static str {
        self.judge.unwrap_or(self.puzzle)
    }
}
