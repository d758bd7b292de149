//! Ways past the search for tiny levels, which come by the thousand and take a microsecond each.

pub(crate) mod listing;
pub(crate) mod words;
