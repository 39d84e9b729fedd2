//! The test that `cargo mutants` runs, so that verify is the judge of each mutant.

use std::process::Command;

/// Between them these use every kind of step, and they are quick.
const FIRST: &str = "operators functions boards pieces variables \
                     A335844 A330189 A338289 A338290 A395439 A323808 A336402 A394363 A394387 A308312 \
                     counted-choices fewest-exits lopsided-diamond three-who-retreat";

fn passes(names: &str) -> bool {
    let mut verify = Command::new(env!("CARGO_BIN_EXE_xtask"));
    verify.arg("verify").args(names.split_whitespace()).status().unwrap().success()
}

#[test]
#[ignore = "it repeats `cargo xtask verify`"]
fn verify_passes() {
    assert!(passes(FIRST) && passes(""));
}
