//! Where pictures go.

use std::io;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use gridsolve_kit::Puzzle;
use gridsolve_kit::output::{Ink, SVG_SIDE, TERMINAL_SIDE};

use crate::args::PictureArgs;
use crate::failure::{Failure, Result, shown};
use crate::files::{admit_destination, save};
use crate::output::{print, say};

const OTHER_FORMATS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "pdf"];

/// Refuses a file that must not be written, before any work is spent on its picture.
pub fn admit(args: &PictureArgs, cases: usize) -> Result<()> {
    let Some(path) = &args.svg else { return Ok(()) };
    if cases != 1 {
        return Err(Failure::new(format_args!(
            "--svg draws one case, and this input has {cases}; --show draws each"
        )));
    } else if OTHER_FORMATS
        .iter()
        .any(|format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format)))
    {
        say(format_args!(
            "note: {} will hold SVG, whatever its name says; viewers expect .svg",
            shown(path)
        ));
    }
    admit_destination(path)
}

pub fn ink(stream: impl RawStream) -> Ink {
    if AutoStream::auto(stream).current_choice() == ColorChoice::Never {
        Ink::Plain
    } else {
        Ink::Colours
    }
}

/// Draws what was asked for. Beside JSON, the terminal's picture goes to standard error.
pub fn present<P: Puzzle>(
    args: &PictureArgs,
    puzzle: &P,
    plan: &P::Plan,
    beside_json: bool,
) -> Result<()> {
    let drawn = |ink| puzzle.picture(plan, TERMINAL_SIDE).to_text(ink);
    if args.show && beside_json {
        say(drawn(ink(io::stderr())).trim_end());
    } else if args.show {
        print(|out| write!(out, "\n{}", drawn(ink(io::stdout()))))?;
    }
    let Some(path) = &args.svg else { return Ok(()) };
    save([(path.as_path(), puzzle.picture(plan, SVG_SIDE).to_svg().as_str())])
}
