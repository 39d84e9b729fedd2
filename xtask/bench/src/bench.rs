//! Repeats runs, and checks that they agree.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use trapped_knight_catalog::Definition;
use xtask::Workspace;
use xtask::fixture::Fixture;

use crate::measured::{Measured, Tally};
use crate::runs::{self, Run};

pub(super) fn faster(a: Measured, b: Measured) -> Measured {
    if b.nanos_per_step < a.nanos_per_step { b } else { a }
}

pub(super) fn agree(workload: &str, ours: Measured, others: &[Tally]) -> Result<()> {
    ensure!(
        !others.is_empty() && others.iter().all(|other| *other == ours.tally),
        "{workload}: the results differ: {:?} and {others:?}",
        ours.tally
    );
    Ok(())
}

pub(super) struct Published {
    pub(super) definition: Definition,
    pub(super) end: Tally,
}

pub(super) fn published(workspace: &Workspace, id: &str) -> Result<Published> {
    let facts = Fixture::load(workspace, id.parse()?)?.facts;
    let fact = |name| {
        let value = facts.get(name).and_then(|value| value.as_integer());
        value.with_context(|| format!("{id} has no `{name}`"))
    };
    let end = Tally::default().and((fact("steps")? as u64, fact("last_square")?));
    Ok(Published { definition: workspace.entry(id.parse()?)?.definition, end })
}

pub(super) struct Bench<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) repeats: u32,
}

impl Bench<'_> {
    pub(super) fn once(&self, run: Run) -> Result<Measured> {
        let own = Command::new(std::env::current_exe()?);
        Ok(runs::measure(runs::command(own, run))?.0)
    }

    /// Takes the runs in turn, so that a slow spell of the machine falls on all of them alike.
    pub(super) fn fastest<const N: usize>(&self, runs: [Run; N]) -> Result<[Measured; N]> {
        let mut best: Vec<Measured> =
            runs.into_iter().map(|run| self.once(run)).collect::<Result<_>>()?;
        for _ in 1..self.repeats {
            for (best, run) in best.iter_mut().zip(runs) {
                *best = faster(*best, self.once(run)?);
            }
        }
        Ok(std::array::from_fn(|at| best[at]))
    }
}
