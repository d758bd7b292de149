//! An option as data. Flags, form fields, links and keyword arguments are all made from these.

use super::Kind;

/// What a front end can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Job {
    /// Find the best plan.
    Solve,
    /// Replay a plan.
    Check,
    /// Make puzzles.
    Generate,
    /// Say what is true of every puzzle under some rules.
    Survey,
}

/// One option.
///
/// ```
/// use gridsolve_kit::{Kind, Setting};
///
/// const PICKS: Setting = Setting::new("--picks", "Picks", "how many ingredients go in")
///     .taking("K", Kind::Number(1, 5))
///     .or("3");
/// assert_eq!(PICKS.name(), "picks");
/// assert!(PICKS.kind.read("6").is_err());
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, after two dashes.
    pub flag: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    /// What it does, in one line.
    pub help: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// What stands for its value in a usage line.
    pub value_name: &'static str,
    /// What holds without it, in words.
    pub default: Option<&'static str>,
    /// Another spelling of its name.
    pub alias: Option<&'static str>,
    /// The flags that cannot go with it.
    pub(crate) excludes: &'static [&'static str],
    /// The jobs that take it. `None` is a rule of the puzzle, which they all take.
    pub(crate) jobs: Option<&'static [Job]>,
}

impl Setting {
    /// A rule that is on or off.
    pub const fn new(flag: &'static str, label: &'static str, help: &'static str) -> Self {
        Self {
            flag,
            label,
            help,
            kind: Kind::Flag,
            value_name: "",
            default: None,
            alias: None,
            excludes: &[],
            jobs: None,
        }
    }

    /// Gives it a value.
    #[must_use]
    pub const fn taking(self, value_name: &'static str, kind: Kind) -> Self {
        Self { value_name, kind, ..self }
    }

    /// Says what holds without it.
    #[must_use]
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Gives it a second name.
    #[must_use]
    pub const fn also(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// Refuses it beside any of these flags.
    #[must_use]
    pub const fn excluding(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    /// Makes it an option of these jobs, and no rule.
    #[must_use]
    pub const fn only(self, jobs: &'static [Job]) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Its name, without the dashes.
    pub fn name(&self) -> &'static str {
        self.flag.trim_start_matches('-')
    }

    /// Whether `name` is its name or its alias.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name() == name || self.alias == Some(name)
    }

    /// Whether it changes the puzzle itself.
    pub fn is_rule(&self) -> bool {
        self.jobs.is_none()
    }

    /// Whether the job takes it.
    pub(crate) fn is_for(&self, job: Job) -> bool {
        self.jobs.is_none_or(|jobs| jobs.contains(&job))
    }
}
