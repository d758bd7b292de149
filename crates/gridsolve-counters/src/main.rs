//! Advent of Code 2025, day 10, part 2: a machine a line on standard input, and the sum of their fewest
//! presses on standard output. It is -1 if one has no plan.

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use gridsolve_counters::{Lines, Machine, solve};

fn answer() -> Result<ExitCode, Box<dyn Error>> {
    let mut lines = Lines::new(stdin())?.several();
    let mut solutions = Vec::new();
    while solutions.is_empty() || !lines.is_at_end()? {
        solutions.push(solve(&Machine::read_next(&mut lines)?)?);
    }
    let sum: Option<u64> = solutions.iter().map(|solution| solution.answer()).sum();
    writeln!(stdout(), "{}", sum.map_or(-1, u64::cast_signed))?;
    let bound: Option<u64> = solutions.iter().map(|solution| solution.bound()).sum();
    let Some(bound) = bound.filter(|_| bound != sum) else { return Ok(ExitCode::SUCCESS) };
    writeln!(stderr(), "note: that is not proven best; no plans have fewer presses than {bound}")?;
    Ok(ExitCode::from(3))
}

fn main() -> ExitCode {
    answer().unwrap_or_else(|error| {
        let _ = writeln!(stderr(), "error: {error}");
        ExitCode::from(2)
    })
}
