//! What goes out: results as JSON, and plans as pictures.

mod json;
mod picture;

pub(crate) use json::add_report;
pub use json::{Fields, write_report};
pub(crate) use picture::Mark;
pub use picture::{Ink, Paint, Panel, Picture, SVG_SIDE, Section, TERMINAL_SIDE, Tile};
