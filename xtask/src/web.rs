//! Builds the page into one file, and tests it in a browser.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
/// Where rustup cannot add the target, a toolchain that has it may be put here.
const TOOLCHAIN: &str = "target/wasm-toolchain";
const PAGE: &str = "crates/gridsolve-web/page";
const MOST_COMPRESSED: usize = 710 << 10;
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

#[derive(clap::Args)]
pub struct Args {
    /// Also drive it in browsers, and hold its answers against the command's
    #[arg(long)]
    test: bool,
    /// Also print its solve times beside the command's
    #[arg(long)]
    time: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let has_npm = cmd!(shell, "{NPM} --version").read().is_ok();
    ensure!(has_npm, "npm is missing: install Node.js 20 or later, as with `apt install npm`");
    let chromium = (args.test || args.time).then(chromium).transpose()?;
    let module = compile(&shell)?;
    cmd!(shell, "cargo run --quiet -p xtask --features bind --bin bind {module} {PAGE}/generated")
        .quiet()
        .run()?;

    shell.change_dir(PAGE);
    let page = workspace::root().join("target/web/index.html");
    let html = bundle(&shell)?;
    let size = gzipped_size(&html)?;
    shell.write_file(&page, html)?;
    println!("{}: {} KiB compressed", page.display(), size >> 10);
    ensure!(size <= MOST_COMPRESSED, "the page may be at most 710 KiB");

    for (wanted, script, profile) in [(args.test, "test", "dev"), (args.time, "time", "release")] {
        if let Some(chromium) = chromium.as_ref().filter(|_| wanted) {
            let paths = [
                ("PAGE", &page),
                ("CHROMIUM", chromium),
                ("GRIDSOLVE", &workspace::build(profile)?),
            ];
            cmd!(shell, "{NPM} run --silent {script}").envs(paths).quiet().run()?;
        }
    }
    Ok(())
}

fn path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn chromium() -> Result<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let on_path = path().into_iter().flat_map(|folder| names.map(|name| folder.join(name)));
    let found = match env::var_os("CHROMIUM") {
        Some(chosen) => Some(PathBuf::from(chosen)).filter(|program| program.is_file()),
        None => on_path.into_iter().find(|program| program.is_file()),
    };
    found.context("Chromium is missing: `apt install chromium`, or set CHROMIUM to its path")
}

/// Returns the module's path.
fn compile(shell: &Shell) -> Result<PathBuf> {
    let root = workspace::root();
    let _path = shell.push_env(
        "PATH",
        env::join_paths(iter::once(root.join(TOOLCHAIN).join("bin")).chain(path()))?,
    );
    let library = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    ensure!(
        Path::new(&library).is_dir(),
        "Rust's WebAssembly target is missing: `rustup target add {TARGET}`, or without rustup \
         `micromamba create -p {TOOLCHAIN} -c conda-forge rust=1.96.0 rust-std-{TARGET}=1.96.0`"
    );
    // Panics name their files, and the page should not hold the builder's paths.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let sources =
        home.unwrap_or(env::home_dir().unwrap_or_default().join(".cargo")).join("registry/src");
    let flags = format!("-Ctarget-feature=+simd128\x1f--remap-path-prefix={}=", sources.display());
    cmd!(
        shell,
        "cargo build -p gridsolve-web --profile web --target {TARGET} --target-dir target/wasm"
    )
    .env("CARGO_ENCODED_RUSTFLAGS", flags)
    .quiet()
    .run()?;
    Ok(root.join(format!("target/wasm/{TARGET}/web/gridsolve_web.wasm")))
}

/// The page, with its style, its script, its worker and its module inside.
fn bundle(shell: &Shell) -> Result<String> {
    let lock = shell.read_file("package-lock.json")?;
    let installed = "node_modules/.installed";
    if shell.read_file(installed).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{NPM} ci --no-audit --no-fund").quiet().run()?;
        shell.write_file(installed, lock)?;
    }
    let esbuild = |file: &str| {
        cmd!(shell, "{NPM} run --silent bundle -- {file}").read().context("esbuild failed")
    };
    for worker in ["keeper", "worker"] {
        shell
            .write_file(format!("generated/{worker}.txt"), esbuild(&format!("src/{worker}.ts"))?)?;
    }
    let style = esbuild("style/page.css")?;
    let script = esbuild("src/main.ts")?;
    Ok(shell.read_file("index.html")?.replacen("/* style */", &style, 1).replacen(
        "/* script */",
        &script,
        1,
    ))
}

fn gzipped_size(text: &str) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?.len())
}
