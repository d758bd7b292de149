//! What a call gives.

/// A result, and what the command would say beside it on standard error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The result.
    pub json: String,
    /// The notes.
    pub notes: Vec<String>,
}
