//! The one test command.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::cmd;

use crate::workspace::{self, PUZZLES};
use crate::{mutants, samples};

const HOW_TO_ACCEPT: &str =
    "If a snapshot changed on purpose, run `cargo xtask verify --accept` and review the diff.";

#[derive(clap::Args)]
pub struct Args {
    /// Also run DIR/PUZZLE/NAME.in against NAME.out
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Take the present output as the new snapshots
    #[arg(long)]
    accept: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let gridsolve = workspace::build("dev")?;
    let mut folders: Vec<_> =
        PUZZLES.map(|puzzle| (puzzle.to_owned(), workspace::samples(puzzle))).into();
    if let Some(cases) = &args.cases {
        folders.extend(
            PUZZLES
                .map(|puzzle| (puzzle.to_owned(), cases.join(puzzle)))
                .into_iter()
                .filter(|(_, f)| f.is_dir()),
        );
        if folders.len() == PUZZLES.len() {
            bail!("{} has no folder named atelier, crosses or lights", cases.display());
        }
    }
    // The public samples of the sister problems are not ours to copy, so they may be missing.
    for folder in fs::read_dir(workspace::root().join("../shared/judges")).into_iter().flatten() {
        let (name, path) = folder.map(|folder| (folder.file_name(), folder.path()))?;
        folders.extend(path.is_dir().then(|| (name.to_string_lossy().into(), path)));
    }
    samples::run(&gridsolve, &folders)?;
    picture(&gridsolve, args.accept)?;
    tests(args.accept)?;
    mutants::run(&gridsolve, 1)?;
    println!("verify: everything passed");
    Ok(())
}

/// The manual's picture is a snapshot too.
fn picture(gridsolve: &Path, accept: bool) -> Result<()> {
    let shell = workspace::shell()?;
    let shown = "docs/atelier.svg";
    let sample = workspace::samples("atelier").join("statement.in");
    let scratch = tempfile::tempdir()?;
    let drawn = if accept { shown.into() } else { scratch.path().join("drawn.svg") };
    cmd!(shell, "{gridsolve} solve atelier {sample} --svg {drawn}").read()?;
    ensure!(
        shell.read_file(drawn)? == shell.read_file(shown)?,
        "{shown} is stale. {HOW_TO_ACCEPT}"
    );
    Ok(())
}

fn tests(accept: bool) -> Result<()> {
    let shell = workspace::shell()?;
    let used = tempfile::NamedTempFile::new()?;
    cmd!(shell, "cargo test --workspace --no-fail-fast")
        .env("INSTA_UPDATE", if accept { "always" } else { "no" })
        .env("INSTA_SNAPSHOT_REFERENCES_FILE", used.path())
        .run()
        .context(format!("tests failed. {HOW_TO_ACCEPT}"))?;

    let used = fs::read_to_string(used.path())?;
    let used: HashSet<_> = used.lines().filter_map(|path| Path::new(path).file_name()).collect();
    for snapshot in shell.read_dir("crates/gridsolve/tests/command/snapshots")? {
        match snapshot.file_name().is_some_and(|name| used.contains(name)) {
            true => {}
            false if accept => fs::remove_file(snapshot)?,
            false => bail!("no test uses {}. {HOW_TO_ACCEPT}", snapshot.display()),
        }
    }
    Ok(())
}
