//! Takes the entries' sweeps further than their snapshots go, by the fast paths.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use trapped_knight_proof::{Claim, prove_endless};
use trapped_knight_sweep::{Outcome, Record, Sweep, SweepError};
use trapped_knight_walker::Control;

use super::sweeps::{Bounds, Swept, sweep_of};
use super::terms::{Listed, step_cost};
use super::{Family, Taken, Walked};
use crate::verify::subjects::Snapshot;
use crate::verify::supervisor::{Failure, Supervisor, Watch};

/// The steps that the default run gives each sweep.
pub(crate) const BUDGET: u64 = 90_000_000;
/// A changed rule can make a walk endless, and some entries allow 10^12 steps. The default run fails
/// a sweep with a walk this long, rather than take hours.
const RUNAWAY_STEPS: u64 = 2 * BUDGET;
/// The default run looks this far for a walk's pattern. The sweep has already taken it to its limit,
/// so a proof changes no term, and only says more about it.
const QUICK_PROOF_STEPS: u64 = 100_000;

struct Task {
    /// Those of one family.
    snapshots: Vec<Snapshot>,
    is_full: bool,
}

/// Fills in `further` for each entry that is a sweep, unless its snapshot covers all of it.
pub(super) fn take_all(
    taken: &mut [Taken],
    families: &[Family],
    supervisor: &Supervisor,
    is_full: bool,
) {
    let is_wanted = |family: &&Family| {
        let Taken { snapshot, walked, .. } = &taken[family.members[0]];
        snapshot.is_entry && walked.as_deref().is_ok_and(has_further_to_go)
    };
    let families: Vec<&Family> = families.iter().filter(is_wanted).collect();
    let task = |family: &&Family| {
        let snapshots = family.members.iter().map(|&member| taken[member].snapshot.clone());
        Task { snapshots: snapshots.collect(), is_full }
    };
    let tasks = families.iter().map(task).collect();
    let watch = if is_full { Watch::Unbounded } else { Watch::Bounded };
    let cost =
        |task: &Task| task.snapshots[0].runnable().compile().map_or(0, |one| step_cost(&one));
    let results = supervisor.run("Taking the sweeps further", watch, tasks, cost, Task::run);
    for (family, result) in families.into_iter().zip(results) {
        for (place, &member) in family.members.iter().enumerate() {
            let terms = result.as_ref().map(|all| all[place].clone()).map_err(Failure::clone);
            taken[member].further = Some(terms);
        }
    }
}

/// Whether it is a sweep with more walks to take, or with one at its limit that may be proved endless.
fn has_further_to_go(walked: &Walked) -> bool {
    let is_open = |record: &Record| record.outcome != Outcome::Trapped;
    walked.single.is_none() && (!walked.swept.is_whole || walked.swept.records.iter().any(is_open))
}

impl Task {
    /// The terms of each snapshot.
    fn run(self, control: &Control) -> Result<Vec<Listed>> {
        let first = &self.snapshots[0];
        let bounds = self.bounds()?;
        let sweep = bounds.sweep(first, control)?;
        // In the default run, the other cores are busy with other sweeps.
        let threads = (!self.is_full).then_some(NonZeroUsize::MIN);
        let proof_steps = if self.is_full { u64::MAX } else { QUICK_PROOF_STEPS };
        let records = with_proof(&sweep, sweep.records(threads)?, proof_steps);
        let swept = Swept::read(first, records, bounds)?;
        let mut all = Vec::new();
        for snapshot in &self.snapshots {
            let terms = Listed::of_records(&snapshot.runnable(), &swept.records)?;
            if let Some(walk) = swept.unfinished.as_ref().filter(|_| terms.is_over_budget) {
                let name = &walk.name;
                bail!(
                    "at {name} it is not trapped after {RUNAWAY_STEPS} steps, and only --full goes further"
                );
            }
            all.push(terms);
        }
        Ok(all)
    }

    fn bounds(&self) -> Result<Bounds> {
        if self.is_full {
            return Ok(Bounds { steps_of_a_walk: i64::MAX as u64, steps_in_all: u64::MAX });
        }
        let sequence = self.snapshots[0].runnable().compile()?;
        // A sweep of distinct values has no term until all its walks are taken.
        let is_distinct = sweep_of(&sequence)?.is_distinct();
        let budget = if is_distinct { 10 * BUDGET } else { BUDGET };
        Ok(Bounds { steps_of_a_walk: RUNAWAY_STEPS, steps_in_all: budget / step_cost(&sequence) })
    }
}

/// A sweep's records, in which each walk at its step limit that can be proved endless is marked so.
/// The proof must be found within `max_steps`.
fn with_proof<I: Iterator<Item = Result<Record, SweepError>>>(
    sweep: &Sweep,
    records: I,
    max_steps: u64,
) -> impl Iterator<Item = Result<Record, SweepError>> + use<I> {
    let template = sweep.template().clone();
    let mut walks = sweep.walks();
    records.map(move |record| {
        let mut record = record?;
        let parameters = walks.next().ok_or(SweepError::Overlap(record.position))??;
        if record.outcome != Outcome::StepLimit {
            return Ok(record);
        }
        let setup = template.setup(&parameters)?.with_max_steps(Some(record.steps.min(max_steps)));
        if let Ok(certificate) = prove_endless(&setup)
            && let Claim::Endless(endless) = certificate.claim
        {
            record.outcome = Outcome::Endless;
            record.steps = endless.after;
        }
        Ok(record)
    })
}

#[cfg(test)]
mod tests {
    use trapped_knight_catalog::Definition;

    use super::*;

    #[test]
    fn a_walk_is_marked_endless_only_if_its_proof_is_found_in_time() {
        let options = "chooser = 'a330189'\nstart = 'k'\nover = 'k=22..22'\nmax-steps = 2e4";
        let sequence = Definition::from_toml(options).unwrap().compile().unwrap();
        let sweep = sequence.sweep().unwrap();
        let outcome = |max_steps| {
            let mut records = with_proof(sweep, sweep.records(None).unwrap(), max_steps);
            records.next().unwrap().unwrap().outcome
        };
        assert_eq!(outcome(QUICK_PROOF_STEPS), Outcome::Endless);
        assert_eq!(outcome(10), Outcome::StepLimit);
    }
}
