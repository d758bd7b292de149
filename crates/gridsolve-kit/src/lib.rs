#![doc = include_str!("../README.md")]

mod atelier;
mod crosses;
mod error;
pub mod json;
pub mod judge;
mod lights;
pub mod picture;
mod puzzle;
mod reader;
mod registry;
mod setup;

pub use error::Error;
pub use grid_core::text::{Lines, printable};
pub use grid_core::{Method, Options, Parsed, Progress, ReadError, ReadErrorKind, Rng, SolveError};
pub use gridsolve_lights::{Level, Press};
pub use puzzle::{Aim, Decoy, IMPOSSIBLE, Puzzle, Report, Summary};
pub use reader::Reader;
pub use registry::{Entry, Task, admit, entries, run};
pub use setup::{Extent, Recipe, Settings, Setup};
