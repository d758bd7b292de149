//! Baekjoon 15898: the ingredients on standard input, and the best score on standard output.

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use gridsolve_atelier::{Workshop, solve};

fn answer() -> Result<ExitCode, Box<dyn Error>> {
    let input = Workshop::read(stdin())?;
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
