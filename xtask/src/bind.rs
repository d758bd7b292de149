//! Writes a WebAssembly module's JavaScript, its types and itself compressed: `bind MODULE FOLDER`.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("expected a module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("kit").typescript(true).omit_default_module_path(true);
    bindgen.web(true)?.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    // With gzip, which browsers have built in, the page would be past its limit.
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(folder.join("kit.wasm.xz"))?, options)?;
    io::copy(&mut File::open(folder.join("kit_bg.wasm"))?, &mut packed)?;
    packed.finish()?;
    Ok(())
}
