//! Which terms are proved, and which only observed.

use anyhow::{Context, Result, bail, ensure};
use trapped_knight_catalog::Sequence;
use trapped_knight_proof::{Claim, prove_endless, prove_ends};
use trapped_knight_sweep::{Outcome, Record, Sweep, SweepError};

use super::output::Output;
use super::report::Report;

const INDICES_SHOWN: usize = 10;
/// The default run looks this far for a walk's pattern. The sweep has already taken it to its limit,
/// so a proof changes no term, and only says more about it.
pub(super) const QUICK_PROOF_STEPS: u64 = 100_000;

/// A sweep's records, in which each walk at its step limit that can be proved endless is marked so.
/// The proof must be found within `max_steps`.
pub(super) fn with_proof<I: Iterator<Item = Result<Record, SweepError>>>(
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
