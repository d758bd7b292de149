//! Holds `gridsolve stress` and the judges' test sets against plain judge solutions with one mistake each.
//!
//! The programs share no code with the solvers. Without a mistake they must pass, which also checks
//! the solvers against a second implementation.

mod atelier;
mod counters;
mod crosses;
mod lights;

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

struct Program {
    puzzle: &'static str,
    judge: &'static str,
    /// Is given a mistake, and the input's words.
    solve: fn(&str, &[&str]) -> i64,
    mistakes: &'static [&'static str],
    /// Those that `stress` must name, with the name. Of the others it must name none.
    known: &'static [(&'static str, &'static str)],
    /// How many cases it gets without a mistake.
    cases: u64,
}

const PROGRAMS: [Program; 4] = [
    Program {
        puzzle: "counters",
        judge: "aoc2025-10-2",
        solve: counters::solve,
        mistakes: counters::MISTAKES,
        known: &[],
        cases: 200,
    },
    Program {
        puzzle: "atelier",
        judge: "15898",
        solve: atelier::solve,
        mistakes: atelier::MISTAKES,
        known: atelier::KNOWN,
        cases: 24,
    },
    Program {
        puzzle: "crosses",
        judge: "17085",
        solve: crosses::solve,
        mistakes: crosses::MISTAKES,
        known: crosses::KNOWN,
        cases: 500,
    },
    Program {
        puzzle: "lights",
        judge: "14927",
        solve: lights::solve,
        mistakes: lights::MISTAKES,
        known: lights::KNOWN,
        cases: 200,
    },
];
/// A quick run takes one in so many of the mistakes, and of the cases without one.
const QUICK_STEP: usize = 8;
const NO_MISTAKE: &str = "none";
const MOST_CASES: u64 = 200;

pub fn act(puzzle: &str, mistake: &str) -> Result<()> {
    let Program { solve, .. } =
        PROGRAMS.iter().find(|program| program.puzzle == puzzle).context("no such puzzle")?;
    let input = io::read_to_string(io::stdin())?;
    println!("{}", solve(mistake, &input.split_whitespace().collect::<Vec<_>>()));
    Ok(())
}

pub fn run(gridsolve: &Path, seeds: u64, is_full: bool) -> Result<String> {
    let step = if is_full { 1 } else { QUICK_STEP };
    let shell = Shell::new()?;
    let scratch = tempfile::tempdir()?;
    let xtask = std::env::current_exe()?;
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
        let mut known = PROGRAMS
            .iter()
            .filter(|program| program.puzzle == puzzle)
            .flat_map(|program| program.known);
        let name = known.find(|(own, _)| *own == mistake).map(|&(_, name)| name);
        ensure!(
            report["mistake"].as_str() == name,
            "{puzzle}/{mistake} must be told {name:?}, but: {report}"
        );
        match report["verdict"].as_str() {
            Some("passed") => Ok(None),
            Some("wrong-answer") => Ok(report["cases"].as_u64()),
            _ => bail!("{puzzle}/{mistake} must end with an answer, but: {report}"),
        }
    };
    let mut all = Vec::new();
    let mut missed = Vec::new();
    let mut report = String::new();
    for Program { puzzle, judge, solve, mistakes, cases, .. } in PROGRAMS {
        cmd!(shell, "{gridsolve} gen {judge} --out {judge}").ignore_stderr().quiet().run()?;
        let set = TestSet::read(&shell, judge)?;
        ensure!(
            stress(puzzle, NO_MISTAKE, 0, cases / step as u64)?.is_none(),
            "stress fails the right {puzzle} program"
        );
        for mistake in mistakes.iter().step_by(step) {
            let found = (0..seeds).map(|seed| stress(puzzle, mistake, seed, MOST_CASES));
            let Some(found) = found.collect::<Result<Option<Vec<u64>>>>()? else {
                bail!("stress missed {puzzle}/{mistake} in {MOST_CASES} cases");
            };
            let failed = set.first_failed(|words| solve(mistake, words));
            missed.extend(failed.is_none().then(|| format!("{puzzle}/{mistake}")));
            report += &format!(
                "\n  ok    {puzzle}/{mistake}: caught on case {found:?}, and by test {}",
                failed.unwrap_or("(none)")
            );
            all.extend(found);
        }
    }
    ensure!(missed.is_empty(), "the test sets pass {missed:?}");
    all.sort_unstable();
    let last = all.last().context("there must be a seed")?;
    let median = all[all.len() / 2];
    Ok(format!("{} runs caught; median case {median}, latest {last}{report}", all.len()))
}

/// Each test's name, input and answer.
struct TestSet(Vec<(String, String, i64)>);

impl TestSet {
    fn read(shell: &Shell, folder: &str) -> Result<Self> {
        let test = |input: std::path::PathBuf| {
            let name = input.file_stem().unwrap_or_default().to_string_lossy().into();
            let answer = shell.read_file(input.with_extension("out"))?;
            Ok((name, shell.read_file(&input)?, answer.trim().parse()?))
        };
        Ok(Self(
            crate::samples::inputs(shell, folder.as_ref())?
                .into_iter()
                .map(test)
                .collect::<Result<_>>()?,
        ))
    }

    fn first_failed(&self, solve: impl Fn(&[&str]) -> i64) -> Option<&str> {
        let fails = |(_, input, answer): &&(String, String, i64)| {
            solve(&input.split_whitespace().collect::<Vec<_>>()) != *answer
        };
        self.0.iter().find(fails).map(|test| &*test.0)
    }
}
