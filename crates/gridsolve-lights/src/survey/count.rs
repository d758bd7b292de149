//! A number of boards, which may have thousands of digits.

use std::fmt;

/// A number of boards, of any size. It prints in decimal, and compares with a `u64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardCount(pub(crate) String);

impl BoardCount {
    /// The number, if it is below 2^64.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.parse().ok()
    }
}

impl PartialEq<u64> for BoardCount {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for BoardCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(true, "", &self.0)
    }
}
