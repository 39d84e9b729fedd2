//! The check of the fast paths. Kernels restate parts of the definition, so an edit to it can pass
//! them by. Each snapshot is therefore walked by them too, and everything must come out the same.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use trapped_knight_measure::Fork;
use trapped_knight_sweep::Record;
use trapped_knight_walker::{Batch, Control, Ending, Finished, Pace, Setup, USE_FAST_PATHS, Walk};

use super::sweeps::{Bounds, Swept};
use super::terms::cost_of;
use super::walked::Walked;
use super::{Family, Taken};
use crate::verify::subjects::Snapshot;
use crate::verify::supervisor::{Failure, Supervisor, Watch};

/// A fast path that does not walk a snapshot as the definition does.
#[derive(Clone, Debug)]
pub(crate) struct Stale {
    pub(crate) kernel: &'static str,
    /// The snapshot's name, and in a sweep the walk's parameters.
    pub(crate) walk: String,
    /// The first step that differs, if any step does.
    pub(crate) step: Option<u64>,
    /// What the fast path does, and what the definition does.
    pub(crate) details: String,
    /// The snapshot as the fast path walks it, which after an edit is most often the accepted one.
    pub(crate) walked: Option<Arc<Walked>>,
}

#[derive(Clone)]
struct Check {
    snapshot: Snapshot,
    by_definition: Arc<Walked>,
    /// The fast path that takes its first walk when that runs alone.
    kernel: &'static str,
}

/// Fills in `stale` for each snapshot that a fast path walks otherwise.
pub(super) fn check_all(taken: &mut [Taken], families: &[Family], supervisor: &Supervisor) {
    let mut checked = Vec::new();
    let mut checks = Vec::new();
    for position in families.iter().map(|family| family.members[0]) {
        if let Some(check) = Check::of(&taken[position]) {
            checks.push(check);
            checked.push(position);
        }
    }
    let cost = |check: &Check| cost_of(&check.snapshot.runnable());
    let results =
        supervisor.run("Checking the kernels", Watch::Bounded, checks.clone(), cost, Check::run);
    for ((position, check), result) in checked.into_iter().zip(checks).zip(results) {
        taken[position].stale = match result {
            Ok(stale) => Ok(stale),
            Err(Failure::Error(error)) => Ok(Some(check.stale(None, format!("it fails: {error}")))),
            Err(Failure::CutShort(cut)) => Err(cut),
        };
    }
}

impl Check {
    /// `None` if no fast path takes the snapshot's walks, or if the definition cannot walk them.
    fn of(taken: &Taken) -> Option<Self> {
        let by_definition = taken.walked.clone().ok().filter(|_| USE_FAST_PATHS)?;
        let sequence = taken.snapshot.runnable().compile().ok()?.at_pace(Pace::Untried);
        let first = match sequence.sweep() {
            Some(sweep) => sweep.first_walk().ok()?,
            None => sequence.setup()?.clone(),
        };
        let kernel = Walk::new(&first).ok()?.kernel()?;
        Some(Self { snapshot: taken.snapshot.clone(), by_definition, kernel })
    }

    fn stale(&self, step: Option<u64>, details: String) -> Stale {
        Stale { kernel: self.kernel, walk: self.snapshot.name.clone(), step, details, walked: None }
    }

    fn run(self, control: &Control) -> Result<Option<Stale>> {
        let fast = Walked::of(&self.snapshot, Pace::Untried, control)?;
        if fast == *self.by_definition {
            return Ok(None);
        }
        let stale = match self.snapshot.runnable().compile()?.under(control).setup() {
            Some(setup) => self.in_walk(setup)?,
            None => self.in_sweep(&fast.swept, control)?,
        };
        Ok(Some(Stale { walked: Some(Arc::new(fast)), ..stale }))
    }

