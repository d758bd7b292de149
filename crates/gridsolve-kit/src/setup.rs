//! The rules and sizes that a user chooses.

use std::ops::RangeInclusive;

use grid_core::{Options, Size, SizeError};
use gridsolve_lights::Press;

/// The rule options. Each puzzle reads its own; the manual's page on the puzzles explains them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// `--picks`.
    pub picks: Option<usize>,
    /// `--weights`.
    pub weights: Option<[u32; 4]>,
    /// `--lit`.
    pub lit: Option<char>,
    /// `--wrap`.
    pub wrap: bool,
    /// `--press`.
    pub press: Option<Press>,
    /// `--colours`.
    pub colours: Option<u8>,
    /// `--hex`.
    pub hex: bool,
    /// `--uniform`.
    pub uniform: bool,
}

impl Settings {
    /// Reads a value of `--weights`.
    ///
    /// # Errors
    /// What was expected.
    pub fn parse_weights(text: &str) -> Result<[u32; 4], &'static str> {
        let numbers: Option<Vec<u32>> =
            text.split(',').map(|part| part.trim().parse().ok()).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or("expected four numbers from 0 to 100, such as 7,5,3,2")
    }

    /// Reads a value of `--lit`.
    ///
    /// # Errors
    /// Why it cannot be a cell's symbol.
    pub fn parse_lit(text: &str) -> Result<char, &'static str> {
        // A variation selector only says how the symbol is drawn.
        match text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).parse::<char>() {
            Ok('_') => Err("`_` is a hole"),
            Ok(c) if c.is_whitespace() || c.is_control() || matches!(c, ',' | ';') => {
                Err("that separates cells")
            }
            Ok(c) => Ok(c),
            Err(_) => Err("expected one character"),
        }
    }

    /// The options that are set.
    pub fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let all = [
            ("--picks", self.picks.is_some()),
            ("--weights", self.weights.is_some()),
            ("--lit", self.lit.is_some()),
            ("--wrap", self.wrap),
            ("--press", self.press.is_some()),
            ("--colours", self.colours.is_some()),
            ("--hex", self.hex),
            ("--uniform", self.uniform),
        ];
        all.into_iter().filter(|option| option.1).map(|option| option.0)
    }
}

/// All that a puzzle's text does not hold.
#[derive(Clone, Debug)]
pub struct Setup<P> {
    /// The rule options.
    pub settings: Settings,
    /// `--target`, read under the same settings.
    pub target: Option<P>,
}

impl<P> Setup<P> {
    /// The options that are set.
    pub fn given(&self) -> impl Iterator<Item = &'static str> + use<P> {
        self.settings.given().chain(self.target.is_some().then_some("--target"))
    }
}

impl<P> Default for Setup<P> {
    fn default() -> Self {
        Self { settings: Settings::default(), target: None }
    }
}

/// One number, or rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub usize, pub Option<usize>);

impl Extent {
    /// As a board's size, where one number is a square.
    ///
    /// # Errors
    /// If it is past the limits of a size.
    pub fn size(self) -> Result<Size, SizeError> {
        Size::new(self.0, self.1.unwrap_or(self.0))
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
    /// `--like`: a puzzle whose shape and rules they take.
    pub like: Option<P>,
    /// `--holes`, in percent.
    pub holes: Option<u8>,
    /// `--presses`.
    pub presses: Option<RangeInclusive<u64>>,
    /// For the searches that making them takes.
    pub options: Options,
}

impl<P> Recipe<P> {
    /// Puzzles of this size under the usual rules; `None` is the usual size.
    pub fn sized(size: Option<Extent>) -> Self {
        Self {
            setup: Setup::default(),
            size,
            like: None,
            holes: None,
            presses: None,
            options: Options::new(),
        }
    }

    /// Whether it asks for nothing.
    pub fn is_open(&self) -> bool {
        let Self { size, like, holes, presses, .. } = self;
        self.setup.given().next().is_none()
            && size.is_none()
            && like.is_none()
            && holes.is_none()
            && presses.is_none()
    }
}
