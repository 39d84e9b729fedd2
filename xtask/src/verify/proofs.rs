//! Which terms are proved, and which only observed.

use anyhow::{Context, Result, bail, ensure};
use trapped_knight_catalog::Sequence;
use trapped_knight_proof::{Claim, prove_endless, prove_ends};
use trapped_knight_sweep::{Outcome, Record, Sweep, SweepError};

use super::output::Output;
use super::report::Report;

const INDICES_SHOWN: usize = 10;

/// A sweep's records, in which each walk at its step limit that can be proved endless is marked so.
pub(super) fn with_proof<I: Iterator<Item = Result<Record, SweepError>>>(
    sweep: &Sweep,
    records: I,
) -> impl Iterator<Item = Result<Record, SweepError>> + use<I> {
    let template = sweep.template().clone();
    let mut walks = sweep.walks();
    records.map(move |record| {
        let mut record = record?;
        let parameters = walks.next().ok_or(SweepError::Overlap(record.position))??;
        if record.outcome == Outcome::StepLimit
            && let Ok(certificate) = prove_endless(&template.setup(&parameters)?)
            && let Claim::Endless(endless) = certificate.claim
        {
            record.outcome = Outcome::Endless;
            record.steps = endless.after;
        }
        Ok(record)
    })
}

/// Only in a sweep does each term stand for a walk of its own.
pub(super) fn describe(output: &Output, is_sweep: bool, report: &mut Report) {
    report.rests_on_limit = !output.resting_on_limit.is_empty();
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
