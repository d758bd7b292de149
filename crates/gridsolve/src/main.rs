//! The `gridsolve` command: arguments, files and signals. The puzzles are the kit's, and the programs
//! under test the judge's.

mod args;
mod check;
mod failure;
mod files;
mod generate;
mod input;
mod judge;
mod output;
mod picture;

mod progress;
mod search;
mod signals;
mod solve;
mod stress;
mod survey;
mod system;
mod temporary;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command, MeasureArgs};
use failure::{Exit, Result};

fn main() -> ExitCode {
    let done = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() => error.exit(),
        // Help that could not be printed is a failure too.
        Err(help) => output::print(|_| help.print()).map(|()| Exit::Done),
    };
    let exit = done.unwrap_or_else(|failure| {
        output::say(format_args!("error: {failure}"));
        failure.exit
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    match &command {
        Command::Solve(args) => args.subject.named.run(args),
        Command::Check(args) => args.subject.named.run(args),
        Command::Gen(args) => args.subject.named.run(args),
        Command::Survey(args) => args.puzzle.run(args),
        Command::Stress(args) => stress::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Judges => judge::list(),
        Command::Measure(MeasureArgs { report, readable, writable, command }) => {
            gridsolve_judge::measure(report, readable, writable, command)?;
            Ok(Exit::Done)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "gridsolve", &mut script);
            output::print(|out| out.write_all(&script))?;
            Ok(Exit::Done)
        }
    }
}
