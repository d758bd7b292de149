//! How a solver is to run, and what it reports while it does.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Instant;

/// Which algorithm solves a puzzle. Both give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The tuned one.
    #[default]
    Fast,
    /// Tries everything, and refuses sizes that it could not finish.
    Exhaustive,
}

/// How much a solution proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a plan, and none is better.
    Proven,
    /// There is a plan, but the search ended before it had shown that none is better.
    Unproven,
    /// It is proven that there is no plan.
    Impossible,
}

/// The state of a long search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The answer of the best plan so far.
    pub best: u64,
    /// No plan can do better than this.
    pub bound: u64,
    /// A proof is not expected, so the search will end once its [effort](Options::effort) is spent.
    pub out_of_reach: bool,
    /// While a proof of known length runs: how many parts in a hundred are done.
    pub percent_done: Option<u8>,
    /// How long the rest of that proof should take, once its pace is known.
    pub time_left: Option<Duration>,
}

/// What a solver says about its methods. Their names, and the reasons, may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A method is to run, unless an earlier one settles the puzzle.
    Chose {
        /// Its name.
        method: &'static str,
        /// The reason, in words.
        why: String,
    },
    /// A method has ended.
    Ran {
        /// Its name.
        method: &'static str,
        /// How long it took.
        time: Duration,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chose { method, why } => write!(f, "chose {method}: {why}"),
            Self::Ran { method, time } => {
                write!(f, "ran {method} for {:.3} ms", 1e3 * time.as_secs_f64())
            }
        }
    }
}

/// Why a solver returned no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`Method::Exhaustive`] could not finish a puzzle of this size.
    #[error("too large for the exhaustive method, whose limit is {limit}")]
    TooLarge {
        /// The limit, in words.
        limit: &'static str,
    },
    /// The deadline, the cancel flag or the end of the effort came before there was any plan to return.
    #[error("stopped before any plan was found")]
    Stopped,
    /// The puzzle is past a limit that only shows once its equations are set up.
    #[error("this puzzle is past the limit of {limit}")]
    PastLimit {
        /// The limit, in words.
        limit: &'static str,
    },
    /// The puzzle has a rule that this call could only ignore.
    #[error("{why}")]
    Unsupported {
        /// The rule, and what to do.
        why: &'static str,
    },
    /// The system refused the memory for the puzzle's equations.
    #[error("out of memory: this puzzle needs about {} MiB", bytes >> 20)]
    OutOfMemory {
        /// How much was asked for.
        bytes: usize,
    },
}

type Callback<T> = Arc<dyn Fn(T) + Send + Sync>;

/// How a solver is to run. Every gridsolve solver takes the same options.
///
/// A stopped search returns its best plan and a proven bound, or [`SolveError::Stopped`] if it has
/// no plan yet.
///
/// ```
/// use std::time::Duration;
///
/// let options = grid_core::Options::new()
///     .threads(2)
///     .time_limit(Duration::from_secs(10))
///     .on_progress(|progress| eprintln!("{} so far", progress.best));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) threads: usize,
    pub(crate) deadline: Option<Instant>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) on_progress: Option<Callback<Progress>>,
    pub(crate) on_event: Option<Callback<Event>>,
    pub(crate) memory: usize,
    pub(crate) effort: Duration,
}

impl Options {
    /// How long a search goes on without hope of a proof, unless [`Options::effort`] says otherwise.
    pub const DEFAULT_EFFORT: Duration = Duration::from_secs(5);

    /// The fast method on all cores, with no deadline.
    pub const fn new() -> Self {
        Self {
            method: Method::Fast,
            threads: 0,
            deadline: None,
            time_limit: None,
            cancel: None,
            on_progress: None,
            on_event: None,
            memory: 1536 << 20,
            effort: Self::DEFAULT_EFFORT,
        }
    }

    /// Chooses the algorithm.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Uses at most `threads` threads. The default, 0, is as many as the rayon pool that the call is
    /// made in, or else all cores.
    ///
    /// The threads are the solvers' own, so a busy pool delays nothing. Of searches that run side by
    /// side, one has them at a time. No thread starts before the work pays for it, and none without the
    /// `parallel` feature.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops the search at `deadline`.
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Stops each search this long after it began.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops the search once `flag` is true.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `callback` during long searches, about twenty times a second, from any of their
    /// threads but never from two at once.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// Calls `callback` when a method is chosen, and when one ends.
    pub fn on_event(mut self, callback: impl Fn(Event) + Send + Sync + 'static) -> Self {
        self.on_event = Some(Arc::new(callback));
        self
    }

    /// Bounds the tables of a search that trades memory for reach; the default is 1.5 GiB.
    ///
    /// Only the Lights Out minimiser is such a search. Memory that follows the puzzle's own size
    /// is not counted. Too little makes a proof slower or puts it out of reach.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Sets how long a search goes on once it has found a proof to be out of reach. A proof that is
    /// expected to fit in this time is within reach.
    pub fn effort(mut self, effort: Duration) -> Self {
        self.effort = effort;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("method", &self.method)
            .field("threads", &self.threads)
            .field("deadline", &self.deadline)
            .field("time_limit", &self.time_limit)
            .field("cancel", &self.cancel)
            .field("memory", &self.memory)
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}
