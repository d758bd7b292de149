//! Writes the JavaScript and the types for a WebAssembly module: `bind MODULE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("expected a module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("kit").typescript(true).omit_default_module_path(true);
    bindgen.web(true)?.remove_name_section(true).remove_producers_section(true).generate(folder)
}
