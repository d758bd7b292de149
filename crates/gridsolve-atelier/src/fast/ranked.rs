//! A candidate in the order of the search.

/// A bound and an index in one word, ordered by bound and then by lower index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(pub(super) u32);

impl Ranked {
    #[inline(always)]
    pub(super) fn new(bound: i16, index: usize) -> Self {
        Self((bound as u32) << 16 | (0xffff - index as u32))
    }

    #[inline(always)]
    pub(super) fn bound(self) -> i16 {
        (self.0 >> 16) as i16
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        0xffff - (self.0 & 0xffff) as usize
    }
}
