//! Writes a WebAssembly module's JavaScript, its types and itself compressed: `bind MODULE FOLDER`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lzma_rust2::{LzmaOptions, LzmaWriter};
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
    let module = fs::read(folder.join("kit_bg.wasm"))?;
    let file = File::create(folder.join("kit.wasm.lzma"))?;
    // The code is not aligned, so a byte's place says nothing, and the byte before it says more.
    let options = LzmaOptions { lc: 4, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut packed = LzmaWriter::new_use_header(file, &options, Some(module.len() as u64))?;
    packed.write_all(&module)?;
    packed.finish()?;
    Ok(())
}
