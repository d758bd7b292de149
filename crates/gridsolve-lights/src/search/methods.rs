//! One module for each way to search. `docs/methods.md` says when each is the quickest.

pub(crate) mod decoding;
pub(crate) mod exhaustive;
pub(crate) mod fourier;
pub(crate) mod isd;
pub(crate) mod listing;
pub(crate) mod meet;
pub(crate) mod tree;
pub(crate) mod trellis;
pub(crate) mod words;
