//! Runs the program under test so that nothing it does can hang us or outlive the run.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use grid_core::internal::lock;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::failure::{Failure, Result};
use crate::progress::Interrupt;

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
}

pub struct Program<'a> {
    command: &'a [OsString],
    time_limit: Duration,
    interrupt: &'a Interrupt,
    #[cfg(target_os = "linux")]
    strays: super::strays::Strays,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], time_limit: Duration, interrupt: &'a Interrupt) -> Self {
        Self {
            command,
            time_limit,
            interrupt,
            #[cfg(target_os = "linux")]
            strays: super::strays::Strays::adopt(),
        }
    }

    pub fn run(&self, input: &str) -> Result<Outcome> {
        self.try_run(input)
            .map_err(|error| Failure::file("run", Path::new(&self.command[0]), error))
    }

    fn try_run(&self, input: &str) -> io::Result<Outcome> {
        // A judge's input fits a pipe's buffer, so a program that never reads cannot block this.
        let (stdin, mut feed) = io::pipe()?;
        feed.write_all(input.as_bytes())?;
        drop(feed);
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command
                .args(&self.command[1..])
                .stdin(stdin)
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;

        let watched = Capture::start(child.stdout().take()).and_then(|output| {
            let errors = Capture::start(child.stderr().take())?;
            Ok((self.watch(child.inner_mut(), &output)?, output, errors))
        });
        // These fail when there is nothing left to end. The program may have left its own group.
        let _ = (child.start_kill(), child.inner_mut().start_kill(), child.inner_mut().wait());
        #[cfg(target_os = "linux")]
        self.strays.end_all();

        let (ending, output, errors) = watched?;
        let (output, errors) = (output.finish(), errors.finish());
        let flooded = output.len() > OUTPUT_LIMIT && !matches!(ending, Ending::Interrupted);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok(Outcome {
            ending: if flooded { Ending::Flooded } else { ending },
            output: text(&output),
            errors: text(&errors),
        })
    }

    fn watch(&self, child: &mut dyn ChildWrapper, output: &Capture) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            if self.interrupt.happened() {
                return Ok(Ending::Interrupted);
            } else if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            } else if lock(&output.bytes).len() > OUTPUT_LIMIT {
                return Ok(Ending::Flooded);
            } else if start.elapsed() >= self.time_limit {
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
                        let mut kept = lock(&kept);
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

    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < GRACE {
            nap(start);
        }
        lock(&self.bytes).clone()
    }
}
