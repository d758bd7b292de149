//! Where pictures go.

use std::io;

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

fn for_terminal<P: Puzzle>(puzzle: &P, plan: &P::Plan, colours: ColorChoice) -> String {
    puzzle.picture(plan, TERMINAL_SIDE).to_text(if colours == ColorChoice::Never {
        Ink::Plain
    } else {
        Ink::Colours
    })
}

pub fn for_stdout<P: Puzzle>(puzzle: &P, plan: &P::Plan) -> String {
    for_terminal(puzzle, plan, AutoStream::auto(io::stdout()).current_choice())
}

/// Draws what was asked for. Beside JSON, the terminal's picture goes to standard error.
pub fn present<P: Puzzle>(
    args: &PictureArgs,
    puzzle: &P,
    plan: &P::Plan,
    beside_json: bool,
) -> Result<()> {
    if args.show && beside_json {
        say(for_terminal(puzzle, plan, AutoStream::auto(io::stderr()).current_choice()).trim_end());
    } else if args.show {
        print(|out| write!(out, "\n{}", for_stdout(puzzle, plan)))?;
    }
    let Some(path) = &args.svg else { return Ok(()) };
    save([(path.as_path(), puzzle.picture(plan, SVG_SIDE).to_svg().as_str())])
}
