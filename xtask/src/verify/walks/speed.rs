//! Tells slow code from a slow machine. An edit may slow every step and change none, and the walks
//! would then make progress for hours.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use trapped_knight_walker::{Control, Setup, Walk};

const STEPS: u64 = 100;
/// A step takes about as long as ten rounds of the yardstick, or thirty under `cargo test`.
const MAX_ROUNDS_PER_STEP: u64 = 200;
/// A busy machine may delay any one try, so a single quick one clears the code.
const TRIES: usize = 20;

/// Whether the classic knight's steps take far longer than some fixed arithmetic does here.
pub(crate) fn is_the_code_slow(control: &Control) -> Result<bool> {
    let setup = Setup::default().without_kernels().under(control);
    for _ in 0..TRIES {
        let mut walk = Walk::new(&setup)?;
        let began = Instant::now();
        walk.advance(STEPS)?;
        let walking = began.elapsed();
        let began = Instant::now();
        yardstick(STEPS * MAX_ROUNDS_PER_STEP);
        if walking < began.elapsed() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn yardstick(rounds: u64) {
    let mut value = 1;
    for round in 0..rounds {
        value = black_box((value * 48_271 + round) % 0x7fff_ffff);
    }
}
