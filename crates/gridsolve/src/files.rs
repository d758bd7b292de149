//! Files that appear whole or not at all, and that harm nothing which is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use same_file::Handle;
use tempfile::TempPath;

use crate::failure::{Exit, Failure, Result};
use crate::output::say;
use crate::signals::Interrupt;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Each temporary file with the name that it is to take.
static STAGED: Mutex<Vec<(TempPath, PathBuf)>> = Mutex::new(Vec::new());
/// The regular files that the command has read.
static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end without unwinding.
pub fn discard_staged() {
    STAGED.try_lock().into_iter().for_each(|mut staged| staged.clear());
}

pub fn protect(input: io::Result<Handle>) {
    lock(&INPUTS).extend(
        input.ok().filter(|input| input.as_file().metadata().is_ok_and(|about| about.is_file())),
    );
}

/// Opening anything else, such as a named pipe, could wait for ever.
fn regular(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

pub fn refuse_input(path: &Path) -> Result<()> {
    match regular(path).is_some_and(|file| lock(&INPUTS).contains(&file)) {
        true => Err(Failure::file("write", path, "it is an input of this command")),
        false => Ok(()),
    }
}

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
        let is_over = Arc::new(AtomicBool::new(false));
        // An earlier signal has been dealt with, and what is saved now is its result.
        let signal = interrupt.flag();
        let over = is_over.clone();
        signal.store(false, SeqCst);
        let watch = move || {
            while !over.load(SeqCst) {
                let mut staged = signal.load(SeqCst).then(|| lock(&STAGED));
                if let Some(staged) = staged.as_mut().filter(|_| !over.load(SeqCst)) {
                    staged.clear();
                    say("error: interrupted, so nothing was written");
                    std::process::exit(Exit::BadInput as i32);
                }
                drop(staged);
                std::thread::sleep(Duration::from_millis(10));
            }
        };
        // Without the thread, a signal waits for the files to be complete.
        let _ = std::thread::Builder::new().spawn(watch);
        Ok(Self { is_over, _interrupt: interrupt })
    }

    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        refuse_input(path)?;
        let written = open(path).and_then(|file| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        });
        written.map_err(|error| Failure::file("write", path, error))
    }

    pub fn commit(self) -> Result<()> {
        let mut staged = lock(&STAGED);
        self.is_over.store(true, SeqCst);
        staged.drain(..).try_for_each(|(temporary, path)| {
            temporary.persist(&path).map_err(|error| Failure::file("write", &path, error.error))
        })
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        self.is_over.store(true, SeqCst);
        lock(&STAGED).clear();
    }
}

/// Where the contents for `path` go: into a temporary file beside it, or straight into a stream.
fn open(path: &Path) -> io::Result<Box<dyn Write>> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&target).canonicalize()?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return match target.file_name().and_then(|number| number.to_str()) {
                Some("1") => Ok(Box::new(io::stdout())),
                Some("2") => Ok(Box::new(io::stderr())),
                _ => Ok(Box::new(File::options().append(true).open(path)?)),
            };
        }
        let Ok(next) = fs::read_link(&target) else { break };
        target = folder.join(next);
    }
    if regular(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file)) {
        return Ok(Box::new(io::stdout()));
    }
    // Opening it respects a read-only file, which renaming over it would not.
    let old = match File::options().write(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() => return Ok(Box::new(old)),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        old => old.and_then(|old| old.metadata()).ok(),
    };
    let mut staged = lock(&STAGED);
    let (file, temporary) = tempfile::Builder::new()
        .make_in(folder_of(&target), |at| File::create_new(at))?
        .into_parts();
    staged.push((temporary, target));
    if let Some(old) = old {
        // Only some users may give a file away; for the others it becomes their own.
        #[cfg(unix)]
        let _ = {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())))
        };
        file.set_permissions(old.permissions())?;
    }
    Ok(Box::new(file))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Failure::file("make the folder", folder, error))
}
