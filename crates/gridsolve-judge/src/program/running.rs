//! Runs a process so that nothing it does can hang us or outlive the run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::capture::{Capture, OUTPUT_LIMIT, nap};
use super::confinement::Leave;
use super::limits::Limits;
use super::measuring;
use super::meter::Meter;
use super::outcome::{Ending, Outcome};
use super::platform::Descendants;

use super::system;

/// Judges give a recursive program as much stack as memory.
pub(super) const STACK_MEBIBYTES: u64 = 512;
const LIMITS_OF_A_TOOL: Limits = Limits { time: Duration::from_secs(120), bytes: Some(2 << 30) };

/// How a process is to run.
pub(super) struct Launch<'a> {
    pub(super) words: &'a [OsString],
    /// `None` is our own.
    pub(super) folder: Option<&'a Path>,
    pub(super) input_file: Option<&'a Path>,
    /// If it writes to this file, that is its output.
    pub(super) answer_file: Option<&'a Path>,
    pub(super) limits: Limits,
    pub(super) measuring: Option<Measuring<'a>>,
}

/// A measured process has its own peak, and takes a little longer to start.
pub(super) struct Measuring<'a> {
    pub(super) report: &'a Path,
    /// `None` leaves it unconfined.
    pub(super) leave: Option<Leave>,
}

impl<'a> Launch<'a> {
    pub(super) fn of_tool(words: &'a [OsString], folder: &'a Path) -> Self {
        let limits = LIMITS_OF_A_TOOL;
        Self {
            words,
            folder: Some(folder),
            input_file: None,
            answer_file: None,
            limits,
            measuring: None,
        }
    }

    fn command(&self) -> io::Result<CommandWrap> {
        let mut command = match &self.measuring {
            Some(Measuring { report, leave }) => {
                measuring::command(report, leave.as_ref(), self.words)?
            }
            None => {
                let mut command = Command::new(&self.words[0]);
                command.args(&self.words[1..]);
                command
            }
        };
        // A file, as on a judge: a program may ask for its input's size.
        let input = self.input_file.map(File::open).transpose()?;
        command.stdin(input.map_or(Stdio::null(), Stdio::from));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.envs(self.answer_file.map(|file| ("OUTPUT_PATH", file)));
        if let Some(folder) = self.folder {
            command.current_dir(folder);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(command)
    }

    fn answer_length(&self) -> usize {
        let about = self.answer_file.and_then(|file| fs::metadata(file).ok());
        about.filter(fs::Metadata::is_file).map_or(0, |about| about.len() as usize)
    }

    /// A process may pass a limit between the last look at it and its end.
    fn final_ending(&self, outcome: &Outcome) -> Ending {
        let Limits { time, bytes } = self.limits;
        match outcome.ending {
            Ending::Exited(_) if bytes.is_some() && outcome.peak_bytes > bytes => {
                Ending::OutOfMemory
            }
            Ending::Exited(_) if outcome.time > time => Ending::TimedOut,
            ending => ending,
        }
    }
}

pub(super) struct Runner {
    /// It ends a run.
    stop: Arc<AtomicBool>,
    descendants: Descendants,
}

fn processor_time_of_children() -> Option<Duration> {
    system::spent_by_children().map(|spent| spent.time)
}

impl Runner {
    pub(super) fn new(stop: Arc<AtomicBool>) -> Self {
        #[cfg(unix)]
        allow_a_large_stack();
        Self { stop, descendants: Descendants::adopt() }
    }

    pub(super) fn run(&self, launch: Launch) -> io::Result<Outcome> {
        let mut outcome = self.run_to_the_end(&launch)?;
        if let Some(Measuring { report, .. }) = launch.measuring {
            outcome = measuring::complete(outcome, report)?;
        }
        Ok(Outcome { ending: launch.final_ending(&outcome), ..outcome })
    }

    fn run_to_the_end(&self, launch: &Launch) -> io::Result<Outcome> {
        let mut command = launch.command()?;
        let time_before = processor_time_of_children();
        let start = Instant::now();
        let mut child = command.spawn()?;

        let leave = launch.measuring.as_ref().and_then(|measuring| measuring.leave.as_ref());
        let mut meter = Meter::new(&self.descendants, child.id(), launch.limits, leave);
        let watched = Capture::start(child.stdout().take()).and_then(|output| {
            let errors = Capture::start(child.stderr().take())?;
            let ending = self.watch(child.inner_mut(), &output, launch, &mut meter)?;
            Ok((ending, start.elapsed(), output, errors))
        });
        // These fail when there is nothing left to end. The program may have left its own group.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.inner_mut().wait();
        self.descendants.end_all();

        let (ending, clock_time, output, errors) = watched?;
        let mut output = output.finish();
        if let Some(file) = launch.answer_file.filter(|_| launch.answer_length() > 0) {
            output.clear();
            File::open(file)?.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut output)?;
        }
        let flooded = output.len() > OUTPUT_LIMIT && !matches!(ending, Ending::Interrupted);
        let times = processor_time_of_children().zip(time_before);
        Ok(Outcome {
            ending: if flooded { Ending::Flooded } else { ending },
            output: String::from_utf8_lossy(&output).into(),
            errors: String::from_utf8_lossy(&errors.finish()).into(),
            time: times.map_or(clock_time, |(after, before)| after.saturating_sub(before)),
            peak_bytes: matches!(ending, Ending::OutOfMemory).then_some(meter.peak_bytes),
        })
    }

    fn watch(
        &self,
        child: &mut dyn ChildWrapper,
        output: &Capture,
        launch: &Launch,
        meter: &mut Meter,
    ) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if self.stop.load(Relaxed) {
                return Ok(Ending::Interrupted);
            } else if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            } else if output.len().max(launch.answer_length()) > OUTPUT_LIMIT {
                return Ok(Ending::Flooded);
            } else if let Some(ending) = meter.look() {
                return Ok(ending);
            }
            nap(start);
        }
    }
}

/// Children inherit it. Where the system refuses, they have the usual stack.
#[cfg(unix)]
fn allow_a_large_stack() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Stack);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(STACK_MEBIBYTES << 20);
    let _ = setrlimit(
        Resource::Stack,
        Rlimit { current: limit.current.map(|now| now.max(wanted)), ..limit },
    );
}
