#![doc = include_str!("../README.md")]

mod bit_grid;
mod geometry;
mod grid;
mod quoting;
mod read_error;
pub mod row;
#[cfg(feature = "run")]
mod run;
mod scanner;
#[cfg(feature = "text")]
pub mod text;

pub use bit_grid::BitGrid;
pub use geometry::{Offset, Pos, Size, SizeError, Turns};
pub use grid::{Grid, ShapeError};
pub use read_error::{ReadError, ReadErrorKind, Remedy};
#[cfg(feature = "run")]
pub use run::{
    Event, Instant, Method, Options, Progress, Rng, Run, SolveError, Status, Stopped,
    UnknownFamily, lock, vector_levels,
};
pub use scanner::Scanner;
#[cfg(feature = "text")]
pub use text::{Parsed, Symbols, TextGrid};
