//! Runs the program under test so that nothing it does can hang us or outlive the run.

mod advice;
mod measuring;
#[cfg(target_os = "linux")]
mod strays;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use crate::args::ProgramArgs;
use crate::failure::{Failure, Result};
use crate::signals::Interrupt;
pub use advice::typed;
pub use measuring::measure;

/// Output beyond this is a verdict. Error output beyond it is dropped.
const OUTPUT_LIMIT: usize = 1 << 20;
/// How long to wait for a pipe that something out of our reach holds open.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Interrupted,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
}

pub struct Program<'a> {
    args: &'a ProgramArgs,
    interrupt: &'a Interrupt,
    is_measured: bool,
    /// Holds the input, and the file that `OUTPUT_PATH` names.
    folder: TempDir,
    #[cfg(target_os = "linux")]
    strays: strays::Strays,
}

impl<'a> Program<'a> {
    pub fn new(args: &'a ProgramArgs, interrupt: &'a Interrupt, is_measured: bool) -> Result<Self> {
        let folder = tempfile::tempdir()
            .map_err(|error| Failure::file("make a folder in", &std::env::temp_dir(), error))?;
        Ok(Self {
            args,
            interrupt,
            is_measured: is_measured && cfg!(unix),
            folder,
            #[cfg(target_os = "linux")]
            strays: strays::Strays::adopt(),
        })
    }

    pub fn run(&self, input: &str) -> Result<Outcome> {
        let [input_path, output_path, report] =
            ["input", "output", "report"].map(|name| self.path(name));
        let _ = [&input_path, &output_path, &report].map(fs::remove_file);
        // A file, as on a judge: a program may ask for its input's size.
        let stdin = fs::write(&input_path, input).and_then(|()| File::open(&input_path));
        let stdin = stdin.map_err(|error| Failure::file("write", &input_path, error))?;
        let command = match self.is_measured {
            true => measuring::command(report.clone(), &self.args.command)?,
            false => self.args.command.clone(),
        };
        let outcome =
            self.try_run(&command, stdin).and_then(|outcome| measuring::complete(outcome, &report));
        outcome.map_err(|error| advice::cannot_run(&self.args.command, &error))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The length of what a program from HackerRank's template has written as its answer.
    fn written(&self) -> u64 {
        fs::metadata(self.path("output"))
            .ok()
            .filter(fs::Metadata::is_file)
            .map_or(0, |about| about.len())
    }

    fn try_run(&self, words: &[OsString], stdin: File) -> io::Result<Outcome> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("OUTPUT_PATH", self.path("output"));
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let start = Instant::now();
        let mut child = command.spawn()?;

        let watched = Capture::start(child.stdout().take()).and_then(|output| {
            let errors = Capture::start(child.stderr().take())?;
            Ok((self.watch(child.inner_mut(), &output)?, start.elapsed(), output, errors))
        });
        // These fail when there is nothing left to end. The program may have left its own group.
        let _ = (child.start_kill(), child.inner_mut().start_kill(), child.inner_mut().wait());
        #[cfg(target_os = "linux")]
        self.strays.end_all();

        let (ending, time, output, errors) = watched?;
        let mut output = output.finish();
        let errors = errors.finish();
        if self.written() > 0 {
            output.clear();
            File::open(self.path("output"))?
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
            peak_bytes: None,
        })
    }

    fn watch(&self, child: &mut dyn ChildWrapper, output: &Capture) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if self.interrupt.happened() {
                return Ok(Ending::Interrupted);
            } else if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            } else if output.len().max(self.written() as usize) > OUTPUT_LIMIT {
                return Ok(Ending::Flooded);
            } else if start.elapsed() >= self.args.time_limit {
                return Ok(Ending::TimedOut);
            }
            nap(start);
        }
    }
}

/// Sleeps for a small share of the time waited so far.
fn nap(since: Instant) {
    thread::sleep((since.elapsed() / 16).min(Duration::from_millis(10)));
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
