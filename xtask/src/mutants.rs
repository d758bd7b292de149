//! Holds `gridsolve stress` against plain judge solutions with one mistake each.
//!
//! The programs share no code with the solvers. Without a mistake they must pass, which also checks
//! the solvers against a second implementation.

mod atelier;
mod crosses;
mod lights;

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

/// A puzzle's name, its program given a mistake and the input's words, its mistakes, and how many
/// cases the program without one gets.
type Program = (&'static str, fn(&str, &[&str]) -> i64, &'static [&'static str], u64);

const PROGRAMS: [Program; 3] = [
    ("atelier", atelier::solve, atelier::MISTAKES, 24),
    ("crosses", crosses::solve, crosses::MISTAKES, 500),
    ("lights", lights::solve, lights::MISTAKES, 200),
];
const NO_MISTAKE: &str = "none";
const MOST_CASES: u64 = 3000;

pub fn act(puzzle: &str, mistake: &str) -> Result<()> {
    let (_, solve, ..) =
        PROGRAMS.iter().find(|program| program.0 == puzzle).context("no such puzzle")?;
    let input = io::read_to_string(io::stdin())?;
    println!("{}", solve(mistake, &input.split_whitespace().collect::<Vec<_>>()));
    Ok(())
}

pub fn run(gridsolve: &Path, seeds: u64) -> Result<()> {
    let (shell, scratch, xtask) = (Shell::new()?, tempfile::tempdir()?, std::env::current_exe()?);
    shell.change_dir(scratch.path());
    // The number of the failing case, if there is one.
    let stress = |puzzle: &str, mistake: &str, seed: u64, cases: u64| -> Result<Option<u64>> {
        let options = [
            format!("--seed={seed}"),
            format!("--cases={cases}"),
            "--budget=10min".into(),
            "--shrink-budget=0s".into(),
            "--time-limit=1min".into(),
        ];
        let run = cmd!(
            shell,
            "{gridsolve} stress {puzzle} --json {options...} -- {xtask} mutant {puzzle} {mistake}"
        );
        let report: serde_json::Value =
            serde_json::from_str(&run.ignore_status().ignore_stderr().read()?)?;
        Ok(report["cases"].as_u64().filter(|_| report["verdict"] != "passed"))
    };
    let mut all = Vec::new();
    for (puzzle, _, mistakes, cases) in PROGRAMS {
        ensure!(
            stress(puzzle, NO_MISTAKE, 0, cases)?.is_none(),
            "stress fails the right {puzzle} program"
        );
        for mistake in mistakes {
            let found = (0..seeds).map(|seed| stress(puzzle, mistake, seed, MOST_CASES));
            let Some(found) = found.collect::<Result<Option<Vec<u64>>>>()? else {
                bail!("stress missed {puzzle}/{mistake} in {MOST_CASES} cases");
            };
            println!("ok    {puzzle}/{mistake}: caught on case {found:?}");
            all.extend(found);
        }
    }
    all.sort_unstable();
    if let Some(last) = all.last() {
        let (soon, median) = (all.partition_point(|&case| case <= 200), all[all.len() / 2]);
        println!(
            "wrong programs: {} runs caught, {soon} within 200 cases; median case {median}, latest {last}",
            all.len()
        );
    }
    Ok(())
}
