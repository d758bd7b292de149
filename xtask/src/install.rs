//! Gets gridsolve in each way that a stranger would, outside the checkout, and solves with it.
//!
//! Git sees only what is committed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::{self, PUZZLES};

const LIBRARIES: [&str; 8] = [
    "grid-core",
    "gridsolve-stored",
    "gridsolve-atelier",
    "gridsolve-counters",
    "gridsolve-crosses",
    "gridsolve-lights",
    "gridsolve-kit",
    "gridsolve-judge",
];

pub fn run() -> Result<()> {
    let shell = Shell::new()?;
    let scratch = tempfile::tempdir()?;
    shell.change_dir(scratch.path());
    // It must be new: cargo would verify archives against stale unpacked copies.
    shell.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));
    let root = workspace::root().to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", root.trim_start_matches('/'));

    cmd!(shell, "cargo install --quiet --locked --git {url} --root from-git gridsolve").run()?;
    solves(&shell, &scratch.path().join("from-git"))?;
    println!("ok    cargo install --git");
    from_archives(&shell, scratch.path())?;
    println!("ok    the archives of cargo package");
    for puzzle in PUZZLES {
        for default_features in [true, false] {
            as_dependency(&shell, &url, puzzle, default_features)?;
            println!(
                "ok    a crate that needs only gridsolve-{puzzle}, default features {default_features}"
            );
        }
    }
    Ok(())
}

fn solves(shell: &Shell, prefix: &Path) -> Result<()> {
    let gridsolve = prefix.join("bin/gridsolve");
    let sample = workspace::samples("atelier").join("statement.in");
    let answer = cmd!(shell, "{gridsolve} solve atelier {sample}").read()?;
    ensure!(answer == "634", "the installed command answers {answer}");
    Ok(())
}

fn from_archives(shell: &Shell, scratch: &Path) -> Result<()> {
    let manifest = workspace::root().join("Cargo.toml");
    let packages = LIBRARIES.iter().chain(&["gridsolve"]).map(|name| format!("--package={name}"));
    cmd!(
        shell,
        "cargo package --quiet --locked --allow-dirty --manifest-path {manifest} {packages...}"
    )
    .run()?;
    let archives = shell.read_dir("target/package")?;
    let unpack = |name: &str| -> Result<String> {
        let is_its = |file: &str| {
            let version =
                file.strip_prefix(&format!("{name}-")).and_then(|rest| rest.strip_suffix(".crate"));
            version.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()))
        };
        let archive = archives
            .iter()
            .find(|path| path.file_name().is_some_and(|file| is_its(&file.to_string_lossy())));
        let archive = archive.with_context(|| format!("cargo packaged no {name}"))?;
        shell.create_dir(name)?;
        cmd!(shell, "tar -xzf {archive} -C {name} --strip-components=1").run()?;
        Ok(format!("--config=patch.crates-io.{name}.path={:?}", scratch.join(name)))
    };
    let patches = LIBRARIES.map(unpack).into_iter().collect::<Result<Vec<_>>>()?;
    unpack("gridsolve")?;
    cmd!(shell, "cargo install --quiet --path gridsolve --root from-archives {patches...}")
        .run()?;
    solves(shell, &scratch.join("from-archives"))
}

/// The new crate's program is the example in the solver's README.
fn as_dependency(shell: &Shell, url: &str, puzzle: &str, default_features: bool) -> Result<()> {
    let readme =
        shell.read_file(workspace::root().join(format!("crates/gridsolve-{puzzle}/README.md")))?;
    let example = readme.split_once("```rust").and_then(|(_, rest)| rest.split_once("# Ok::"));
    let (example, _) = example.context("the README has no example")?;

    let _inside = shell.push_dir(shell.create_dir(format!("{puzzle}-{default_features}"))?);
    let dependency =
        format!("gridsolve-{puzzle} = {{ git = {url:?}, default-features = {default_features} }}");
    shell.write_file(
        "Cargo.toml",
        format!("[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n"),
    )?;
    shell.write_file(
        "src/main.rs",
        format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{{example}Ok(())}}\n"),
    )?;
    cmd!(shell, "cargo run --quiet").run()?;

    let tree = cmd!(shell, "cargo tree --quiet --edges normal --prefix none").read()?;
    let has = |name: &str| tree.lines().any(|line| line.starts_with(&format!("{name} ")));
    ensure!(has("rayon") == default_features, "rayon should come with the default features only");
    ensure!(
        PUZZLES.iter().all(|&other| has(&format!("gridsolve-{other}")) == (other == puzzle)),
        "one solver pulls in another"
    );
    Ok(())
}
