//! Writes the JavaScript that calls a WebAssembly module.
//!
//! It stands in for the `wasm-bindgen` command, whose version must equal that of the crate in the
//! module. Here one lock file holds both.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: glue MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("module")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        // For a fresh instance after a trap.
        .reset_state_function(true)
        .generate(folder)
}
