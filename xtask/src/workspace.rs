//! Where things are, and building a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub const PUZZLES: [&str; 4] = ["atelier", "counters", "crosses", "lights"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn samples(puzzle: &str) -> PathBuf {
    root().join(format!("crates/gridsolve-{puzzle}/samples"))
}

/// A shell at the workspace's root.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// Builds a package's program, and returns its path.
pub fn build(package: &str, profile: &str) -> Result<PathBuf> {
    let shell = shell()?;
    let format = "--message-format=json-render-diagnostics";
    let messages =
        cmd!(shell, "cargo build --package {package} --profile {profile} {format}").read()?;
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    messages.lines().rev().find_map(executable).context("cargo built no executable")
}
