//! Keeps the beginning of what a process prints.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Output beyond this is a verdict. Error output beyond it is dropped.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
/// How long to wait for a pipe that something out of our reach holds open.
const GRACE: Duration = Duration::from_secs(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// Sleeps for a small share of the time waited so far.
pub(super) fn nap(since: Instant) {
    thread::sleep((since.elapsed() / 16).min(LONGEST_NAP));
}

/// Drains a pipe on a thread of its own, keeping one byte more than the limit.
pub(super) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    pub(super) fn start(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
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

    pub(super) fn len(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    pub(super) fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < GRACE {
            nap(start);
        }
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
