//! Why a method ended before it was done.

use grid_core::{Run, Stopped};

/// None of these is an error to the caller, who still gets the best plan so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The time is up, or the cancel flag is set.
    Stopped,
    /// The method's tables would not fit the memory that it may take.
    TooLarge,
    /// The method has used the work or the time that it was given.
    Spent,
    /// A visitor has seen all that it needs.
    SeenEnough,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A step calls this between short pieces of work, and ends on an error.
pub(crate) type Poll<'a> = &'a (dyn Fn() -> Result<(), Halt> + Sync);

/// [`Run::check`], for a method.
#[inline]
pub(crate) fn check(run: &Run) -> Result<(), Halt> {
    Ok(run.check()?)
}
