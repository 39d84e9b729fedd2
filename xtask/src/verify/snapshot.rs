//! The second layer: a readable summary of our own output, kept by insta.

use std::{fs, panic};

use anyhow::Result;

use super::report::Report;
use super::review;
use super::subject::{Snapshot, Subject};
use super::summary::Summary;
use super::walks::Walks;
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
    for subject in Subject::all(workspace)? {
        for snapshot in subject.snapshots(workspace)? {
            assert(workspace, &snapshot.name, &Summary::of(&snapshot, &mut Walks::new(true))?.0);
        }
    }
    Ok(())
}

fn stored(workspace: &Workspace, file: &str) -> Option<Summary> {
    Some(Summary(insta::Snapshot::from_file(&workspace.path(file)).ok()?.as_text()?.to_string()))
}

/// Compares a summary with its snapshot. One that differs is left pending, or is accepted.
pub(super) fn compare(
    workspace: &Workspace,
    snapshot: &Snapshot,
    new: &Summary,
    accept: bool,
    report: &mut Report,
) -> Result<()> {
    let file = format!("{SNAPSHOTS}/{}.snap", snapshot.name);
    let pending_file = format!("{file}.new");
    let old = stored(workspace, &file);
    let reviewed = stored(workspace, &pending_file);
    // The review below says more than the panic's message would.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let is_same =
        panic::catch_unwind(panic::AssertUnwindSafe(|| assert(workspace, &snapshot.name, &new.0)))
            .is_ok();
    panic::set_hook(hook);
    if is_same {
        // A change that was undone leaves nothing to review.
        let _ = fs::remove_file(workspace.path(&pending_file));
        return Ok(());
    }
    let is_new = old.is_none();
    let old = old.unwrap_or(Summary(String::new()));
    report.ends.get_or_insert([old.end(), new.end()]);
    if accept && !report.is_unchecked {
        // insta adds the line of its assertion to a pending snapshot only.
        let pending = workspace.read(&pending_file)?;
        let kept =
            pending.split_inclusive('\n').filter(|line| !line.starts_with("assertion_line:"));
        workspace.write(&file, kept.collect::<String>())?;
        fs::remove_file(workspace.path(&pending_file))?;
        report.actions.push(format!("Accepted {file}: {} → {}.", old.end(), new.end()));
        report.actions.extend(match reviewed {
            Some(reviewed) if reviewed == *new => None,
            Some(reviewed) => Some(format!(
                "It is NOT what was pending:\n{}",
                review::outline(&reviewed, new, ("pending", "accepted"))
            )),
            None => Some(format!(
                "Nothing was pending, so this is what changed:\n{}",
                review::outline(&old, new, ("before", "accepted"))
            )),
        });
        return Ok(());
    }
    let held = if accept { "It is not accepted, because it could not be checked. " } else { "" };
    let mut lines = vec![review::outline(&old, new, ("accepted", "pending"))];
    if !is_new && !report.is_explained {
        lines.push(
            review::locate(workspace, snapshot, &old, new, report)
                .unwrap_or_else(|error| format!("The first change cannot be shown: {error:#}")),
        );
    }
    lines.push(format!(
        "{held}The {} snapshot waits in {pending_file}.",
        if is_new { "new" } else { "changed" }
    ));
    report.changes.push(lines.join("\n"));
    Ok(())
}

/// Finds the snapshots that belong to nothing. Accepting deletes them.
pub(super) fn sweep_stale(
    workspace: &Workspace,
    subjects: &[Subject],
    accept: bool,
) -> Result<Report> {
    let mut report = Report::new("stale snapshots".to_owned());
    let mut stale = workspace.names(SNAPSHOTS, ".snap")?;
    for subject in subjects {
        // A definition that is unreadable or missing has already failed, and must not cost its snapshot.
        let Ok(snapshots) = subject.snapshots(workspace) else { return Ok(report) };
        if snapshots.is_empty() {
            stale.retain(|name| !name.starts_with(&subject.to_string()));
        }
        for snapshot in snapshots {
            stale.retain(|name| *name != snapshot.name);
        }
    }
    for name in stale {
        let file = format!("{SNAPSHOTS}/{name}.snap");
        if accept {
            fs::remove_file(workspace.path(&file))?;
            report.actions.push(format!("Deleted {file}."));
        } else {
            let change = format!("{file} belongs to no entry or variant; --accept deletes it.");
            report.changes.push(change);
        }
    }
    Ok(report)
}
