//! Which plans solve a puzzle: one solution and the quiet patterns, or a certificate that there is none.
//!
//! `gf2` works on the bits of a board. `modular` works on any wiring in any number of colours, and
//! `level` gives it a level's equations.

pub(crate) mod gf2;
pub(crate) mod kernel;
pub(crate) mod level;
pub(crate) mod modular;
pub(crate) mod usable;
