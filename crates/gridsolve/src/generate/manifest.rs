//! The list of what `gen` wrote into a folder, so that `--force` can tell that from a user's own.
//!
//! It has a line for each file, with its SHA-256 and its path, as `sha256sum` prints them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path};

use sha2::{Digest, Sha256};

use crate::args::Format;
use crate::failure::{Failure, Result};

/// Tools that run a folder of tests pass over a hidden file, but a problem package may not have one.
pub(super) fn name(format: Format) -> &'static str {
    if format == Format::Package { "gridsolve-files.txt" } else { ".gridsolve-files" }
}

/// Each path within the folder, with its digest.
#[derive(Default)]
pub(super) struct Manifest(pub(super) BTreeMap<String, String>);

/// Passes on what is written, and takes its digest.
pub(super) struct Digesting<W>(W, Sha256);

impl Manifest {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            text => text.map_err(|error| Failure::file("read", path, error))?,
        };
        let is_within = |name: &str| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let entries = text
            .lines()
            .filter_map(|line| line.split_once("  "))
            .filter(|(_, name)| is_within(name));
        Ok(Self(entries.map(|(digest, name)| (name.into(), digest.into())).collect()))
    }

    pub(super) fn to_text(&self) -> String {
        self.0.iter().map(|(name, digest)| format!("{digest}  {name}\n")).collect()
    }
}

/// `None` for anything but a regular file that can be read.
pub(super) fn digest_of(path: &Path) -> Option<String> {
    let mut file = path.is_file().then(|| File::open(path).ok())??;
    let mut digesting = Digesting::new(io::sink());
    io::copy(&mut file, &mut digesting).ok().map(|_| digesting.finish())
}

impl<W: Write> Digesting<W> {
    pub(super) fn new(out: W) -> Self {
        Self(out, Sha256::new())
    }

    pub(super) fn finish(self) -> String {
        self.1.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
