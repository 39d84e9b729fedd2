//! A kernel restates the rule in its own way, so a change to the rule can pass it by. This walks the
//! beginning of each definition both with and without kernels.

use anyhow::{Result, bail};
use trapped_knight::catalog::Definition;
use trapped_knight::measure::Fork;
use trapped_knight::sweep::{Range, Record, Sweep};
use trapped_knight::walker::{Setup, Walk};

use super::output::{limited, step_cost};

/// Far enough for every kernel of a single walk to take over.
const WALK_STEPS: u64 = 40_000;
/// A sweep's first walks, each up to this many steps.
const SWEEP_WALKS: i64 = 24;
const SWEEP_STEPS: u64 = 4000;

pub(super) fn check(definition: &Definition) -> Result<()> {
    let sequence = definition.compile()?;
    let steps = if sequence.sweep().is_some() { SWEEP_STEPS } else { WALK_STEPS };
    let sequence = limited(definition, steps / step_cost(&sequence))?.compile()?;
    let Some(sweep) = sequence.sweep() else { return sequence.setup().map_or(Ok(()), check_walk) };
    let shortened = |range: &Range| {
        Range::new(
            &range.name,
            range.first.clone(),
            range.last.clone().min(range.first.clone() + SWEEP_WALKS),
        )
    };
    let sweep =
        Sweep::new(sweep.template().clone(), sweep.ranges().iter().map(shortened).collect())?;
    // A walk that the sweep's own `where` would leave out may be no valid walk.
    let rows = |sweep: Sweep| {
        anyhow::Ok(sweep.rows(None)?.map_while(Result::ok).take(SWEEP_WALKS as usize))
    };
    if let Some((fast, plain)) = rows(sweep.clone())?
        .zip(rows(sweep.clone().without_kernels())?)
        .find(|(fast, plain)| fast != plain)
    {
        check_walk(&sweep.template().setup(&fast.parameters)?)?;
        let end = |record: Record| format!("is on {} after {} steps", record.last, record.steps);
        bail!(
            "{DISAGREE}: with them the walk at {} {}, and without them it {}",
            sweep.describe(&fast.parameters),
            end(fast.record),
            end(plain.record)
        );
    }
    Ok(())
}

pub(super) const DISAGREE: &str = "the kernels and the rules disagree";

fn check_walk(setup: &Setup) -> Result<()> {
    let Some(Fork { step, to, explanations: Some([_, why]), .. }) =
        Fork::between(setup, &setup.clone().without_kernels())?
    else {
        return Ok(());
    };
    let mut fast = Walk::new(setup)?;
    fast.advance(step)?;
    let by_rule = to[1].map_or("nowhere".to_owned(), |to| format!("to {}", to.number));
    bail!(
        "{DISAGREE} at step {step}: a kernel goes to {}, and the rules go {by_rule}.\n\
         One of crates/kernels and crates/rules has changed without the other. By the rules:\n{why}",
        fast.square().number
    )
}
