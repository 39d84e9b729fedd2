//! What is said of the fast paths that disagree with the definition.

use std::collections::BTreeMap;

use super::overview::counted;
use crate::verify::findings::{Finding, Kind, Status};
use crate::verify::walks::{Stale, StalePaths};

const KERNELS: &str = "Mend the kernels in crates/kernels. Until then, set `USE_FAST_PATHS` to false in \
                       crates/walker/src/fast_paths/pace.rs.";
const SIEVE: &str = "Mend the sieve in crates/arithmetic/src/sieve/. Until then, set `USE_SIEVES` to \
                     false in the mod.rs there.";

/// The walks that each stale kernel gets wrong, by its name.
fn by_kernel(stale: &StalePaths) -> BTreeMap<&'static str, Vec<&Stale>> {
    let mut by_kernel: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for walk in &stale.kernels {
        by_kernel.entry(walk.kernel).or_default().push(walk);
    }
    by_kernel
}

pub(super) fn count(stale: &StalePaths) -> usize {
    by_kernel(stale).len() + usize::from(stale.sieve.is_some())
}

/// A line for each stale fast path, with the earliest step that it gets wrong, and what to do.
pub(super) fn paragraph(stale: &StalePaths, findings: &[Finding]) -> Option<String> {
    if stale.is_empty() {
        return None;
    }
    let mut lines =
        vec!["These fast paths disagree with the definition. No snapshot used them.".to_owned()];
    lines.extend(stale.sieve.iter().map(|details| format!("STALE   The sieve. {details}.")));
    for (kernel, walks) in by_kernel(stale) {
        let Stale { walk, step, details, .. } =
            walks.iter().min_by_key(|walk| walk.step.unwrap_or(u64::MAX))?;
        let place = step.map_or(String::new(), |step| format!("step {step} of "));
        let snapshots = counted(walks.len(), "snapshot", "snapshots");
        lines.push(format!(
            "STALE   The {kernel} kernel, in {snapshots}. In {place}{walk},\n        {details}."
        ));
    }
    lines.extend(whose_fault(findings));
    lines.extend((!stale.kernels.is_empty()).then(|| KERNELS.to_owned()));
    lines.extend(stale.sieve.is_some().then(|| SIEVE.to_owned()));
    lines.push(
        "The command, the libraries, Python and the playground then all obey the definition."
            .to_owned(),
    );
    Some(lines.join("\n"))
}

/// A fast path also disagrees when it is right, and the definition has been broken.
fn whose_fault(findings: &[Finding]) -> Option<String> {
    let changed = || findings.iter().filter(|finding| !finding.changes.is_empty());
    let fails =
        |finding: &&Finding| finding.kind == Kind::Entry && finding.status() == Status::Failed;
    let consequence = match changed().filter(fails).count() {
        0 => changed().next().map(|_| "it changes snapshots".to_owned())?,
        failed => format!("it fails {} of the OEIS", counted(failed, "entry", "entries")),
    };
    Some(format!("The edit itself may be the fault, since {consequence}. If it is meant:"))
}
