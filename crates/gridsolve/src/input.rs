//! Opens inputs, and shows where they are wrong.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{
    Error, Parsed, Puzzle, ReadError, ReadErrorKind, Reader, Recipe, Setup, admit,
};
use same_file::Handle;
use unicode_width::UnicodeWidthChar;

use crate::args::{RuleArgs, ShapeArgs};
use crate::failure::{Failure, Result, shown};
use crate::files::protect;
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
        Err(Error::Read(error)) => {
            tell(error.notes());
            Err(placed(name, &error))
        }
        Err(error) => Err(error.into()),
    }
}

pub fn placed(name: &str, error: &ReadError) -> Failure {
    if error.kind() == ReadErrorKind::Io {
        return Failure::file("read", Path::new(name), error.message());
    }
    let Some((text, at)) = error.excerpt() else {
        return Failure::new(format_args!("{name}, {error}"));
    };
    let before = text.chars().chain(std::iter::repeat(' ')).take(at);
    let indent: usize = before.map(|c| c.width().unwrap_or(1)).sum();
    let number = error.line().to_string();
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

/// The cases of a judge's input, or else the one puzzle.
pub fn test<P: Puzzle>(path: &Path, setup: &Setup<P>, judge: Option<&Judge<P>>) -> Result<Test<P>> {
    match judge {
        Some(judge) => told(&name(path, None), judge.read(open(path)?)),
        None => Ok(Test::of("", [puzzle(path, setup)?])),
    }
}

/// The options of `given` that are set must be for this puzzle, and a judge has its own rules.
pub fn setup<P: Puzzle>(
    rules: &RuleArgs,
    given: &[(&'static str, bool)],
    has_judge: bool,
) -> Result<Setup<P>> {
    let mut setup = Setup { settings: rules.settings(), target: None };
    let of_rules: Vec<_> =
        setup.given().chain(rules.target.is_some().then_some("--target")).collect();
    admit::<P>(
        given
            .iter()
            .filter(|option| option.1)
            .map(|option| option.0)
            .chain(of_rules.iter().copied()),
    )?;
    if has_judge && !of_rules.is_empty() {
        return Err(Failure::new("--judge cannot go with other rules than the judge's"));
    }
    setup.target = rules.target.as_ref().map(|path| puzzle(path, &setup)).transpose()?;
    Ok(setup)
}

pub fn recipe<P: Puzzle>(
    shape: &ShapeArgs,
    rules: &RuleArgs,
    given: &[(&'static str, bool)],
    has_judge: bool,
) -> Result<Recipe<P>> {
    at_most_one_stdin([&shape.like, &rules.target].into_iter().filter_map(Option::as_deref))?;
    if has_judge && shape.like.is_some() {
        return Err(Failure::new("--judge cannot go with --like"));
    }
    let mut recipe = Recipe::sized(shape.size);
    let given =
        [given, &[("--holes", shape.holes.is_some()), ("--like", shape.like.is_some())]].concat();
    recipe.setup = setup(rules, &given, has_judge)?;
    recipe.holes = shape.holes;
    recipe.like = shape.like.as_ref().map(|path| puzzle(path, &recipe.setup)).transpose()?;
    Ok(recipe)
}
