//! Baekjoon 17085: the board on standard input, and the best product on standard output.

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use gridsolve_crosses::{Board, solve};

fn answer() -> Result<ExitCode, Box<dyn Error>> {
    let input = Board::read(stdin())?;
    input.notes().iter().try_for_each(|note| writeln!(stderr(), "note: {note}"))?;
    writeln!(stdout(), "{}", solve(&input.into_value()).answer())?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    answer().unwrap_or_else(|error| {
        let _ = writeln!(stderr(), "error: {error}");
        ExitCode::from(2)
    })
}
