//! Standard output, standard error, and files that appear whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::{Failure, Result};

/// Writes a result. A reader that has gone away is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Files that are written under temporary names, and take their own only once all are complete.
#[derive(Default)]
pub struct Staged(Vec<(TempPath, PathBuf)>);

impl Staged {
    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.try_add(path, write).map_err(|error| Failure::file("write", path, error))
    }

    fn try_add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        survive_file_size_limit()?;
        let finish = |file: &fs::File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        };
        if let Ok(existing) = fs::metadata(path) {
            // Opening it respects a read-only file, which renaming over it would not.
            let file = fs::OpenOptions::new().write(true).open(path)?;
            if !existing.is_file() {
                return finish(&file);
            }
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |at| fs::File::create_new(at))?;
        finish(file.as_file())?;
        self.0.push((file.into_temp_path(), path));
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        self.0.into_iter().try_for_each(|(temporary, path)| {
            temporary.persist(&path).map_err(|error| Failure::file("write", &path, error.error))
        })
    }
}

/// Turns the signal for an oversized file into an error, so that the temporary file is removed.
fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    {
        static REGISTERED: std::sync::OnceLock<()> = std::sync::OnceLock::new();
        if REGISTERED.set(()).is_ok() {
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        }
    }
    Ok(())
}
