//! Opens inputs, and shows where they are wrong.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grid_core::internal::printable;
use grid_core::{Parsed, ReadError, ReadErrorKind};
use unicode_width::UnicodeWidthChar;

use crate::failure::{Failure, Result};
use crate::output::say;

const MAX_FILE: u64 = 4 << 30;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn at_most_one_stdin<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    match paths.into_iter().filter(|path| is_stdin(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::new("only one of the inputs can be standard input")),
    }
}

/// Reads the file, or standard input for `-`, and prints the reader's notes.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&mut dyn Read) -> std::result::Result<Parsed<T>, ReadError>,
) -> Result<T> {
    let name =
        || if is_stdin(path) { "<stdin>".into() } else { printable(&path.to_string_lossy()) };
    let parsed = match is_stdin(path) {
        true => parse(&mut io::stdin().lock()),
        false => parse(&mut open(path)?),
    };
    let parsed = parsed.map_err(|error| match error.kind() {
        ReadErrorKind::Io => Failure::file("read", Path::new(&name()), error.message()),
        _ => Failure::new(describe(&name(), &error)),
    })?;
    parsed.notes().iter().for_each(|note| say(format_args!("note: {}, {note}", name())));
    Ok(parsed.into_value())
}

fn open(path: &Path) -> Result<File> {
    let file = File::open(path).map_err(|error| Failure::file("read", path, error))?;
    match file.metadata() {
        Ok(about) if about.len() > MAX_FILE => {
            Err(Failure::file("read", path, "it is larger than the limit of 4 GiB"))
        }
        _ => Ok(file),
    }
}

fn describe(name: &str, error: &ReadError) -> String {
    let Some((text, at)) = error.excerpt() else { return format!("{name}, {error}") };
    let before = text.chars().chain(std::iter::repeat(' ')).take(at);
    let indent: usize = before.map(|c| c.width().unwrap_or(1)).sum();
    let number = error.line().to_string();
    format!("{name}, {error}\n  {number} | {text}\n  {:1$} | {0:indent$}^", "", number.len())
}
