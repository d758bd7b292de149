//! The workspace's chores: `cargo xtask TASK`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "a task reports to its user")]

mod install;
mod mutants;
mod npm;
mod race;
mod samples;
mod verify;
mod wasm;
mod web;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check: samples, snapshots, unit, property and doc tests, and wrong programs
    Verify(verify::Args),
    /// Time a program beside gridsolve on the same inputs, and check that they agree
    Race(race::Args),
    /// Build the page, as target/web/index.html
    Web(web::Args),
    /// Build the JavaScript package, as a tarball in target/npm
    Npm(npm::Args),
    /// Install from git, from the packaged archives and as a dependency, and solve with each
    Install,
    /// Run `gridsolve stress` on programs with one mistake each, and print how soon it sees them
    Mutants {
        /// How many seeds to try
        #[arg(long, default_value_t = 1)]
        seeds: u64,
    },
    /// Be one of those programs
    #[command(hide = true)]
    Mutant { puzzle: String, mistake: String },
}

fn main() -> ExitCode {
    let done = match Task::parse() {
        Task::Verify(args) => verify::run(&args),
        Task::Race(args) => race::run(&args),
        Task::Web(args) => web::run(&args),
        Task::Npm(args) => npm::run(&args),
        Task::Install => install::run(),
        Task::Mutants { seeds } => workspace::build("gridsolve", "release")
            .and_then(|built| mutants::run(&built, seeds, true))
            .map(|report| println!("{report}")),
        Task::Mutant { puzzle, mistake } => mutants::act(&puzzle, &mistake),
    };
    done.inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
