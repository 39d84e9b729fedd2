//! Compares the walks with two things that know nothing of each other: the published evidence, which
//! nothing can accept, and the snapshots of our own output, which can be reviewed and accepted.

mod diff;
mod evidence;
mod facts;
mod finding;
mod pictures;
mod proofs;
mod review;
mod snapshot;
mod summary;

use std::sync::Arc;

use anyhow::Result;
pub(super) use diff::cut;
pub(super) use finding::{Change, Finding, Status};
pub use snapshot::assert_all;
pub(super) use snapshot::orphaned_snapshots;
use trapped_knight_walker::{Control, Pace};

use super::subjects::Subject;
use super::supervisor::{Supervisor, catching};
use super::walks::{Taken, WalkedSubject, cost_of};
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
    let supervisor = if is_bounded { Supervisor::bounded() } else { Supervisor::unbounded() };
    let results = supervisor.run("Checking the evidence", tasks, cost, examine);
    let finding = |(name, result): (String, Result<Finding>)| {
        result.unwrap_or_else(|error| {
            let mut finding = Finding::new(name);
            finding.take(Err(error));
            finding
        })
    };
    names.into_iter().zip(results).map(finding).collect()
}

fn examine(task: Task, control: &Control) -> Result<Finding> {
    let WalkedSubject { subject, snapshots } = task.walked;
    let inquiry = Inquiry { workspace: &task.workspace, mode: task.mode, control };
    let snapshots = snapshots?;
    let mut finding = Finding::new(subject.to_string());
    // The pending snapshots come first, so that nothing that goes wrong later can cost them.
    let mut pending = Vec::new();
    for taken in &snapshots {
        pending.extend(snapshot::compare(inquiry.workspace, taken)?);
        finding.take_walk(taken);
    }
    let own: Option<&Taken> = snapshots.first().map(Arc::as_ref);
    match subject {
        Subject::Entry(id) => {
            let checked = catching(|| evidence::check(inquiry, id, own, &mut finding));
            finding.forbids_accepting |= checked.is_err();
            finding.take(checked);
        }
        Subject::Variant(_) => {
            finding.is_variant = true;
            finding.basis = "its snapshot only".to_owned();
        }
    }
    for pending in pending {
        if inquiry.mode.accepts && !finding.forbids_accepting {
            finding.actions.extend(pending.accept(inquiry.workspace)?);
        } else {
            let change = review::of(inquiry, &pending, &mut finding);
            finding.changes.push(change);
        }
    }
    Ok(finding)
}
