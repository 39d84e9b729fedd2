//! A walk that a batch cannot take, because it is measured or may be proved endless.

use trapped_knight_measure::Meter;
use trapped_knight_proof::{Claim, NoProof, can_prove_endless, prove_endless};
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Ending, Outcome, Setup};

use crate::{Record, SweepError};

/// Most walks end sooner than this, and are not worth a look for a proof.
const TRIAL_STEPS: u64 = 1 << 13;

/// The same walk cut short, if a proof is to be tried should it last that long.
pub(crate) fn trial(setup: &Setup) -> Option<Setup> {
    can_prove_endless(setup).ok()?;
    let steps = setup.max_steps().map_or(TRIAL_STEPS, |limit| limit.min(TRIAL_STEPS));
    Some(setup.clone().with_max_steps(Some(steps)))
}

/// A walk's place in its sweep, and what its record must have.
pub(crate) struct LoneWalk {
    pub(crate) position: u64,
    pub(crate) measures: Vec<Expr>,
    pub(crate) offset: i64,
    pub(crate) needs_largest: bool,
}

impl LoneWalk {
    pub(crate) fn record(&self, setup: &Setup) -> Result<Record, SweepError> {
        let mut meter = Meter::new(setup, &self.measures, self.offset)?;
        let ending = meter.finish()?;
        let largest = self.needs_largest.then(|| meter.walk().largest());
        // The row of a walk at a limit is marked, so its measures need not be final.
        let record =
            Record::of(self.position, ending, largest).with_measures(&meter.values_so_far()?);
        record.ok_or(SweepError::TooManyMeasures)
    }

    /// The same, cut where its pattern begins if it can be proved endless.
    pub(crate) fn proved_record(&self, setup: &Setup) -> Result<Record, SweepError> {
        let is_enough = |ending: Ending| {
            let is_the_end =
                ending.outcome == Outcome::Trapped || Some(ending.steps) == setup.max_steps();
            is_the_end && self.measures.is_empty() && !self.needs_largest
        };
        match prove_endless(setup).map(|certificate| certificate.claim) {
            Ok(Claim::Endless(endless)) => {
                let mut record = self.record(&setup.clone().with_max_steps(Some(endless.after)))?;
                record.outcome = Outcome::Endless;
                Ok(record)
            }
            Err(NoProof::Trapped(ending) | NoProof::NoPattern(ending)) if is_enough(ending) => {
                Ok(Record::of(self.position, ending, None))
            }
            _ => self.record(setup),
        }
    }
}
