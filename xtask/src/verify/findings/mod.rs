//! Compares the walks with two things that know nothing of each other: the published evidence, which
//! nothing can accept, and the snapshots of our own output, which can be reviewed and accepted.

mod diff;
mod evidence;
mod facts;
mod finding;
mod locate;
mod names;
mod pictures;
mod proofs;
mod review;
mod snapshot;
mod summary;

use anyhow::Result;
pub(super) use diff::cut;
pub(super) use finding::{Change, Finding, Kind, Status};
pub(super) use names::of_table;
pub(super) use pictures::remove_pictures;
pub(super) use snapshot::{assert, orphaned_snapshots};
use trapped_knight_walker::{Control, Pace};

use super::subjects::Subject;
use super::supervisor::{Supervisor, Watch, catching};
use super::walks::{WalkedSubject, cost_of};
use crate::Workspace;

/// What this run was asked for, and what it may rely on.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Whether the evidence may be walked by the fast paths.
    pub(super) trusts_fast_paths: bool,
    pub(super) is_full: bool,
    pub(super) accepts: bool,
}

/// What every check of one subject needs.
#[derive(Clone, Copy)]
struct Inquiry<'a> {
    workspace: &'a Workspace,
    mode: Mode,
    control: &'a Control,
}

impl Inquiry<'_> {
    /// The pace at which the evidence is walked.
    fn pace(&self) -> Pace {
        if self.mode.trusts_fast_paths { Pace::Usual } else { Pace::Definition }
    }
}

struct Task {
    workspace: Workspace,
    mode: Mode,
    walked: WalkedSubject,
}

pub(super) fn of_subjects(
    workspace: &Workspace,
    subjects: Vec<WalkedSubject>,
    supervisor: &Supervisor,
    mode: Mode,
) -> Vec<Finding> {
    let names: Vec<String> = subjects.iter().map(|walked| walked.subject.to_string()).collect();
    let task = |walked| Task { workspace: workspace.clone(), mode, walked };
    let tasks = subjects.into_iter().map(task).collect();
    let cost = |task: &Task| match task.walked.snapshots.as_deref() {
        Ok([first, ..]) => cost_of(&first.snapshot.runnable()),
        _ => 0,
    };
    let is_bounded = !(mode.is_full && mode.trusts_fast_paths);
    let watch = if is_bounded { Watch::Bounded } else { Watch::Unbounded };
    // However many walks were cut short, those that finished are reviewed.
    let results = supervisor.afresh().run("Checking the evidence", watch, tasks, cost, examine);
    let mut findings = Vec::new();
    for (name, result) in names.into_iter().zip(results) {
        findings.push(result.unwrap_or_else(|failure| {
            let mut finding = Finding::new(name);
            finding.take_failure("its evidence and its review", &failure);
            finding
        }));
    }
    findings
}

fn examine(task: Task, control: &Control) -> Result<Finding> {
    let WalkedSubject { subject, snapshots } = task.walked;
    let inquiry = Inquiry { workspace: &task.workspace, mode: task.mode, control };
    let snapshots = snapshots?;
    let mut finding = Finding::new(subject.to_string());
    // The pending snapshots come first, so that nothing that goes wrong later can cost them.
    let mut changed = Vec::new();
    for taken in &snapshots {
        finding.take_walk(taken);
        let name = &taken.snapshot.name;
        let Some(text) = taken.text.clone() else {
            snapshot::discard_pending(inquiry.workspace, name);
            continue;
        };
        if let Some(pending) = snapshot::compare(inquiry.workspace, name, text) {
            finding.has_another_path |=
                *name == finding.name && pending.new.has_another_path(&pending.old());
            changed.push((taken, pending));
        }
    }
    if let Subject::Entry(id) = subject {
        let checked = catching(|| evidence::check(inquiry, id, snapshots.first(), &mut finding));
        finding.forbids_accepting |= checked.is_err();
        finding.take(checked);
    } else {
        finding.kind = Kind::Variant;
        finding.basis = "its snapshot only".to_owned();
    }
    for (taken, pending) in changed {
        if inquiry.mode.accepts && !finding.forbids_accepting {
            finding.actions.extend(pending.accept(inquiry.workspace)?);
        } else {
            let change = review::of(inquiry, taken, &pending, &mut finding);
            finding.changes.push(change);
        }
    }
    Ok(finding)
}
