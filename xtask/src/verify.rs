//! The one test command. It builds once, and then runs its checks side by side.

mod jobs;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::cmd;

use crate::workspace::{self, PUZZLES};
use crate::{mutants, samples};
use jobs::Job;

const HOW_TO_ACCEPT: &str =
    "If a snapshot changed on purpose, run `cargo xtask verify --accept` and review the diff.";
/// These are tested through the page and the packages.
const TESTED: [&str; 4] = [
    "--workspace",
    "--exclude=gridsolve-web",
    "--exclude=gridsolve-py",
    "--exclude=gridsolve-benches",
];

#[derive(clap::Args)]
pub struct Args {
    /// Also run the long tests, and five times as many seeded cases
    #[arg(long)]
    full: bool,
    /// Also run DIR/NAME/CASE.in against CASE.out, where NAME is a puzzle or a judge
    #[arg(long, value_name = "DIR")]
    cases: Vec<PathBuf>,
    /// Take the present output as the new snapshots
    #[arg(long)]
    accept: bool,
}

struct Built {
    /// The command and the judges' programs stand side by side.
    gridsolve: PathBuf,
    /// Each test program, after the folder of its package.
    tests: Vec<(PathBuf, PathBuf)>,
}

pub fn run(args: &Args) -> Result<()> {
    let folders = sample_folders(&args.cases)?;
    let Built { gridsolve, tests } = build()?;
    let used_snapshots = tempfile::NamedTempFile::new()?;
    let mut jobs = vec![
        Job::new("doc tests", || {
            let shell = workspace::shell()?;
            jobs::passed(cmd!(shell, "cargo test --quiet --doc {TESTED...}"))
        }),
        Job::new("wrong programs", || mutants::run(&gridsolve, 1, args.full)),
    ];
    for (folder, program) in &tests {
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("tests of {}", stem.rsplit_once('-').map_or(&*stem, |(name, _)| name));
        jobs.push(Job::new(name, || test(args, folder, program, used_snapshots.path())));
    }
    jobs.push(Job::new("samples", || samples::run(&gridsolve, &folders)));
    jobs.push(Job::new("the manual's picture", || picture(&gridsolve, args.accept)));
    jobs::run_all(jobs).context(HOW_TO_ACCEPT)?;
    refuse_unused_snapshots(used_snapshots.path(), args.accept)?;
    println!("verify: everything passed");
    Ok(())
}

/// Each folder of samples, after the name of its puzzle or its judge.
fn sample_folders(further: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
    let mut folders: Vec<_> =
        PUZZLES.map(|puzzle| (puzzle.to_owned(), workspace::samples(puzzle))).into();
    for cases in further {
        let mut inside = xshell::Shell::new()?.read_dir(cases)?;
        inside.retain(|path| path.is_dir());
        ensure!(!inside.is_empty(), "{} has no folder for a puzzle or a judge", cases.display());
        folders.extend(
            inside
                .into_iter()
                .map(|path| (path.file_name().unwrap_or_default().to_string_lossy().into(), path)),
        );
    }
    Ok(folders)
}

fn build() -> Result<Built> {
    let format = "--message-format=json-render-diagnostics";
    let shell = workspace::shell()?;
    // Not this program itself, which the wrong programs run.
    let programs = "--bin=gridsolve*";
    let messages =
        cmd!(shell, "cargo build {programs} --tests --examples {TESTED...} {format}").read()?;
    let mut gridsolve = None;
    let mut tests = Vec::new();
    for line in messages.lines() {
        let message: serde_json::Value = serde_json::from_str(line)?;
        let Some(program) = message["executable"].as_str().map(PathBuf::from) else { continue };
        if message["profile"]["test"] == true {
            let manifest = Path::new(message["manifest_path"].as_str().unwrap_or_default());
            tests.push((manifest.with_file_name(""), program));
        } else if message["target"]["name"] == "gridsolve" {
            gridsolve = Some(program);
        }
    }
    Ok(Built { gridsolve: gridsolve.context("cargo built no command")?, tests })
}

fn test(args: &Args, folder: &Path, program: &Path, used_snapshots: &Path) -> Result<String> {
    let shell = workspace::shell()?;
    shell.change_dir(folder);
    let mut test = cmd!(shell, "{program} --quiet")
        .env("CARGO_MANIFEST_DIR", folder)
        .env("INSTA_WORKSPACE_ROOT", workspace::root())
        .env("INSTA_UPDATE", if args.accept { "always" } else { "no" })
        .env("INSTA_SNAPSHOT_REFERENCES_FILE", used_snapshots);
    if args.full {
        test = test.arg("--include-ignored").env("GRIDSOLVE_FULL", "1");
    }
    jobs::passed(test)
}

/// The manual's picture is a snapshot too.
fn picture(gridsolve: &Path, accept: bool) -> Result<String> {
    let shell = workspace::shell()?;
    let shown = "docs/atelier.svg";
    let sample = workspace::samples("atelier").join("statement.in");
    let scratch = tempfile::tempdir()?;
    let drawn = if accept { shown.into() } else { scratch.path().join("drawn.svg") };
    cmd!(shell, "{gridsolve} solve atelier {sample} --svg {drawn}").read()?;
    ensure!(shell.read_file(drawn)? == shell.read_file(shown)?, "{shown} is stale");
    Ok("as drawn".into())
}

fn refuse_unused_snapshots(used: &Path, accept: bool) -> Result<()> {
    let used = fs::read_to_string(used)?;
    let used: HashSet<_> = used.lines().filter_map(|path| Path::new(path).file_name()).collect();
    for snapshot in workspace::shell()?.read_dir("crates/gridsolve/tests/command/snapshots")? {
        match snapshot.file_name().is_some_and(|name| used.contains(name)) {
            true => {}
            false if accept => fs::remove_file(snapshot)?,
            false => bail!("no test uses {}. {HOW_TO_ACCEPT}", snapshot.display()),
        }
    }
    Ok(())
}
