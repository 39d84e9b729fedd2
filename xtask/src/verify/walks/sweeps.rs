//! The first walks of a sweep, as many as some bounds allow.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use trapped_knight_catalog::Sequence;
use trapped_knight_sweep::{Record, Sweep, SweepError};
use trapped_knight_walker::{Control, Outcome, Pace};

use super::terms::step_cost;
use crate::verify::subjects::Snapshot;

/// A walk of a sweep that verify stopped before its own step limit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unfinished {
    /// Its parameters, such as `k=3`.
    pub(crate) name: String,
    pub(crate) record: Record,
}

impl Unfinished {
    /// `None` if the record is the one that `sweep`, with its own step limits, would give.
    fn of(sweep: &Sweep, record: &Record, max_steps: u64) -> Option<Self> {
        if record.outcome != Outcome::StepLimit || record.steps != max_steps {
            return None;
        }
        let parameters = sweep.walks().nth(record.position as usize)?.ok()?;
        let own_limit = sweep.template().setup(&parameters).ok()?.max_steps();
        let name = sweep.describe(&parameters);
        (own_limit != Some(max_steps)).then_some(Self { name, record: *record })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Swept {
    /// Those of the walks that ended, or came to their own step limit.
    pub(crate) records: Vec<Record>,
    /// The walk after them, if it was too long to finish.
    pub(crate) unfinished: Option<Unfinished>,
    /// Whether the sweep has no more walks.
    pub(crate) is_whole: bool,
}

/// How far a sweep is taken.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) steps_of_a_walk: u64,
    /// It stops after the walk that passes this many steps in all.
    pub(super) steps_in_all: u64,
}

impl Bounds {
    pub(super) fn of_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let steps = snapshot.budget() / step_cost(&snapshot.runnable().compile()?);
        Ok(Self { steps_of_a_walk: steps, steps_in_all: steps })
    }

    /// The sweep of a snapshot, whose walks stop where these bounds say.
    pub(super) fn sweep(self, snapshot: &Snapshot, control: &Control) -> Result<Sweep> {
        let sequence = snapshot.runnable().compile()?.within(self.steps_of_a_walk);
        Ok(sweep_of(&sequence)?.clone().under(control))
    }
}

pub(super) fn sweep_of(sequence: &Sequence) -> Result<&Sweep> {
    sequence.sweep().context("it is no sweep")
}

impl Swept {
    /// The walks that a snapshot covers.
    pub(super) fn of(
        snapshot: &Snapshot,
        max_walks: usize,
        pace: Pace,
        control: &Control,
    ) -> Result<Self> {
        let bounds = Bounds::of_snapshot(snapshot)?;
        // On this thread, the definition takes no walk that is not wanted, and reports its progress.
        let control = if pace == Pace::Definition {
            control.clone().on_one_thread()
        } else {
            control.clone()
        };
        let sweep = bounds.sweep(snapshot, &control)?.at_pace(pace);
        Self::read(snapshot, sweep.records(Some(NonZeroUsize::MIN))?.take(max_walks), bounds)
    }

    /// Keeps records until they pass the bounds.
    pub(super) fn read(
        snapshot: &Snapshot,
        records: impl Iterator<Item = Result<Record, SweepError>>,
        bounds: Bounds,
    ) -> Result<Self> {
        let sequence = snapshot.runnable().compile()?;
        let mut swept = Self::default();
        let mut steps = 0;
        for record in records {
            let record = record?;
            swept.unfinished =
                Unfinished::of(sweep_of(&sequence)?, &record, bounds.steps_of_a_walk);
            if swept.unfinished.is_some() {
                break;
            }
            swept.records.push(record);
            steps += record.steps;
            if steps > bounds.steps_in_all {
                break;
            }
        }
        swept.is_whole = sweep_of(&sequence)?.walks().nth(swept.records.len()).is_none();
        Ok(swept)
    }
}
