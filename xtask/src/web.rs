//! Builds the page into one file, and tests it in a browser.

use std::env;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use crate::wasm::{self, NPM};
use crate::workspace;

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
    let chromium = (args.test || args.time).then(chromium).transpose()?;
    let shell = wasm::prepare()?;
    let page = workspace::root().join("target/web/index.html");
    let html = bundle(&shell)?;
    shell.write_file(&page, &html)?;
    wasm::report(&page, gzipped_size(&html)?)?;

    for (wanted, script, profile) in [(args.test, "test", "dev"), (args.time, "time", "release")] {
        if let Some(chromium) = chromium.as_ref().filter(|_| wanted) {
            let paths = [
                ("PAGE", &page),
                ("CHROMIUM", chromium),
                ("GRIDSOLVE", &workspace::build("gridsolve", profile)?),
            ];
            cmd!(shell, "{NPM} run --silent {script}").envs(paths).quiet().run()?;
        }
    }
    Ok(())
}

pub fn chromium() -> Result<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let on_path = wasm::path().into_iter().flat_map(|folder| names.map(|name| folder.join(name)));
    let found = match env::var_os("CHROMIUM") {
        Some(chosen) => Some(PathBuf::from(chosen)).filter(|program| program.is_file()),
        None => on_path.into_iter().find(|program| program.is_file()),
    };
    found.context("Chromium is missing: `apt install chromium`, or set CHROMIUM to its path")
}

/// The page, with its style, its script, its worker and its module inside.
fn bundle(shell: &Shell) -> Result<String> {
    let style = wasm::bundle(shell, &["page/style/page.css", "--minify"])?;
    let script = wasm::bundle(shell, &["page/src/main.ts", "--minify"])?;
    let styled = shell.read_file("page/index.html")?.replacen("/* style */", &style, 1);
    Ok(styled.replacen("/* script */", &script, 1))
}

fn gzipped_size(text: &str) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?.len())
}
