//! The one list of puzzles.

use crate::judge::About;
use crate::{Error, Puzzle};

/// Work that can be done on any puzzle.
pub trait Task {
    /// Its result.
    type Output;

    /// Does it.
    fn run<P: Puzzle>(self) -> Self::Output;
}

/// What can be said of a puzzle without its type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// See [`Puzzle::NAME`].
    pub name: &'static str,
    /// See [`Puzzle::ABOUT`].
    pub about: &'static str,
    /// See [`Puzzle::OPTIONS`].
    pub options: &'static [&'static str],
    /// See [`Puzzle::FAMILIES`].
    pub families: &'static [&'static str],
    /// See [`Puzzle::JUDGES`].
    pub judges: Vec<About>,
}

impl Entry {
    fn of<P: Puzzle>() -> Self {
        let judges = P::JUDGES.iter().map(|judge| judge.about).collect();
        Self { name: P::NAME, about: P::ABOUT, options: P::OPTIONS, families: P::FAMILIES, judges }
    }
}

macro_rules! puzzles {
    ($($puzzle:ty),+) => {
        /// Every puzzle.
        pub fn entries() -> Vec<Entry> {
            vec![$(Entry::of::<$puzzle>()),+]
        }

        /// Runs `task` on the puzzle of this name, if there is one.
        pub fn run<T: Task>(name: &str, task: T) -> Option<T::Output> {
            $(if name == <$puzzle>::NAME {
                return Some(task.run::<$puzzle>());
            })+
            None
        }
    };
}

puzzles!(gridsolve_atelier::Workshop, gridsolve_crosses::Board, crate::lights::Lights);

/// Refuses any of the `given` options that is for another puzzle.
///
/// # Errors
/// It names the option and that puzzle.
pub fn admit<P: Puzzle>(given: impl IntoIterator<Item = &'static str>) -> Result<(), Error> {
    let Some(option) = given.into_iter().find(|option| !P::OPTIONS.contains(option)) else {
        return Ok(());
    };
    let owner = entries().into_iter().find(|entry| entry.options.contains(&option));
    Err(Error::new(format_args!(
        "{option} is for {}, not for {}",
        owner.map_or("another puzzle", |owner| owner.name),
        P::NAME
    )))
}
