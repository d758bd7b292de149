#![doc = include_str!("../README.md")]

mod bit_grid;
mod families;
mod geometry;
mod grid;
#[cfg(feature = "parallel")]
mod helpers;
#[doc(hidden)]
pub mod machine_line;
mod options;
mod quoting;
mod rng;
pub mod row;
mod run;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod stored;
pub mod text;

pub use bit_grid::BitGrid;
pub use families::UnknownFamily;
pub use geometry::{Pos, Size, SizeError, Turns};
pub use grid::{Grid, ShapeError};
pub use options::{Event, Method, Options, Progress, SolveError, Status};
pub use rng::Rng;
pub use run::{Run, Stopped};
#[doc(hidden)]
pub use run::{lock, vector_levels};
pub use text::{Parsed, ReadError, ReadErrorKind, Symbols, TextGrid};
/// The clock of [`Options::deadline`]: `std::time::Instant`, except in a browser.
pub use web_time::Instant;
