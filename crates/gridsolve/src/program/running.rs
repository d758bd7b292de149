//! Runs a process so that nothing it does can hang us or outlive the run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
use super::descendants::Descendants;
use crate::signals::Interrupt;

/// Output beyond this is a verdict. Error output beyond it is dropped.
const OUTPUT_LIMIT: usize = 1 << 20;
/// How long to wait for a pipe that something out of our reach holds open.
const GRACE: Duration = Duration::from_secs(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);
/// Judges give a recursive program as much stack as memory.
pub(super) const STACK_MEBIBYTES: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    OutOfMemory,
    Interrupted,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
}

/// How a process is to run.
pub(super) struct Launch<'a> {
    pub(super) words: &'a [OsString],
    /// `None` is our own.
    pub(super) folder: Option<&'a Path>,
    pub(super) stdin: Stdio,
    /// If it writes to this file, that is its output.
    pub(super) answer_file: PathBuf,
    pub(super) time_limit: Duration,
    pub(super) memory_limit: Option<u64>,
}

/// While this lives, signals end a run and not the command.
pub struct Runner {
    interrupt: Interrupt,
    #[cfg(target_os = "linux")]
    descendants: Descendants,
}

fn length(path: &Path) -> usize {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |about| about.len() as usize)
}

impl Runner {
    pub fn new() -> io::Result<Self> {
        #[cfg(unix)]
        allow_a_large_stack();
        Ok(Self {
            interrupt: Interrupt::catch()?,
            #[cfg(target_os = "linux")]
            descendants: Descendants::adopt(),
        })
    }

    pub(super) fn run(&self, mut launch: Launch) -> io::Result<Outcome> {
        let mut command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]).env("OUTPUT_PATH", &launch.answer_file);
        command.stdin(std::mem::replace(&mut launch.stdin, Stdio::null()));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = launch.folder {
            command.current_dir(folder);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let start = Instant::now();
        let mut child = command.spawn()?;

        let mut peak_bytes = None;
        let watched = Capture::start(child.stdout().take()).and_then(|output| {
            let errors = Capture::start(child.stderr().take())?;
            let ending = self.watch(child.inner_mut(), &output, &launch, &mut peak_bytes)?;
            Ok((ending, start.elapsed(), output, errors))
        });
        // These fail when there is nothing left to end. The program may have left its own group.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.inner_mut().wait();
        #[cfg(target_os = "linux")]
        self.descendants.end_all();

        let (ending, time, output, errors) = watched?;
        let mut output = output.finish();
        let errors = errors.finish();
        if length(&launch.answer_file) > 0 {
            output.clear();
            File::open(&launch.answer_file)?
                .take(OUTPUT_LIMIT as u64 + 1)
                .read_to_end(&mut output)?;
        }
        let flooded = output.len() > OUTPUT_LIMIT && !matches!(ending, Ending::Interrupted);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok(Outcome {
            ending: if flooded { Ending::Flooded } else { ending },
            output: text(&output),
            errors: text(&errors),
            time,
            peak_bytes,
        })
    }

    /// Sets `peak` if it ends the run for its memory.
    fn watch(
        &self,
        child: &mut dyn ChildWrapper,
        output: &Capture,
        launch: &Launch,
        peak: &mut Option<u64>,
    ) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if self.interrupt.happened() {
                return Ok(Ending::Interrupted);
            } else if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            } else if output.len().max(length(&launch.answer_file)) > OUTPUT_LIMIT {
                return Ok(Ending::Flooded);
            } else if start.elapsed() >= launch.time_limit {
                return Ok(Ending::TimedOut);
            }
            #[cfg(target_os = "linux")]
            if let Some(limit) = launch.memory_limit.filter(|_| start.elapsed() > LONGEST_NAP) {
                *peak = Some(self.descendants.bytes_below(child.id())).filter(|&held| held > limit);
                if peak.is_some() {
                    return Ok(Ending::OutOfMemory);
                }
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

/// Sleeps for a small share of the time waited so far.
fn nap(since: Instant) {
    thread::sleep((since.elapsed() / 16).min(LONGEST_NAP));
}

/// Drains a pipe on a thread of its own, keeping one byte more than the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&bytes);
        let reader = thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            loop {
                match pipe.read(&mut chunk) {
                    Ok(count @ 1..) => {
                        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                        let room = OUTPUT_LIMIT + 1 - kept.len();
                        kept.extend_from_slice(&chunk[..count.min(room)]);
                    }
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(Self { bytes, reader })
    }

    fn len(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < GRACE {
            nap(start);
        }
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
