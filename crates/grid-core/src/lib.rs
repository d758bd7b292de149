#![doc = include_str!("../README.md")]

mod bit_grid;
mod geometry;
mod grid;
mod options;
mod text;

#[doc(hidden)]
pub mod internal;

pub use bit_grid::BitGrid;
pub use geometry::{Pos, Size, SizeError, Turns};
pub use grid::Grid;
pub use options::{Method, Options, Progress, SolveError};
pub use text::{Parsed, ReadError, ReadErrorKind, Symbols, TextGrid};
