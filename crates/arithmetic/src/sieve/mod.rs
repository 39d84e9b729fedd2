//! The fast path: sieves, and the tables that they fill.
//!
//! The sieves restate the plain functions, so an edit to one of those can pass them by. Once in each
//! process they are therefore tried on the first numbers, and they stand down if they differ.

mod comparison;
pub(crate) mod primes;
pub(crate) mod recurrences;
pub(crate) mod segment;
pub(crate) mod tabulated;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub use comparison::{Disagreement, disagreement};

/// The switch for the sieves. Set it to `false` after an edit that their trial does not notice.
pub const USE_SIEVES: bool = true;

/// The sieves must get the numbers below this right before any value comes from them.
const TRIAL_END: i64 = 1100;

static IS_ALLOWED: AtomicBool = AtomicBool::new(true);

/// Says whether anything more may be sieved in this process. What has been sieved stays in use.
///
/// `cargo xtask verify` forbids it at first, so that its snapshots come from the plain functions.
pub fn allow(is_allowed: bool) {
    IS_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

#[inline]
pub(crate) fn is_allowed() -> bool {
    USE_SIEVES && IS_ALLOWED.load(Ordering::Relaxed)
}

pub(crate) fn passes_its_trial() -> bool {
    static PASSES: LazyLock<bool> = LazyLock::new(|| comparison::agree_below(TRIAL_END));
    *PASSES
}
