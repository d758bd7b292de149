//! Files that appear whole or not at all, and that harm nothing which is there.
//!
//! To save `1.in` and `1.out`, both are written under temporary names in the same folder. Only then
//! is each renamed, which is one step. A full disk, a failed search or Ctrl-C before that removes the
//! temporary files, and leaves any old `1.in` as it was.

mod destination;
pub mod inputs;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crate::failure::{Exit, Failure, Result};
use crate::output::say;
use crate::signals::Interrupt;
use crate::temporary::{self, Temporary};

const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// Files that are written under temporary names, and take their own only once all are complete.
///
/// Until then a signal removes them and ends the process, whatever it is busy with.
pub struct Staged {
    is_over: Arc<AtomicBool>,
    _interrupt: Interrupt,
}

impl Staged {
    pub fn new() -> Result<Self> {
        let interrupt = Interrupt::catch()?;
        let signal = interrupt.flag();
        // An earlier signal has been dealt with, and what is saved now is its result.
        signal.store(false, SeqCst);
        let is_over = Arc::new(AtomicBool::new(false));
        let is_over_there = is_over.clone();
        // Without the thread, a signal waits for the files to be complete.
        let _ = std::thread::Builder::new().spawn(move || watch(&signal, &is_over_there));
        Ok(Self { is_over, _interrupt: interrupt })
    }

    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        inputs::refuse_input(path)?;
        let written = destination::open(path).and_then(|file| {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            out.flush()
        });
        written.map_err(|error| Failure::file("write", path, error))
    }

    pub fn add_text(&mut self, path: &Path, text: &str) -> Result<()> {
        self.add(path, |out| out.write_all(text.as_bytes()))
    }

    pub fn commit(self) -> Result<()> {
        let mut all = temporary::all();
        self.is_over.store(true, SeqCst);
        for Temporary { path, destination } in all.drain(..) {
            let renamed = path.persist(&destination);
            renamed.map_err(|failed| Failure::file("write", &destination, failed.error))?;
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        self.is_over.store(true, SeqCst);
        temporary::all().clear();
    }
}

fn watch(signal: &AtomicBool, is_over: &AtomicBool) {
    while !is_over.load(SeqCst) {
        if signal.load(SeqCst) {
            let mut all = temporary::all();
            // The files may have taken their names while this waited for the list.
            if !is_over.load(SeqCst) {
                all.clear();
                say("error: interrupted, so nothing was written");
                std::process::exit(Exit::BadInput as i32);
            }
        }
        std::thread::sleep(BETWEEN_LOOKS);
    }
}

/// Refuses a path that could not be written, before any work is spent on what goes there.
pub fn admit_destination(path: &Path) -> Result<()> {
    // The reader of a pipe would take an opening and closing for the end.
    let is_stream = fs::metadata(path).is_ok_and(|about| !(about.is_file() || about.is_dir()));
    if is_stream { Ok(()) } else { Staged::new()?.add_text(path, "") }
}

/// Writes all of the files, or none.
pub fn save<'a>(files: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Result<()> {
    let mut staged = Staged::new()?;
    for (path, text) in files {
        staged.add_text(path, text)?;
    }
    staged.commit()
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Failure::file("make the folder", folder, error))
}
