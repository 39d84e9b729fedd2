//! Some kernels restate the rule in their own way, so a change to the rule can pass them by. This
//! walks the beginning of each definition both with and without kernels.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use trapped_knight_catalog::Definition;
use trapped_knight_measure::Fork;
use trapped_knight_sweep::{Parameters, Sweep};
use trapped_knight_walker::{Batch, Binder, Ending, Finished, Point, Setup, Walk, WalkError};

use super::output::{limited, step_cost};

/// Far enough for every kernel of a single walk to take over.
const WALK_STEPS: u64 = 40_000;
/// A sweep's first walks, each up to this many steps.
const SWEEP_WALKS: usize = 24;
const SWEEP_STEPS: u64 = 4000;

/// A kernel goes elsewhere than the definition.
#[derive(Debug)]
pub(super) struct Disagreement {
    pub(super) kernel: &'static str,
    details: String,
}

impl std::fmt::Display for Disagreement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {} kernel and the rules disagree{}", self.kernel, self.details)
    }
}

impl std::error::Error for Disagreement {}

pub(super) fn check(definition: &Definition) -> Result<()> {
    let sequence = definition.compile()?;
    let steps = if sequence.sweep().is_some() { SWEEP_STEPS } else { WALK_STEPS };
    let sequence = limited(definition, steps / step_cost(&sequence))?.compile()?;
    match (sequence.setup(), sequence.sweep()) {
        (Some(setup), _) => check_walk(setup),
        (_, Some(sweep)) => check_sweep(sweep),
        _ => bail!("it is neither a walk nor a sweep"),
    }
}

/// Each point of a walk, and its ending.
fn trace(setup: &Setup) -> Result<(Vec<Point>, Ending)> {
    let mut points = Vec::new();
    let ending = Walk::new(setup)?.trace(u64::MAX, |_, point| points.push(point))?;
    Ok((points, ending.context("the walk did not end")?))
}

fn check_walk(setup: &Setup) -> Result<()> {
    let plain = setup.clone().without_kernels();
    if trace(setup)? == trace(&plain)? {
        return Ok(());
    }
    let fork =
        Fork::between(setup, &plain)?.context("with and without kernels, it ends differently")?;
    let Fork { step, to, explanations, .. } = fork;
    let mut fast = Walk::new(setup)?;
    fast.advance(step)?;
    let by_rule = to[1].map_or("nowhere".to_owned(), |to| format!("to {}", to.number));
    let why = explanations.map(|[_, why]| why.to_string()).unwrap_or_default();
    let details = format!(
        " at step {step}: the kernel goes to {}, and the rules go {by_rule}.\n\
         One of crates/kernels and crates/rules has changed without the other. By the rules:\n{why}",
        fast.square().number
    );
    Err(Disagreement { kernel: fast.kernel().unwrap_or("unknown"), details }.into())
}

fn check_sweep(sweep: &Sweep) -> Result<()> {
    let walks: Vec<Parameters> = sweep.walks().take(SWEEP_WALKS).collect::<Result<_, _>>()?;
    let mut binder = Binder::new(sweep.template());
    let setups: Vec<Setup> =
        walks.iter().map(|walk| binder.setup(walk)).collect::<Result<_, _>>()?;
    let mut fast = Vec::new();
    let keep = |position, finished| fast.push((position, finished));
    Batch::sharing().run((0..).zip(setups.clone()), &AtomicBool::new(false), keep);
    fast.sort_by_key(|(position, _)| *position);
    let fast = fast.into_iter().map(|(_, finished)| finished);
    let plain = setups.iter().map(|setup| Walk::new(&setup.clone().without_kernels())?.finish());
    let names: Vec<String> = walks.iter().map(|walk| sweep.describe(walk)).collect();
    compare(&names, fast.collect::<Result<_, _>>()?, plain.collect::<Result<_, WalkError>>()?)
}

/// Each side must have an ending for every walk that is named, and there must be one.
fn compare(names: &[String], fast: Vec<Finished>, plain: Vec<Ending>) -> Result<()> {
    ensure!(
        !names.is_empty() && fast.len() == names.len() && plain.len() == names.len(),
        "of {} walks to compare, the kernels gave {} and the rules {}",
        names.len(),
        fast.len(),
        plain.len()
    );
    for ((name, fast), plain) in names.iter().zip(fast).zip(plain) {
        if fast.ending != plain {
            let details = format!(
                " at {name}: with the kernel it is {}, and without it {plain}",
                fast.ending
            );
            return Err(Disagreement { kernel: fast.kernel.unwrap_or("unknown"), details }.into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_with_a_missing_row_fails() {
        let ending = Walk::new(&Setup::default()).unwrap().finish().unwrap();
        assert!(compare(&[], Vec::new(), Vec::new()).is_err());
        assert!(compare(&["k=1".to_owned()], Vec::new(), vec![ending]).is_err());
    }

    #[test]
    fn a_sweep_is_compared_only_if_its_walks_can_be_taken() {
        let check = |options: &str| check(&Definition::from_toml(options).unwrap());
        assert!(check("start = 'k'\nover = 'k=1..9'").is_ok());
        assert!(check("start = 'k'\nover = 'k=0..9'").is_err(), "its first walk fails");
        assert!(check("start = 'k'\nover = 'k=1..9'\nwhere = 'k > 9'").is_err(), "it has no walk");
    }
}
