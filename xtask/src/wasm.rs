//! Builds the WebAssembly, and all that the package and the page both need of it.

use std::env;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace;

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// For the page and for the package, each compressed.
const MOST_KIB: usize = 700;
const TARGET: &str = "wasm32-unknown-unknown";
/// Where rustup cannot add the target, a toolchain that has it may be put here.
const TOOLCHAIN: &str = "target/wasm-toolchain";
const CRATE: &str = "crates/gridsolve-web";

/// Fills the crate's folder `generated`, and returns a shell in the crate.
pub fn prepare() -> Result<Shell> {
    let shell = workspace::shell()?;
    let has_npm = cmd!(shell, "{NPM} --version").read().is_ok();
    ensure!(has_npm, "npm is missing: install Node.js 20 or later, as with `apt install npm`");
    let module = compile(&shell)?;
    cmd!(shell, "cargo run --quiet -p xtask --features bind --bin bind {module} {CRATE}/generated")
        .quiet()
        .run()?;

    shell.change_dir(CRATE);
    let lock = shell.read_file("package-lock.json")?;
    let installed = "node_modules/.installed";
    if shell.read_file(installed).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{NPM} ci --no-audit --no-fund").quiet().run()?;
        shell.write_file(installed, lock)?;
    }
    let licence = shell.read_file("node_modules/lzma1/LICENSE")?;
    shell.write_file("generated/notice.ts", format!("/*! lzma1\n{licence}*/\nexport {{}};\n"))?;
    let workers = [
        ("keeper", "package/src/keeper.ts"),
        ("package-worker", "package/src/worker.ts"),
        ("page-worker", "page/src/solving/worker.ts"),
    ];
    for (name, file) in workers {
        let script = bundle(&shell, &[file, "--minify", "--format=iife"])?;
        shell.write_file(format!("generated/{name}.txt"), script)?;
    }
    let declare = bundle(&shell, &["package/src/declare.ts"])?;
    let options = cmd!(shell, "node --input-type=module").stdin(declare).read()?;
    shell.write_file("generated/options.ts", options)?;
    Ok(shell)
}

/// A file with all that it imports.
pub fn bundle(shell: &Shell, arguments: &[&str]) -> Result<String> {
    cmd!(shell, "{NPM} run --silent bundle -- {arguments...}").read().context("esbuild failed")
}

/// Says how large a product is, and holds it to the limit.
pub fn report(path: &Path, compressed: usize) -> Result<()> {
    println!("{}: {} KiB compressed", path.display(), compressed >> 10);
    ensure!(compressed < MOST_KIB << 10, "it must be under {MOST_KIB} KiB");
    Ok(())
}

pub fn path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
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
    let flags = format!("-Ctarget-feature=+simd128{}", anonymous_paths());
    let built = root.join(format!("target/wasm/{TARGET}/web/gridsolve_web.wasm"));
    let map = built.with_extension("map");
    let build = ["-p=gridsolve-web", "--profile=web", "--target-dir=target/wasm"];
    cmd!(shell, "cargo rustc {build...} --target {TARGET} -- -Clink-arg=-Map={map}")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .quiet()
        .run()?;

    let mut module = fs::read(&built)?;
    blank_unused_tables(&mut module, &fs::read_to_string(map)?)?;
    let blanked = built.with_file_name("blanked.wasm");
    fs::write(&blanked, module)?;
    Ok(blanked)
}

/// Panics name their files, which should not tell of the builder's home or registry.
fn anonymous_paths() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.unwrap_or(env::home_dir().unwrap_or_default().join(".cargo"));
    let registries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    registries
        .map(|folder| format!("\x1f--remap-path-prefix={}=", folder.path().display()))
        .collect()
}

/// encoding_rs links the tables of every East Asian encoding, a sixth of the compressed module.
/// The reader asks only for UTF-8 and UTF-16, which use none of them, so they become zeros.
///
/// A line of the linker's `map` is an address, a place in the file, a size and a name.
fn blank_unused_tables(module: &mut [u8], map: &str) -> Result<()> {
    for line in
        map.lines().filter(|line| line.contains("(.rodata.") && line.contains("encoding_rs4data"))
    {
        let mut numbers = line.split_whitespace().skip(1).map(|hex| usize::from_str_radix(hex, 16));
        let start = numbers.next().context("the map has no place")??;
        let size = numbers.next().context("the map has no size")??;
        module.get_mut(start..start + size).context("the map is of another module")?.fill(0);
    }
    Ok(())
}
