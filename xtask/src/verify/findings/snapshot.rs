//! The accepted snapshots and the pending ones, which insta keeps.

use std::fs;
use std::sync::Arc;

use anyhow::Result;

use super::finding::{Change, Finding};
use super::summary::Summary;
use crate::verify::subjects::Subject;
use crate::verify::supervisor::catching;
use crate::verify::walks::{self, Taken};
use crate::workspace::{SNAPSHOTS, Workspace};

/// Panics if the snapshot differs, after insta has written the pending one.
fn assert(workspace: &Workspace, name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(workspace.path(SNAPSHOTS));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Asserts every snapshot. A test calls this, so that `cargo insta test` knows them all as in use.
pub fn assert_all(workspace: &Workspace) -> Result<()> {
    let mut snapshots = Vec::new();
    for subject in Subject::all(workspace)? {
        snapshots.extend(subject.snapshots(workspace)?);
    }
    for Taken { snapshot, walked, .. } in walks::of_snapshots(snapshots) {
        assert(workspace, &snapshot.name, &Summary::of(&snapshot, walked.as_deref())?.0);
    }
    Ok(())
}

fn stored(workspace: &Workspace, file: &str) -> Option<Summary> {
    Some(Summary(insta::Snapshot::from_file(&workspace.path(file)).ok()?.as_text()?.to_string()))
}

/// A snapshot that differs from the accepted one, and has been written beside it.
pub(super) struct Pending {
    pub(super) taken: Arc<Taken>,
    /// The accepted one's file. The pending one's has `.new` after that.
    pub(super) file: String,
    /// `None` if the snapshot is new.
    pub(super) accepted: Option<Summary>,
    pub(super) new: Summary,
    /// What was pending before this run.
    reviewed: Option<Summary>,
}

/// `None` if the snapshot is as it was accepted.
pub(super) fn compare(workspace: &Workspace, taken: &Arc<Taken>) -> Result<Option<Pending>> {
    let name = &taken.snapshot.name;
    let new = Summary::of(&taken.snapshot, taken.walked.as_deref())?;
    let file = format!("{SNAPSHOTS}/{name}.snap");
    let pending_file = format!("{file}.new");
    let reviewed = stored(workspace, &pending_file);
    let asserted = catching(|| {
        assert(workspace, name, &new.0);
        Ok(())
    });
    if asserted.is_ok() {
        // A change that was undone leaves nothing to review.
        let _ = fs::remove_file(workspace.path(&pending_file));
        return Ok(None);
    }
    let accepted = stored(workspace, &file);
    Ok(Some(Pending { taken: Arc::clone(taken), file, accepted, new, reviewed }))
}

impl Pending {
    /// The accepted snapshot, which is empty if there is none.
    pub(super) fn old(&self) -> Summary {
        self.accepted.clone().unwrap_or(Summary(String::new()))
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
        let mut actions = vec![format!("Accepted {file}: {} → {}.", old.end(), new.end())];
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
