//! Which terms are proved, and which only observed.

use anyhow::{Context, Result, bail, ensure};
use trapped_knight_catalog::Sequence;
use trapped_knight_proof::{Claim, prove_ends};
use trapped_knight_sweep::Sweep;

use super::finding::Finding;
use crate::verify::walks::Listed;

const INDICES_SHOWN: usize = 10;

/// Adds to a finding which terms are proved, and which rest on a step limit. They are listed only for
/// a sweep, where each stands for a walk of its own.
pub(super) fn describe(output: &Listed, is_sweep: bool, finding: &mut Finding) {
    finding.rests_on_limit = !output.resting_on_limit.is_empty();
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
            finding.basis += &format!("; {} {count}", indices.len());
            finding
                .notes
                .extend(is_sweep.then(|| format!("{sentence}: {}{more}", shown.join(", "))));
        }
    }
}

/// Proves that the published squares are the ends from every start, not only from those searched.
pub(super) fn check_ends(
    sequence: &Sequence,
    published: &[i64],
    finding: &mut Finding,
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
    finding.basis += "; proved for every start";
    Ok(())
}
