//! Each puzzle's options, JSON, picture, judges, decoys and shrinking.

mod atelier;
mod counters;
mod crosses;
pub(crate) mod lights;
