//! Plans as JSON. The fields are a promise: add to them, but never rename or remove one.

mod entries;
mod read;
mod rows;
#[cfg(test)]
mod tests;
mod write;

pub use read::read_claim;
pub use write::write_report;
