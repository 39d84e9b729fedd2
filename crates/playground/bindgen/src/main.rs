//! `bindgen ENGINE FOLDER`, so that nobody has to install the matching `wasm-bindgen` command.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [engine, folder] = &arguments[..] else { bail!("usage: bindgen ENGINE FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).web(true)?.typescript(true).remove_name_section(true);
    bindgen.generate(folder)
}
