//! The second layer: a readable summary of our own output, kept by insta.

use std::fs;
use std::panic;

use anyhow::Result;
use trapped_knight::catalog::Definition;
use trapped_knight::walker::Walk;

use super::diff;
use super::output::Output;
use super::report::Report;
use super::subject::Subject;
use crate::fixture::sha256;
use crate::workspace::{SNAPSHOTS, Workspace};

/// The most steps of a walk, and the most terms, that a snapshot covers; a sweep gets ten times
/// the steps. A variant has no evidence to go further. `--full` changes neither.
fn reach(subject: &Subject) -> u64 {
    if matches!(subject, Subject::Variant(_)) { 1_000_000 } else { 120_000 }
}

const TERMS_SHOWN: usize = 1200;
const TERMS_PER_LINE: usize = 10;
const DIFF_LINES: usize = 40;

/// The text of a snapshot, and its figures for the report.
fn summarize(definition: &Definition, reach: u64) -> Result<(String, String)> {
    let sequence = definition.compile()?;
    let output = Output::of(&sequence, reach as usize, (10 * reach).into())?;
    let (count, is_cut) =
        (output.values.len(), output.is_over_budget || output.values.len() == reach as usize);
    let mut figures = format!("{count} terms");
    let mut lines: Vec<String> =
        definition.to_string().lines().skip(1).map(|option| format!("rule: {option}")).collect();
    if let Some(setup) = sequence.setup() {
        let limit = setup.max_steps().map_or(reach, |limit| limit.min(reach));
        let mut walk = Walk::new(&setup.clone().with_max_steps(Some(limit)))?;
        let ending = walk.finish()?;
        lines.extend([format!("walk: {ending}"), format!("largest square: {}", walk.largest())]);
        figures += &format!(", {ending}");
    }
    lines.push(format!("terms: {}{count}", if is_cut { "the first " } else { "" }));
    lines.extend([format!("SHA-256 of their b-file: {}", sha256(&output.bfile()?)), String::new()]);
    for (row, values) in (0..).zip(output.values[..count.min(TERMS_SHOWN)].chunks(TERMS_PER_LINE)) {
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        lines.push(format!(
            "a({}..): {}",
            i128::from(output.offset) + row * TERMS_PER_LINE as i128,
            values.join(" ")
        ));
    }
    lines.extend(
        (count > TERMS_SHOWN)
            .then(|| format!("… and {} more, which the digest covers", count - TERMS_SHOWN)),
    );
    Ok((lines.join("\n").trim().to_owned(), figures))
}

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
        for (name, definition) in subject.definitions(workspace)? {
            assert(workspace, &name, &summarize(&definition, reach(&subject))?.0);
        }
    }
    Ok(())
}

pub(super) fn compare(workspace: &Workspace, subject: &Subject, report: &mut Report) -> Result<()> {
    for (name, definition) in subject.definitions(workspace)? {
        let ((text, figures), file) =
            (summarize(&definition, reach(subject))?, format!("{SNAPSHOTS}/{name}.snap"));
        if matches!(subject, Subject::Variant(_)) {
            (report.figures, report.basis) = (figures, "its snapshot only".to_owned());
        }
        let stored = insta::Snapshot::from_file(&workspace.path(&file)).ok();
        let old = stored.and_then(|stored| stored.as_text().map(ToString::to_string));
        // The diff below says more than the panic's message would.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let is_accepted = panic::catch_unwind(|| assert(workspace, &name, &text)).is_ok();
        panic::set_hook(hook);
        if is_accepted {
            report.notes.extend((old.as_ref() != Some(&text)).then(|| format!("Accepted {file}.")));
            // A change that was undone leaves nothing to review.
            let _ = fs::remove_file(workspace.path(format!("{file}.new")));
        } else {
            let diff = diff::short(
                ("accepted", "pending"),
                &old.map_or(String::new(), |old| old + "\n"),
                &(text + "\n"),
                DIFF_LINES,
            );
            report
                .changes
                .push(format!("The snapshot has changed, and waits in {file}.new:\n{diff}"));
        }
    }
    Ok(())
}

/// Finds the snapshots that belong to nothing. Accepting deletes them.
pub(super) fn sweep_stale(
    workspace: &Workspace,
    subjects: &[Subject],
    accept: bool,
) -> Result<Option<Report>> {
    // A definition that cannot be read has already failed, and must not cost its snapshot.
    let Ok(definitions) =
        subjects.iter().map(|subject| subject.definitions(workspace)).collect::<Result<Vec<_>>>()
    else {
        return Ok(None);
    };
    let mut report = Report::new("stale snapshots".to_owned());
    for name in workspace.names(SNAPSHOTS, ".snap")? {
        let file = format!("{SNAPSHOTS}/{name}.snap");
        if definitions.iter().flatten().any(|(used, _)| *used == name) {
            continue;
        } else if accept {
            fs::remove_file(workspace.path(&file))?;
            report.notes.push(format!("Deleted {file}."));
        } else {
            report
                .changes
                .push(format!("{file} belongs to no entry or variant; --accept deletes it."));
        }
    }
    Ok(Some(report).filter(|report| !report.notes.is_empty() || !report.has_passed()))
}
