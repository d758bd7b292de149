//! How a run or a build has ended.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    /// It used up its processor time.
    TimedOut,
    /// It waited for this long.
    Idle(Duration),
    /// It had not ended after this long on the clock.
    Overdue(Duration),
    Flooded,
    OutOfMemory,
    Interrupted,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
    /// Processor time, where the system tells that.
    pub time: Duration,
    pub peak_bytes: Option<u64>,
}

impl Outcome {
    pub(super) fn interrupted() -> Self {
        let (output, errors) = Default::default();
        Self { ending: Ending::Interrupted, output, errors, time: Duration::ZERO, peak_bytes: None }
    }
}

/// Why a source gave no program.
#[derive(Clone)]
pub enum Unbuilt {
    /// What the compiler said.
    Error(String),
    /// The compiler passed a limit, so no other standard is tried.
    TooMuch(String),
    /// What is wrong with the system, which is no fault of the source.
    NotTried(String),
    Interrupted,
}

impl From<io::Error> for Unbuilt {
    fn from(error: io::Error) -> Self {
        Self::NotTried(format!("it could not be built: {error}"))
    }
}

impl Unbuilt {
    /// All that a tool said, if it succeeded.
    pub(super) fn unless_successful(run: io::Result<Outcome>) -> Result<String, Self> {
        let Outcome { ending, output, errors, .. } = run?;
        match ending {
            Ending::Exited(status) if status.success() => Ok(output + &errors),
            Ending::Exited(_) => Err(Self::Error(errors + &output)),
            Ending::Interrupted => Err(Self::Interrupted),
            Ending::TimedOut | Ending::Idle(_) | Ending::Overdue(_) => {
                Err(Self::TooMuch("the build took too long".into()))
            }
            Ending::OutOfMemory => Err(Self::TooMuch("the build took too much memory".into())),
            Ending::Flooded => Err(Self::TooMuch("the build wrote too much".into())),
        }
    }
}
