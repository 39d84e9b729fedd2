//! Makes the extension call its own functions.
//!
//! `machine-prime` exports a symbol called `is_prime`. On Linux and the BSDs, a library that Python
//! loaded earlier could put its own function of that name in its place.

use std::env;

fn main() {
    let is_unix = env::var("CARGO_CFG_UNIX").is_ok();
    let is_apple = env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple");
    if is_unix && !is_apple {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic");
    }
}
