//! Baekjoon 14927: the board on standard input, and the fewest presses or -1 on standard output.

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use gridsolve_lights::{Board, Options, solve_with};

fn answer() -> Result<ExitCode, Box<dyn Error>> {
    let input = Board::read(stdin())?;
    input.notes().iter().try_for_each(|note| writeln!(stderr(), "note: {note}"))?;
    let solution = solve_with(&input.into_value(), &Options::new())?;
    writeln!(stdout(), "{}", solution.answer().map_or(-1, u64::cast_signed))?;
    let Some(bound) = solution.bound().filter(|_| !solution.is_optimal()) else {
        return Ok(ExitCode::SUCCESS);
    };
    writeln!(stderr(), "note: that is not proven best; no plan has fewer presses than {bound}")?;
    Ok(ExitCode::from(3))
}

fn main() -> ExitCode {
    answer().unwrap_or_else(|error| {
        let _ = writeln!(stderr(), "error: {error}");
        ExitCode::from(2)
    })
}
