//! Packs the JavaScript package, and tests it as a user installs it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::wasm::{self, NPM};
use crate::{web, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Also install it elsewhere, and test it in Node, in a Vite app and from a module script
    #[arg(long)]
    test: bool,
    /// Also install it elsewhere, and print its times
    #[arg(long)]
    time: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = wasm::prepare()?;
    let tarball = pack(&shell)?;
    wasm::report(&tarball, shell.read_binary_file(&tarball)?.len())?;
    if !(args.test || args.time) {
        return Ok(());
    }

    let app = tempfile::tempdir()?;
    install(&shell, &tarball, app.path())?;
    if args.test {
        let paths = [
            ("CHECKOUT", workspace::root().to_owned()),
            ("CHROMIUM", web::chromium()?),
            ("GRIDSOLVE", workspace::build("gridsolve", "dev")?),
        ];
        let _inside = shell.push_dir(app.path());
        cmd!(shell, "node --test --test-concurrency=1 --test-reporter=spec")
            .envs(paths)
            .quiet()
            .run()?;
    }
    if args.time {
        let _inside = shell.push_dir(app.path());
        cmd!(shell, "node time.js").quiet().run()?;
    }
    Ok(())
}

/// Returns the tarball's path.
fn pack(shell: &Shell) -> Result<PathBuf> {
    let root = workspace::root();
    let out = root.join("target/npm");
    let folder = out.join("package");
    shell.remove_path(&out)?;
    // Without its spaces the script would lose the comments that guide other bundlers.
    let script = wasm::bundle(shell, &["package/src/index.ts", "--minify-syntax"])?;
    shell.write_file(folder.join("gridsolve.js"), script)?;
    cmd!(shell, "{NPM} run --silent declarations -- --outDir {folder}/types").quiet().run()?;
    for file in ["package/package.json", "package/README.md"] {
        shell.copy_file(file, &folder)?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(root.join(licence), &folder)?;
    }
    let name = cmd!(shell, "{NPM} pack --silent --pack-destination {out} {folder}").read()?;
    Ok(out.join(name))
}

/// Makes `app` a project of a user's, with the tests for its files.
fn install(shell: &Shell, tarball: &Path, app: &Path) -> Result<()> {
    for file in shell.read_dir("package/tests")? {
        shell.copy_file(file, app)?;
    }
    let _inside = shell.push_dir(app);
    shell.write_file("package.json", r#"{"private":true,"type":"module"}"#)?;
    Ok(cmd!(shell, "{NPM} install --silent --no-audit --no-fund {tarball}").quiet().run()?)
}
