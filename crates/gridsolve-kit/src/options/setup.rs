//! The rules and sizes that a user chooses.

use std::ops::RangeInclusive;

use grid_core::Options;

use crate::judge::Judge;
use crate::{Error, Extent, Puzzle, Settings};

/// All that a puzzle's text does not hold.
#[derive(Clone, Debug)]
pub struct Setup<P> {
    /// The rule options.
    pub settings: Settings,
    /// `--target`, read under the same settings.
    pub target: Option<P>,
    /// `--like`: a puzzle whose shape and rules the others take.
    pub like: Option<P>,
}

impl<P: Puzzle> Setup<P> {
    /// The setup that `settings` ask for. `fetch` reads the puzzle that was given for a flag.
    ///
    /// # Errors
    /// Those of `fetch`, and any rule beside a judge, which has its own.
    pub fn new<E: From<Error>>(
        settings: Settings,
        judge: Option<&Judge<P>>,
        fetch: impl Fn(&str, &Self) -> Result<P, E>,
    ) -> Result<Self, E> {
        if judge.is_some() && settings.rules().next().is_some() {
            return Err(Error::naming("--judge cannot go with other rules than the judge's").into());
        }
        if let Some(flag) =
            ["--like", "--unique"].into_iter().find(|flag| judge.is_some() && settings.has(flag))
        {
            return Err(Error::naming(format_args!("--judge cannot go with {flag}")).into());
        }
        let mut setup = Self { settings, ..Self::default() };
        setup.target =
            setup.settings.has("--target").then(|| fetch("--target", &setup)).transpose()?;
        setup.like = setup.settings.has("--like").then(|| fetch("--like", &setup)).transpose()?;
        Ok(setup)
    }

    /// The flags of the rules that are set. The target counts once it has been fetched, so that it can
    /// itself be read under the others.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &'static str> {
        self.settings.rules().filter(|&flag| flag != "--target" || self.target.is_some())
    }
}

impl<P> Default for Setup<P> {
    fn default() -> Self {
        Self { settings: Settings::default(), target: None, like: None }
    }
}

/// What puzzles are to be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe<P> {
    /// Their rules.
    pub setup: Setup<P>,
    /// `--size`.
    pub size: Option<Extent>,
    /// `--holes`, in percent.
    pub(crate) holes: Option<u8>,
    /// `--presses`.
    pub presses: Option<RangeInclusive<u64>>,
    /// For the searches that making them takes.
    pub options: Options,
}

impl<P: Puzzle> Recipe<P> {
    /// The recipe that `settings` ask for, made as [`Setup::new`] makes a setup.
    ///
    /// # Errors
    /// Those of [`Setup::new`].
    pub fn new<E: From<Error>>(
        settings: Settings,
        judge: Option<&Judge<P>>,
        fetch: impl Fn(&str, &Setup<P>) -> Result<P, E>,
    ) -> Result<Self, E> {
        let setup = Setup::new(settings, judge, fetch)?;
        let settings = &setup.settings;
        Ok(Self {
            size: settings.extent("--size"),
            holes: settings.number("--holes").map(|percent| percent as u8),
            presses: settings.range("--presses"),
            options: settings.options(),
            setup,
        })
    }

    /// Puzzles of this size under the usual rules; `None` is the usual size.
    pub fn sized(size: Option<Extent>) -> Self {
        Self { setup: Setup::default(), size, holes: None, presses: None, options: Options::new() }
    }

    /// The same for puzzles with the shape and rules of `like`.
    #[must_use]
    pub fn like(self, like: P) -> Self {
        Self { setup: Setup { like: Some(like), ..self.setup }, ..self }
    }

    /// Whether its time is up, or its cancel flag is set.
    pub fn is_stopped(&self) -> bool {
        grid_core::Run::new(&self.options).check().is_err()
    }

    /// Whether it asks for nothing.
    pub(crate) fn is_open(&self) -> bool {
        let Self { size, holes, presses, .. } = self;
        self.setup.rules().next().is_none()
            && !self.setup.settings.has("--unique")
            && size.is_none()
            && self.setup.like.is_none()
            && holes.is_none()
            && presses.is_none()
    }
}
