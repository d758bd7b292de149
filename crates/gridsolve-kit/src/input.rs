//! What comes in: puzzles as text or as JSON, and saved plans.

mod claim;
mod json;
pub(crate) mod reader;
mod values;

pub(crate) use claim::Object;
pub use claim::{Claim, Claims, Saved};
pub use json::Json;
