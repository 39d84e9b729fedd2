//! Lists the files in `entries/`, so that a new entry needs no change to the code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=entries");
    let mut rows = Vec::new();
    for file in fs::read_dir("entries")? {
        if let Some(id) = file?.file_name().to_string_lossy().strip_suffix(".toml") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/entries/{id}.toml\")");
            rows.push(format!("({id:?}, include_str!({path})),\n"));
        }
    }
    rows.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("entries.rs"), format!("&[\n{}]\n", rows.concat()))
}
