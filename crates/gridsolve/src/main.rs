//! The `gridsolve` command: arguments, files, pictures and stress runs. The solver crates solve.

mod args;
mod cases;
mod check;
mod failure;
mod generate;
mod input;
mod json;
mod judge;
mod output;
mod picture;
mod plan;
mod progress;
mod puzzle;
mod rules;
mod solve;
mod stress;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::{Exit, Result};

fn main() -> ExitCode {
    let exit = run(Cli::parse().command).unwrap_or_else(|failure| {
        output::say(format_args!("error: {failure}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridsolve", &mut script);
            output::print(|out| out.write_all(&script))?;
            Ok(Exit::Done)
        }
    }
}
