#![doc = include_str!("../README.md")]

pub mod call;
mod error;
mod generate;
pub mod input;
pub mod judge;
mod options;
pub mod output;
mod puzzle;
mod puzzles;
mod registry;

pub use error::{Error, ErrorKind};
pub use generate::{Batch, Purpose, seed_of};
pub use grid_core::text::{Lines, printable};
pub use grid_core::{Options, Parsed, Progress, ReadError, ReadErrorKind, Rng, SolveError};
pub use input::reader::Reader;
pub use options::{Extent, Job, Kind, Recipe, Setting, Settings, Setup, Value};
pub use puzzle::extras::{Boards, Levels, Made, Style, Summary, Surveys, levels, surveys};
pub use puzzle::{Aim, Ask, IMPOSSIBLE, Puzzle, Report};
pub use puzzles::lights::{Lights, Numbers, Plan as LightsPlan};
pub use registry::{Entry, Subject, Task, choose, entries, run, settings};
