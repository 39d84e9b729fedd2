//! Walks each snapshot by the definition alone, and checks the fast paths against that. If they all
//! agree, they then take the entries' sweeps further, for the evidence.

mod further;
pub(super) mod geometry;
mod stale;
mod sweeps;
mod terms;
mod walked;

use std::sync::Arc;

use anyhow::Result;
pub(super) use further::BUDGET;
pub(super) use stale::Stale;
pub(super) use sweeps::Unfinished;
pub(super) use terms::{Extent, Listed, cost_of, limited, step_cost, with_max_steps};
use trapped_knight_sweep::Sweep;
use trapped_knight_walker::{Control, Pace};
pub(super) use walked::{Fact, Walked, steps_covered};

use super::subjects::{Snapshot, Subject};
use super::supervisor::{Supervisor, catching};
use crate::Workspace;

/// What this stage hands on.
pub(super) struct Walks {
    pub(super) subjects: Vec<WalkedSubject>,
    /// Whether the evidence may be walked by the fast paths.
    pub(super) trusts_fast_paths: bool,
}

/// A subject, and what came of walking its snapshots.
pub(super) struct WalkedSubject {
    pub(super) subject: Subject,
    /// It is an error if the subject's file cannot be read.
    pub(super) snapshots: Result<Vec<Arc<Taken>>>,
}

/// One snapshot, as it is walked today.
pub(super) struct Taken {
    pub(super) snapshot: Snapshot,
    /// What the definition gives, or why it gives nothing.
    pub(super) walked: Result<Arc<Walked>, String>,
    /// The fast path that walks it otherwise, if one does.
    pub(super) stale: Option<Stale>,
    /// The terms of an entry's sweep, as far as the fast paths have taken it.
    pub(super) further: Option<Result<Listed, String>>,
}

/// Snapshots that print the same walks in different ways, so that one walking serves them all.
struct Family {
    /// Their positions among all the snapshots. The first is the one that is walked.
    members: Vec<usize>,
}

/// Any fast path that disagrees is added to `stale`, which may hold some from earlier in the run.
pub(super) fn of_subjects(
    workspace: &Workspace,
    subjects: Vec<Subject>,
    is_full: bool,
    stale: &mut Vec<Stale>,
) -> Walks {
    let listed: Vec<_> = subjects.iter().map(|subject| subject.snapshots(workspace)).collect();
    let snapshots: Vec<Snapshot> = listed.iter().flatten().flatten().cloned().collect();
    let families = families(&snapshots);

    let mut taken = by_definition(snapshots, &families);
    stale::check_all(&mut taken, &families);
    stale.extend(taken.iter().filter_map(|taken| taken.stale.clone()));
    let trusts_fast_paths = stale.is_empty() && fast_paths_are_in_use();
    if trusts_fast_paths {
        further::take_all(&mut taken, &families, is_full);
    }

    let mut taken = taken.into_iter().map(Arc::new);
    let with_its_walks = |(subject, snapshots): (Subject, Result<Vec<Snapshot>>)| {
        let snapshots = snapshots.map(|own| taken.by_ref().take(own.len()).collect());
        WalkedSubject { subject, snapshots }
    };
    let subjects = subjects.into_iter().zip(listed).map(with_its_walks).collect();
    Walks { subjects, trusts_fast_paths }
}

/// Only walks these snapshots by the definition.
pub(super) fn of_snapshots(snapshots: Vec<Snapshot>) -> Vec<Taken> {
    let families = families(&snapshots);
    by_definition(snapshots, &families)
}

fn families(snapshots: &[Snapshot]) -> Vec<Family> {
    let sweep = |snapshot: &Snapshot| snapshot.runnable().compile().ok()?.sweep().cloned();
    let sweeps: Vec<Option<Sweep>> = snapshots.iter().map(sweep).collect();
    let have_the_same_walks = |a: usize, b: usize| match (&sweeps[a], &sweeps[b]) {
        (Some(first), Some(second)) => {
            first.has_the_records_of(second) && snapshots[a].is_entry == snapshots[b].is_entry
        }
        _ => false,
    };
    let mut families: Vec<Family> = Vec::new();
    for position in 0..snapshots.len() {
        match families.iter_mut().find(|family| have_the_same_walks(family.members[0], position)) {
            Some(family) => family.members.push(position),
            None => families.push(Family { members: vec![position] }),
        }
    }
    families
}

fn by_definition(snapshots: Vec<Snapshot>, families: &[Family]) -> Vec<Taken> {
    // A variant may be slow by its own rule, so only the entries are timed.
    let (of_entries, of_variants): (Vec<&Family>, Vec<&Family>) =
        families.iter().partition(|family| snapshots[family.members[0]].is_entry);
    let cost = |snapshot: &Snapshot| cost_of(&snapshot.runnable());
    let walk =
        |snapshot: Snapshot, control: &Control| Walked::of(&snapshot, Pace::Definition, control);
    let run = |supervisor: Supervisor, doing, families: &[&Family]| {
        let firsts = families.iter().map(|family| snapshots[family.members[0]].clone());
        supervisor.run(doing, firsts.collect(), cost, walk)
    };
    let mut results =
        run(Supervisor::timed(), "Walking the entries by the definition", &of_entries);
    results.extend(run(
        Supervisor::bounded(),
        "Walking the variants by the definition",
        &of_variants,
    ));

    let not_yet =
        |snapshot| Taken { snapshot, walked: Err(String::new()), stale: None, further: None };
    let mut taken: Vec<Taken> = snapshots.into_iter().map(not_yet).collect();
    for (family, result) in of_entries.into_iter().chain(of_variants).zip(results) {
        let first = result.map(Arc::new).map_err(in_words);
        for &other in &family.members[1..] {
            let snapshot = &taken[other].snapshot;
            let reprinted = |first: Arc<Walked>| {
                let walked = catching(|| Walked::of_sweep(snapshot, first.swept.clone()));
                walked.map(Arc::new).map_err(in_words)
            };
            taken[other].walked = first.clone().and_then(reprinted);
        }
        taken[family.members[0]].walked = first;
    }
    taken
}

/// An error as it is kept for the report, since several findings may need it.
fn in_words(error: anyhow::Error) -> String {
    format!("{error:#}")
}

/// Whether the fast paths are switched on, and pass the walker's own trial of them.
fn fast_paths_are_in_use() -> bool {
    let trial = |(), _: &Control| Ok(Pace::Usual.is_fast());
    let results = Supervisor::bounded().run("Trying the fast paths", vec![()], |()| 0, trial);
    matches!(results[..], [Ok(true)])
}