    fn in_walk(&self, setup: &Setup) -> Result<Stale> {
        let steps = u64::try_from(self.by_definition.terms.steps)?.max(self.snapshot.extent());
        let fast = setup.clone().within(steps).at_pace(Pace::Untried);
        let plain = fast.clone().at_pace(Pace::Definition);
        let Some(Fork { step, .. }) = Fork::between(&fast, &plain)? else {
            return Ok(self.stale(None, "it takes the same steps, and gives other facts".into()));
        };
        let mut walk = Walk::new(&fast.clone().within(step))?;
        let details = contrast(walk.finish()?, ending_at(&plain, step)?, step);
        Ok(Stale {
            kernel: walk.kernel().unwrap_or(self.kernel),
            ..self.stale(Some(step), details)
        })
    }

    /// Finds the first walk that differs, and takes those up to it again to learn whose it is.
    fn in_sweep(&self, fast: &Swept, control: &Control) -> Result<Stale> {
        let same = records(fast).zip(records(&self.by_definition.swept));
        let position = same.take_while(|(fast, plain)| fast == plain).count();
        let sweep = Bounds::of_snapshot(&self.snapshot)?.sweep(&self.snapshot, control)?;
        let mut binder = sweep.binder(control.clone()).at_pace(Pace::Untried);
        let mut setups = Vec::new();
        let mut name = self.snapshot.name.clone();
        for parameters in sweep.walks().take(position + 1) {
            let parameters = parameters?;
            setups.push(binder.setup(&parameters)?);
            name = format!("{} at {}", self.snapshot.name, sweep.describe(&parameters));
        }
        let finished = last_of_batch(Batch::sharing(), &setups)?;
        let setup = setups.last().context("the sweep has no walk")?;
        let stale = self.in_batch(setup, finished.ending)?;
        Ok(Stale { kernel: finished.kernel.unwrap_or(self.kernel), walk: name, ..stale })
    }

    /// A batch gives only the ends of its walks, so the step is found by halving their step limit.
    fn in_batch(&self, setup: &Setup, ending: Ending) -> Result<Stale> {
        let plain = setup.clone().at_pace(Pace::Definition);
        // Some kernels take a rule only once they have seen it twice.
        let in_a_batch = |steps| {
            let twice = [setup.clone().within(steps), setup.clone().within(steps)];
            anyhow::Ok(last_of_batch(Batch::new(), &twice)?.ending)
        };
        let differs = |steps| {
            let (fast, plain) = (in_a_batch(steps)?, ending_at(&plain, steps)?);
            anyhow::Ok(fast.steps != plain.steps || fast.last != plain.last)
        };
        let mut same = 0;
        let mut other = 1;
        while !differs(other)? {
            if other > ending.steps {
                return Ok(self.stale(None, format!("it says that the walk is {ending}")));
            }
            (same, other) = (other, 2 * other);
        }
        while other - same > 1 {
            let middle = same.midpoint(other);
            if differs(middle)? { other = middle } else { same = middle }
        }
        Ok(self.stale(Some(other), contrast(in_a_batch(other)?, ending_at(&plain, other)?, other)))
    }
}

fn records(swept: &Swept) -> impl Iterator<Item = &Record> {
    swept.records.iter().chain(swept.unfinished.iter().map(|walk| &walk.record))
}

fn ending_at(setup: &Setup, steps: u64) -> Result<Ending> {
    Ok(Walk::new(&setup.clone().within(steps))?.finish()?)
}

fn last_of_batch(mut batch: Batch, setups: &[Setup]) -> Result<Finished> {
    let mut last = None;
    batch.run((1..).zip(setups.iter().cloned()), &AtomicBool::new(false), |number, finished| {
        if number == setups.len() as u64 {
            last = Some(finished);
        }
    });
    Ok(last.context("the batch lost a walk")??)
}

/// Says what each does in the step where they part, given how each ends when it is stopped there.
fn contrast(fast: Ending, by_definition: Ending, step: u64) -> String {
    let action = |ending: Ending| match ending.steps == step {
        true => format!("goes to {}", ending.last),
        false => "is trapped".to_owned(),
    };
    format!("it {}, and the definition {}", action(fast), action(by_definition))
}
