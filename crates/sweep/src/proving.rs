//! Walks that last, in a sweep that proves.

use std::sync::atomic::AtomicBool;

use trapped_knight_proof::{Claim, NoProof, can_prove_endless, prove_endless_unless};
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Ending, Outcome, Setup};

use crate::worker::measured;
use crate::{Record, SweepError};

/// Most walks end sooner than this, and are not worth a look.
const TRIAL_STEPS: u64 = 1 << 13;

/// The same walk cut short, if a proof is to be tried should it last that long.
pub(crate) fn trial(setup: &Setup) -> Option<Setup> {
    can_prove_endless(setup).ok()?;
    let steps = setup.max_steps().map_or(TRIAL_STEPS, |limit| limit.min(TRIAL_STEPS));
    Some(setup.clone().with_max_steps(Some(steps)))
}

/// The record of a walk, cut where its pattern begins if it is endless. `None` if it was stopped.
pub(crate) fn settle(
    position: u64,
    setup: &Setup,
    (measures, needs_largest): (&[Expr], bool),
    stop: &AtomicBool,
) -> Result<Option<Record>, SweepError> {
    let walk = |setup: &Setup| measured(position, setup, (measures, needs_largest), stop);
    let is_the_end = |ending: Ending| {
        ending.outcome == Outcome::Trapped || Some(ending.steps) == setup.max_steps()
    };
    match prove_endless_unless(setup, stop).map(|certificate| certificate.claim) {
        Ok(Claim::Endless(endless)) => {
            let mut record = walk(&setup.clone().with_max_steps(Some(endless.after)))?;
            record.iter_mut().for_each(|record| record.outcome = Outcome::Endless);
            Ok(record)
        }
        Err(NoProof::Trapped(ending) | NoProof::NoPattern(ending))
            if is_the_end(ending) && measures.is_empty() && !needs_largest =>
        {
            Ok(Some(Record::of(position, ending, None)))
        }
        _ => walk(setup),
    }
}
