//! The plain searches, against which the others are tested.

pub(crate) mod board;
pub(crate) mod level;
