//! The sample regression: each input against its answer, by the crate's own program and by both of
//! the command's methods, with the plan replayed.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::PUZZLES;

const REFUSED: i32 = 2;

pub fn inputs(shell: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = shell.read_dir(folder)?;
    inputs.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
    ensure!(!inputs.is_empty(), "{} has no .in files", folder.display());
    Ok(inputs)
}

/// Each folder comes with the name of its puzzle or its judge.
pub fn run(gridsolve: &Path, folders: &[(String, PathBuf)]) -> Result<String> {
    let shell = Shell::new()?;
    let mut report = String::new();
    let mut passed = 0;
    let mut failed = 0;
    for (puzzle, folder) in folders {
        let check = if PUZZLES.contains(&&**puzzle) { check } else { check_judge };
        for input in inputs(&shell, folder)? {
            let name = input.file_stem().unwrap_or_default().to_string_lossy();
            match check(&shell, gridsolve, puzzle, &input) {
                Ok(answer) => {
                    passed += 1;
                    report += &format!("\n  ok    {puzzle}/{name}: {answer}");
                }
                Err(error) => {
                    failed += 1;
                    report += &format!("\n  FAIL  {puzzle}/{name}: {error:#}");
                }
            }
        }
    }
    ensure!(failed == 0, "{failed} failed{report}");
    Ok(format!("{passed} passed{report}"))
}

fn check(shell: &Shell, gridsolve: &Path, puzzle: &str, input: &Path) -> Result<String> {
    let expected =
        fs::read_to_string(input.with_extension("out")).context("cannot read its .out file")?;
    let expected = expected.trim();
    // The crate's own program reads the judge's form, and no level.
    let text = fs::read(input)?;
    if !text.starts_with(b"{") {
        let program = gridsolve.with_file_name(format!("gridsolve-{puzzle}{EXE_SUFFIX}"));
        let answer = cmd!(shell, "{program}").stdin(text).read()?;
        ensure!(answer == expected, "its program gives {answer}, expected {expected}");
    }
    let mut note = "";
    for method in ["fast", "exhaustive"] {
        let solve = cmd!(shell, "{gridsolve} solve {puzzle} {input} --json --method {method}");
        let solved = solve.ignore_status().output()?;
        let errors = String::from_utf8_lossy(&solved.stderr);
        // The fast method has taken the same input, so a refusal can only be for its size.
        if method == "exhaustive" && solved.status.code() == Some(REFUSED) {
            note = " (too large for the exhaustive method)";
            continue;
        }
        ensure!(solved.status.success(), "{method}: {}", errors.trim());
        let answer =
            serde_json::from_slice::<serde_json::Value>(&solved.stdout)?["answer"].to_string();
        ensure!(answer == expected, "{method} gives {answer}, expected {expected}");
        let replay = cmd!(shell, "{gridsolve} check {puzzle} {input} -").stdin(&solved.stdout);
        let replayed = replay.ignore_status().read()?;
        ensure!(replayed == expected, "the plan of {method} replays as: {replayed}");
    }
    Ok(format!("{expected}{note}"))
}

/// The output must be the same word for word. For Flip the file holds the game's own solution, which
/// must replay, and be no shorter than ours.
fn check_judge(shell: &Shell, gridsolve: &Path, judge: &str, input: &Path) -> Result<String> {
    let expected =
        fs::read_to_string(input.with_extension("out")).context("cannot read its .out file")?;
    let output = cmd!(shell, "{gridsolve} solve {judge} {input}").read()?;
    if let Some(presses) = expected.trim().strip_prefix('S').filter(|_| judge == "flip") {
        let plan = serde_json::json!({ "plan": presses.chars().map(|press| u8::from(press == '1')).collect::<Vec<_>>() });
        let theirs =
            cmd!(shell, "{gridsolve} check {judge} {input} -").stdin(plan.to_string()).read()?;
        ensure!(
            (0..=theirs.parse()?).contains(&output.parse::<i64>()?),
            "gives {output}, but the game needs {theirs}"
        );
    } else {
        ensure!(
            output.split_whitespace().eq(expected.split_whitespace()),
            "gives {output:?}, expected {expected:?}"
        );
    }
    Ok(output.lines().next().unwrap_or_default().into())
}
