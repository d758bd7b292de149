//! Options: how a puzzle declares one, what a user gave, and what that asks for.

mod declaration;
mod general;
mod settings;
mod setup;
mod value;

pub use declaration::{Job, Setting};
pub(crate) use general::{ANY, EFFORT, GENERAL, MEMORY};
pub use settings::Settings;
pub use setup::{Recipe, Setup};
pub use value::{Extent, Kind, Value};
