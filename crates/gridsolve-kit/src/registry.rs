//! The one list of puzzles.

mod subject;

pub use subject::Subject;

use crate::judge::About;
use crate::options::GENERAL;
use crate::{Error, Job, Puzzle, Setting, Settings, printable};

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
    /// See [`Puzzle::SETTINGS`].
    pub settings: &'static [Setting],
    /// See [`Puzzle::FAMILIES`].
    pub families: &'static [&'static str],
    /// See [`Puzzle::JUDGES`].
    pub judges: Vec<About>,
}

impl Entry {
    fn of<P: Puzzle>() -> Self {
        let judges = P::JUDGES.iter().map(|judge| judge.about).collect();
        Self {
            name: P::NAME,
            about: P::ABOUT,
            settings: P::SETTINGS,
            families: P::FAMILIES,
            judges,
        }
    }
}

macro_rules! puzzles {
    ($($puzzle:ty),+) => {
        const OWN_SETTINGS: &[&[Setting]] = &[$(<$puzzle>::SETTINGS),+];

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

puzzles!(
    gridsolve_atelier::Workshop,
    gridsolve_crosses::Board,
    crate::puzzles::lights::Lights,
    gridsolve_counters::Machine
);

/// An option that two puzzles share comes twice.
pub(crate) fn each_setting(job: Job) -> impl Iterator<Item = &'static Setting> {
    let own = OWN_SETTINGS.iter().copied().flatten();
    GENERAL.iter().chain(own).filter(move |setting| setting.is_for(job))
}

/// The options of a job, each once: those of every puzzle, and then each puzzle's own.
pub fn settings(job: Job) -> Vec<&'static Setting> {
    let mut all: Vec<&Setting> = Vec::new();
    for setting in each_setting(job) {
        if all.iter().all(|earlier| earlier.flag != setting.flag) {
            all.push(setting);
        }
    }
    all
}

/// Reads the options that were given for a job, each as its name without dashes and its text.
///
/// ```
/// use gridsolve_kit::{Job, choose};
/// use gridsolve_atelier::Workshop;
///
/// assert_eq!(choose::<Workshop>(Job::Solve, [("picks", "2")]).unwrap().number("--picks"), Some(2));
/// let error = choose::<Workshop>(Job::Solve, [("wrap", "")]).unwrap_err();
/// assert_eq!(error.to_string(), "--wrap is for lights, not for atelier");
/// ```
///
/// # Errors
/// If one is unknown, is not for this puzzle or this job, has a bad value, or excludes another.
pub fn choose<'a, P: Puzzle>(
    job: Job,
    given: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Settings, Error> {
    let mut chosen = Settings::default();
    for (name, text) in given {
        let is_it = |setting: &&Setting| setting.is_called(name) && setting.is_for(job);
        if let Some(setting) = P::SETTINGS.iter().chain(GENERAL).find(is_it) {
            chosen.set(setting, text)?;
        } else if let Some(foreign) = each_setting(job).find(is_it) {
            return Err(not_for::<P>(foreign.flag));
        } else {
            return Err(Error::new(format_args!("there is no option `{}` here", printable(name))));
        }
    }
    chosen.refuse_clashes(P::SETTINGS)?;
    Ok(chosen)
}

fn not_for<P: Puzzle>(option: &str) -> Error {
    let owners = entries()
        .into_iter()
        .filter(|entry| entry.settings.iter().any(|setting| setting.flag == option));
    let owners: Vec<&str> = owners.map(|entry| entry.name).collect();
    let owner = if owners.is_empty() { "another puzzle".into() } else { owners.join(" and ") };
    Error::naming(format_args!("{option} is for {owner}, not for {}", P::NAME))
}
