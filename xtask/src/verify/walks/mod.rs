//! Walks each snapshot by the definition alone, and checks the fast paths against that. If they all
//! agree, they then take the entries' sweeps further, for the evidence.

mod further;
pub(super) mod geometry;
pub(super) mod sieves;
pub(super) mod speed;
mod stale;
mod sweeps;
mod terms;
pub(super) mod text;
mod walked;

use std::sync::Arc;

use anyhow::Result;
pub(super) use further::BUDGET;
pub(super) use stale::Stale;
pub(super) use terms::{Extent, Listed, cost_of, step_cost};
use trapped_knight_sweep::Sweep;
use trapped_knight_walker::{Control, Pace};
pub(super) use walked::{SHOWN, Walked, steps_covered};

use super::subjects::{Snapshot, Subject};
use super::supervisor::{Alarm, Cut, Failure, Supervisor, Watch, catching};
use crate::Workspace;

/// Some subjects, with their snapshots walked by the definition.
pub(super) struct Walks {
    subjects: Vec<Subject>,
    /// For each subject, how many snapshots it has, or why its file cannot be read.
    counts: Vec<Result<usize>>,
    taken: Vec<Taken>,
    families: Vec<Family>,
}

/// The fast paths that disagree with the definition.
#[derive(Default)]
pub(super) struct StalePaths {
    pub(super) kernels: Vec<Stale>,
    /// How the sieve disagrees, if it does.
    pub(super) sieve: Option<String>,
}

/// A subject, and what came of walking its snapshots.
pub(super) struct WalkedSubject {
    pub(super) subject: Subject,
    /// It is an error if the subject's file cannot be read.
    pub(super) snapshots: Result<Vec<Taken>>,
}

/// One snapshot, as it is walked today.
pub(super) struct Taken {
    pub(super) snapshot: Snapshot,
    /// What the definition gives, or why it gives nothing.
    pub(super) walked: Result<Arc<Walked>, Failure>,
    /// The same as a snapshot has it. There is none if the walk was cut short.
    pub(super) text: Option<String>,
    /// The fast path that walks it otherwise, if one does, or why that is not known.
    pub(super) stale: Result<Option<Stale>, Cut>,
    /// The terms of an entry's sweep, as far as the fast paths have taken it.
    pub(super) further: Option<Result<Listed, Failure>>,
}

/// Snapshots that print the same walks in different ways, so that one walking serves them all.
struct Family {
    /// Their positions among all the snapshots. The first is the one that is walked.
    members: Vec<usize>,
}

impl StalePaths {
    /// From now on the sieves are used, if they agree with the plain functions.
    pub(super) fn check_the_sieves(&mut self, supervisor: &Supervisor) {
        self.sieve = sieves::check_and_allow(supervisor);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kernels.is_empty() && self.sieve.is_none()
    }
}

impl Walks {
    pub(super) fn of(
        workspace: &Workspace,
        subjects: Vec<Subject>,
        supervisor: &Supervisor,
    ) -> Self {
        let mut snapshots = Vec::new();
        let mut counts = Vec::new();
        for subject in &subjects {
            counts.push(subject.snapshots(workspace).map(|own| {
                let count = own.len();
                snapshots.extend(own);
                count
            }));
        }
        let families = families(&snapshots);
        let taken = by_definition(snapshots, &families, supervisor);
        Self { subjects, counts, taken, families }
    }

    /// Adds any kernel that disagrees to `stale`, which may hold some from earlier in the run. It says
    /// whether the evidence may be walked by the kernels.
    pub(super) fn check_the_kernels(
        &mut self,
        supervisor: &Supervisor,
        stale: &mut StalePaths,
    ) -> bool {
        stale::check_all(&mut self.taken, &self.families, supervisor);
        stale.kernels.extend(self.taken.iter().filter_map(|taken| taken.stale.clone().ok()?));
        let were_all_checked = self.taken.iter().all(|taken| taken.stale.is_ok());
        let are_in_use = || supervisor.run_one("Trying the kernels", |_| Ok(Pace::Usual.is_fast()));
        stale.kernels.is_empty() && were_all_checked && are_in_use() == Ok(true)
    }

    pub(super) fn take_the_sweeps_further(&mut self, supervisor: &Supervisor, is_full: bool) {
        further::take_all(&mut self.taken, &self.families, supervisor, is_full);
    }

    pub(super) fn by_subject(self) -> Vec<WalkedSubject> {
        let mut taken = self.taken.into_iter();
        let with_its_walks = |(subject, count): (Subject, Result<usize>)| {
            let snapshots = count.map(|count| taken.by_ref().take(count).collect());
            WalkedSubject { subject, snapshots }
        };
        self.subjects.into_iter().zip(self.counts).map(with_its_walks).collect()
    }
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

/// The snapshots of one family.
struct Task {
    snapshots: Vec<Snapshot>,
    alarm: Alarm,
}

impl Task {
    fn run(self, control: &Control) -> Result<Vec<Taken>> {
        let walk = || Walked::of(&self.snapshots[0], Pace::Definition, control);
        let first = catching(walk).map(Arc::new).map_err(Failure::from);
        let mut all = Vec::new();
        for snapshot in self.snapshots {
            let walked = match &first {
                Ok(first) if !all.is_empty() => {
                    let reprinted = catching(|| Walked::of_sweep(&snapshot, first.swept.clone()));
                    reprinted.map(Arc::new).map_err(Failure::from)
                }
                _ => first.clone(),
            };
            let taken = Taken::new(snapshot, walked);
            if taken.text != taken.snapshot.accepted {
                self.alarm.raise();
            }
            all.push(taken);
        }
        Ok(all)
    }
}

impl Taken {
    fn new(snapshot: Snapshot, walked: Result<Arc<Walked>, Failure>) -> Self {
        let text = match &walked {
            Ok(walked) => Some(text::of_walk(&snapshot, walked)),
            Err(Failure::Error(error)) => Some(text::of_error(&snapshot, error)),
            Err(Failure::CutShort(_)) => None,
        };
        Self { snapshot, walked, text, stale: Ok(None), further: None }
    }
}

fn by_definition(
    snapshots: Vec<Snapshot>,
    families: &[Family],
    supervisor: &Supervisor,
) -> Vec<Taken> {
    let members = |family: &Family| -> Vec<Snapshot> {
        family.members.iter().map(|&member| snapshots[member].clone()).collect()
    };
    let run = |doing, watch, families: &[&Family]| {
        let task =
            |family: &&Family| Task { snapshots: members(family), alarm: supervisor.alarm.clone() };
        let cost = |task: &Task| cost_of(&task.snapshots[0].runnable());
        supervisor.run(doing, watch, families.iter().map(task).collect(), cost, Task::run)
    };
    // A variant may be slow by its own rule, so only the entries are timed.
    let (of_entries, of_variants): (Vec<&Family>, Vec<&Family>) =
        families.iter().partition(|family| snapshots[family.members[0]].is_entry);
    let mut results = run("Walking the entries by the definition", Watch::Timed, &of_entries);
    results.extend(run("Walking the variants by the definition", Watch::Bounded, &of_variants));

    let mut placed: Vec<(usize, Taken)> = Vec::new();
    for (family, result) in of_entries.into_iter().chain(of_variants).zip(results) {
        let taken = result.unwrap_or_else(|failure| {
            let failed = |snapshot| Taken::new(snapshot, Err(failure.clone()));
            members(family).into_iter().map(failed).collect()
        });
        placed.extend(family.members.iter().copied().zip(taken));
    }
    placed.sort_by_key(|(position, _)| *position);
    placed.into_iter().map(|(_, taken)| taken).collect()
}
