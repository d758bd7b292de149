#![doc = include_str!("../README.md")]

mod atelier;
mod batch;
pub mod call;
mod counters;
mod crosses;
mod error;
pub mod json;
pub mod judge;
mod lights;
pub mod picture;
mod puzzle;
mod reader;
mod registry;
mod setting;
mod settings;
mod setup;
mod subject;

pub use batch::Batch;
pub use error::Error;
pub use grid_core::text::{Lines, Message, printable};
pub use grid_core::{
    Event, Method, Options, Parsed, Progress, ReadError, ReadErrorKind, Rng, SolveError,
};
pub use gridsolve_lights::{Level, Press};
pub use puzzle::{Aim, Decoy, IMPOSSIBLE, Made, Puzzle, Report, Summary};
pub use reader::Reader;
pub use registry::{Entry, Task, admit, choose, entries, run, settings};
pub use setting::{Extent, Job, Kind, Setting, Value};
pub use settings::Settings;
pub use setup::{Recipe, Setup};
pub use subject::Subject;
