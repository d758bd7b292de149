//! The sample regression: each input against its answer, by both methods, with the plan replayed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub fn run(gridsolve: &Path, folders: &[(&str, PathBuf)]) -> Result<()> {
    let shell = Shell::new()?;
    let (mut passed, mut failed) = (0, 0);
    for (puzzle, folder) in folders {
        let mut inputs = shell.read_dir(folder)?;
        inputs.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
        ensure!(!inputs.is_empty(), "{} has no .in files", folder.display());
        for input in inputs {
            let name = input.file_stem().unwrap_or_default().to_string_lossy();
            match check(&shell, gridsolve, puzzle, &input) {
                Ok(answer) => {
                    passed += 1;
                    println!("ok    {puzzle}/{name}: {answer}");
                }
                Err(error) => {
                    failed += 1;
                    println!("FAIL  {puzzle}/{name}: {error:#}");
                }
            }
        }
    }
    println!("samples: {passed} passed, {failed} failed");
    ensure!(failed == 0, "a sample failed");
    Ok(())
}

fn check(shell: &Shell, gridsolve: &Path, puzzle: &str, input: &Path) -> Result<String> {
    let expected =
        fs::read_to_string(input.with_extension("out")).context("cannot read its .out file")?;
    let expected = expected.trim();
    let mut note = "";
    for method in ["fast", "exhaustive"] {
        let solve = cmd!(shell, "{gridsolve} solve {puzzle} {input} --json --method {method}");
        let solved = solve.ignore_status().output()?;
        let errors = String::from_utf8_lossy(&solved.stderr);
        if errors.contains("too large for the exhaustive method") {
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
