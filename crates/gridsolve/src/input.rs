//! Opens inputs, and shows where they are wrong.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Error, Parsed, Puzzle, ReadError, ReadErrorKind, Reader, Recipe, Setup};
use same_file::Handle;
use unicode_width::UnicodeWidthChar;

use crate::args::Chosen;
use crate::failure::{Failure, Result, shown};
use crate::files::inputs::protect;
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

/// Opens the file, or standard input for `-`. The command will not write over it.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        protect(Handle::stdin());
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|error| Failure::file("read", path, error))?;
    if file.metadata().is_ok_and(|about| about.len() > MAX_FILE) {
        return Err(Failure::file("read", path, "it is larger than the limit of 4 GiB"));
    }
    protect(file.try_clone().and_then(Handle::from_file));
    Ok(Box::new(file))
}

/// What messages call an input, or one of the several boards in it.
pub fn name(path: &Path, board: Option<usize>) -> String {
    let name = if is_stdin(path) { "<stdin>".into() } else { shown(path) };
    board.map_or(name.clone(), |board| format!("{name}, board {board}"))
}

/// Prints the reader's notes, and puts its error in words.
pub fn told<T>(name: &str, read: std::result::Result<Parsed<T>, impl Into<Error>>) -> Result<T> {
    let tell =
        |notes: &[String]| notes.iter().for_each(|note| say(format_args!("note: {name}, {note}")));
    match read.map_err(Into::into) {
        Ok(parsed) => {
            tell(parsed.notes());
            Ok(parsed.into_value())
        }
        Err(error) => {
            tell(error.place().map_or(&[], ReadError::notes));
            Err(placed(name, error))
        }
    }
}

pub fn placed(name: &str, error: impl Into<Error>) -> Failure {
    let error = error.into();
    let Some(place) = error.place() else { return error.into() };
    if place.kind() == ReadErrorKind::Io {
        return Failure::file("read", Path::new(name), place.message());
    }
    let Some((text, at)) = place.excerpt() else {
        return Failure::new(format_args!("{name}, {error}"));
    };
    let before = text.chars().chain(std::iter::repeat(' ')).take(at);
    let indent: usize = before.map(|c| c.width().unwrap_or(1)).sum();
    let number = place.line().to_string();
    Failure::new(format_args!(
        "{name}, {error}\n  {number} | {text}\n  {:1$} | {0:indent$}^",
        "",
        number.len()
    ))
}

pub fn puzzle<P: Puzzle>(path: &Path, setup: &Setup<P>) -> Result<P> {
    let read = Reader::new(open(path)?, false)
        .map_err(Error::from)
        .and_then(|mut reader| reader.read(setup));
    told(&name(path, None), read)
}

/// The next of several puzzles.
pub fn next<P: Puzzle>(path: &Path, reader: &mut Reader, setup: &Setup<P>) -> Result<P> {
    let name = name(path, Some(reader.count() + 1));
    let read = reader.read(setup).map_err(|error| match error.place() {
        Some(_) => error,
        None => error.after(format_args!("{name}: ")),
    });
    told(&name, read)
}

/// The cases of a judge's input, or else the one puzzle.
pub fn test<P: Puzzle>(path: &Path, setup: &Setup<P>, judge: Option<&Judge<P>>) -> Result<Test<P>> {
    match judge {
        Some(judge) => told(&name(path, None), judge.read(open(path)?)),
        None => Ok(Test::of("", [puzzle(path, setup)?])),
    }
}

/// Reads the file that was given for `flag`.
fn fetch<P: Puzzle, const JOB: usize>(
    chosen: &Chosen<JOB>,
    flag: &str,
    setup: &Setup<P>,
) -> Result<P> {
    let (_, path) = chosen.files().find(|(own, _)| *own == flag).expect("the flag was given");
    puzzle(path, setup)
}

/// `inputs` are the command's other files.
pub fn setup<P: Puzzle, const JOB: usize>(
    chosen: &Chosen<JOB>,
    inputs: &[&Path],
    judge: Option<&Judge<P>>,
) -> Result<Setup<P>> {
    at_most_one_stdin(chosen.files().map(|(_, path)| path).chain(inputs.iter().copied()))?;
    Setup::new(chosen.settings::<P>()?, judge, |flag, setup| fetch(chosen, flag, setup))
}

pub fn recipe<P: Puzzle, const JOB: usize>(
    chosen: &Chosen<JOB>,
    judge: Option<&Judge<P>>,
) -> Result<Recipe<P>> {
    at_most_one_stdin(chosen.files().map(|(_, path)| path))?;
    Recipe::new(chosen.settings::<P>()?, judge, |flag, setup| fetch(chosen, flag, setup))
}
