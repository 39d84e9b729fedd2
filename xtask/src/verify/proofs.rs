//! Which terms are proved, and which only observed.

use anyhow::{Context, Result, bail, ensure};
use trapped_knight::catalog::{Definition, Sequence};
use trapped_knight::proof::{Claim, prove_ends};
use trapped_knight::sweep::Sweep;

use super::output::Output;
use super::report::Report;

const INDICES_SHOWN: usize = 10;

/// The same definition, which tries to prove each walk endless that it would give a stand-in.
pub(super) fn proving(definition: &Definition) -> Result<Definition> {
    let mut proving = definition.clone();
    if definition.get("at-limit").is_some() {
        proving.set("prove", "true")?;
    }
    Ok(proving)
}

/// Only in a sweep does each term stand for a walk of its own.
pub(super) fn describe(output: &Output, is_sweep: bool, report: &mut Report) {
    for (indices, count, sentence) in [
        (&output.endless, "proved endless", "Proved endless"),
        (
            &output.resting_on_limit,
            "resting on a step limit",
            "Not proved, but resting on a step limit",
        ),
    ] {
        if !indices.is_empty() {
            let shown: Vec<String> =
                indices.iter().take(INDICES_SHOWN).map(|index| format!("a({index})")).collect();
            let more = if indices.len() > INDICES_SHOWN { ", …" } else { "." };
            report.basis += &format!("; {} {count}", indices.len());
            report
                .notes
                .extend(is_sweep.then(|| format!("{sentence}: {}{more}", shown.join(", "))));
        }
    }
}

/// Proves that the published squares are the ends from every start, not only from those searched.
pub(super) fn check_ends(
    sequence: &Sequence,
    published: &[i64],
    report: &mut Report,
) -> Result<()> {
    let setup = sequence.sweep().and_then(Sweep::walk_of_every_start);
    let certificate = prove_ends(&setup.context("`every_start` needs a sweep over the start")?);
    let Claim::Ends(ends) = certificate.context("no proof of the ends")?.claim else {
        bail!("the proof is of another claim");
    };
    let proved: Vec<i64> = ends.squares.iter().map(|square| square.0).collect();
    ensure!(
        proved == published,
        "the {} proved ends are not the {} published",
        proved.len(),
        published.len()
    );
    report.basis += "; proved for every start";
    Ok(())
}
