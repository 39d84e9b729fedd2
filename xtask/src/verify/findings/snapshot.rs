//! The accepted snapshots and the pending ones, which insta keeps.

use std::fs;

use anyhow::Result;

use super::finding::{Change, Finding};
use super::summary::Summary;
use crate::verify::subjects::Subject;
use crate::verify::supervisor::catching;
use crate::workspace::{SNAPSHOTS, Workspace};

/// Panics if the snapshot differs, after insta has written the pending one.
pub(crate) fn assert(workspace: &Workspace, name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(workspace.path(SNAPSHOTS));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// A snapshot that differs from the accepted one, and has been written beside it.
pub(super) struct Pending {
    /// The accepted one's file. The pending one's has `.new` after that.
    pub(super) file: String,
    /// `None` if the snapshot is new.
    pub(super) accepted: Option<Summary>,
    pub(super) new: Summary,
    /// What was pending before this run.
    reviewed: Option<Summary>,
}

/// `None` if the snapshot is as it was accepted.
pub(super) fn compare(workspace: &Workspace, name: &str, text: String) -> Option<Pending> {
    let file = format!("{SNAPSHOTS}/{name}.snap");
    let reviewed = workspace.snapshot(&format!("{file}.new")).map(Summary);
    let asserted = catching(|| {
        assert(workspace, name, &text);
        Ok(())
    });
    if asserted.is_ok() {
        // A change that was undone leaves nothing to review.
        discard_pending(workspace, name);
        return None;
    }
    let accepted = workspace.accepted(name).map(Summary);
    Some(Pending { file, accepted, new: Summary(text), reviewed })
}

/// Removes what an earlier run left pending, if it left anything.
pub(super) fn discard_pending(workspace: &Workspace, name: &str) {
    let _ = fs::remove_file(workspace.path(format!("{SNAPSHOTS}/{name}.snap.new")));
}

impl Pending {
    /// The accepted snapshot, which is empty if there is none.
    pub(super) fn old(&self) -> Summary {
        self.accepted.clone().unwrap_or(Summary(String::new()))
    }

    pub(super) fn where_it_waits(&self) -> String {
        let kind = if self.accepted.is_some() { "changed" } else { "new" };
        format!("The {kind} snapshot waits in {}.new.", self.file)
    }

    /// Makes it the accepted snapshot, and says what was done.
    pub(super) fn accept(self, workspace: &Workspace) -> Result<Vec<String>> {
        let Self { file, new, .. } = &self;
        let pending_file = format!("{file}.new");
        // insta adds the line of its assertion to a pending snapshot only.
        let pending = workspace.read(&pending_file)?;
        let kept =
            pending.split_inclusive('\n').filter(|line| !line.starts_with("assertion_line:"));
        workspace.write(file, kept.collect::<String>())?;
        fs::remove_file(workspace.path(&pending_file))?;
        let old = self.old();
        let (before, after) = (old.end(), new.end());
        let ends = if before == after { String::new() } else { format!(": {before} → {after}") };
        let mut actions = vec![format!("Accepted {file}{ends}.")];
        match &self.reviewed {
            Some(reviewed) if reviewed == new => {}
            Some(reviewed) => {
                let outline = new.outline_against(reviewed, ("pending", "accepted"));
                actions.push(format!("It is NOT what was pending:\n{outline}"));
            }
            None => {
                let outline = new.outline_against(&old, ("before", "accepted"));
                actions.push(format!("Nothing was pending, so this is what changed:\n{outline}"));
            }
        }
        Ok(actions)
    }
}

/// Finds the snapshots that belong to nothing. Accepting deletes them.
pub(crate) fn orphaned_snapshots(
    workspace: &Workspace,
    subjects: &[Subject],
    accepts: bool,
) -> Result<Finding> {
    let mut finding = Finding::new("unused snapshots".to_owned());
    let mut orphans = workspace.names(SNAPSHOTS, ".snap")?;
    for subject in subjects {
        if let Subject::Table(table) = subject {
            orphans.retain(|name| *name != table.snapshot_name());
            continue;
        }
        // A definition that is unreadable or missing has already failed, and must not cost its snapshot.
        let Ok(snapshots) = subject.snapshots(workspace) else { return Ok(finding) };
        if snapshots.is_empty() {
            orphans.retain(|name| !name.starts_with(&subject.to_string()));
        }
        for snapshot in snapshots {
            orphans.retain(|name| *name != snapshot.name);
        }
    }
    for name in orphans {
        let file = format!("{SNAPSHOTS}/{name}.snap");
        if accepts {
            fs::remove_file(workspace.path(&file))?;
            finding.actions.push(format!("Deleted {file}."));
        } else {
            finding.changes.push(Change {
                name,
                symptom: "Snapshots that belong to no entry or variant".to_owned(),
                review: format!("{file} belongs to no entry or variant; --accept deletes it."),
                ..Change::default()
            });
        }
    }
    Ok(finding)
}
