//! A changed rule can make a walk of an entry's sweep endless, and some entries allow 10^12 steps.
//! The default run fails such an entry, rather than take hours or all the memory.

use anyhow::{Error, Result, ensure};
use trapped_knight_catalog::{Control, Definition, Sequence, TermError};
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::WalkError;

use super::evidence::SWEEP_BUDGET;
use super::output::limited;

const MAX_STEPS: u64 = 2 * SWEEP_BUDGET;
const MAX_MEGABYTES: u64 = 2000;

/// The definition of a sweep, whose walks are stopped if they run away.
pub(super) fn reined(definition: &Definition) -> Result<Sequence> {
    let control = Control::default().with_max_memory(MAX_MEGABYTES * 1_000_000);
    Ok(limited(definition, MAX_STEPS)?.compile()?.under(&control))
}

/// Fails if a walk was stopped here, since its term would not be the entry's. `failure` is what the
/// reading of the terms ended with.
pub(super) fn check(longest_walk: u64, failure: Option<&Error>) -> Result<()> {
    ensure!(
        longest_walk < MAX_STEPS,
        "one of its walks is not trapped after {MAX_STEPS} steps, and only --full goes further"
    );
    if let Some(TermError::Sweep(failure)) = failure.and_then(Error::downcast_ref) {
        ensure!(
            !is_out_of_memory(failure),
            "its walks need more than {MAX_MEGABYTES} MB, and only --full goes further"
        );
    }
    Ok(())
}

fn is_out_of_memory(failure: &SweepError) -> bool {
    match failure {
        SweepError::At(_, cause) => is_out_of_memory(cause),
        _ => matches!(failure, SweepError::Walk(WalkError::OutOfMemory(_))),
    }
}
