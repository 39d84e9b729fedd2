//! Says what was found: briefly on the terminal, and in full in a web page.

mod fast_paths;
mod overview;
mod page;
mod totals;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::findings::{Finding, Status};
use super::walks::StalePaths;
use crate::Workspace;

/// How much is said of a subject that passed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Nothing, unless a snapshot of it was accepted.
    Actions,
    /// Its line and its erratum.
    Headline,
    All,
}

/// Prints a line. Verify goes on even if its reader, such as `head`, has gone.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

/// What did not pass waits for the verdict, where it can be seen together.
pub(super) fn print_passes(findings: &[Finding], detail: Detail) {
    for finding in findings.iter().filter(|finding| finding.has_passed()) {
        if detail != Detail::Actions || !finding.actions.is_empty() {
            say(&lines(finding, detail).join("\n"));
        }
    }
}

pub(super) fn print_verdict(
    workspace: &Workspace,
    findings: &[Finding],
    stale: &StalePaths,
    elapsed: Duration,
) -> Result<()> {
    let overview = overview::Overview::of(findings, stale);
    for paragraph in overview.paragraphs() {
        say(&format!("\n{paragraph}"));
    }
    workspace.write(page::PAGE, page::page(&overview))?;
    totals::print(findings, fast_paths::count(stale), elapsed);
    Ok(())
}

fn label(status: Status) -> &'static str {
    match status {
        Status::Ok => "ok",
        Status::Changed => "CHANGED",
        Status::Failed => "FAILED",
        Status::NotChecked => "NOT CHECKED",
    }
}

/// A finding's line, and its details indented under that.
fn lines(finding: &Finding, detail: Detail) -> Vec<String> {
    let status = finding.status();
    let mut details: Vec<String> = Vec::new();
    if status == Status::Ok {
        details.extend(finding.erratum.clone());
    }
    if status == Status::Ok && detail == Detail::All {
        details.extend(finding.notes.clone());
    }
    details.extend(finding.actions.clone());
    details.extend(finding.failures.clone());
    details.extend(finding.changes.iter().map(|change| change.review.clone()));
    details.extend(finding.unchecked.iter().map(|what| format!("Not checked: {what}.")));

    let is_matched = status != Status::Failed && finding.unchecked.is_empty();
    let basis = if is_matched { finding.basis.as_str() } else { "" };
    let first = format!("{:7} {}  {:42}  {basis}", label(status), finding.name, finding.figures);
    let indented =
        details.iter().flat_map(|detail| detail.lines()).map(|line| format!("        {line}"));
    std::iter::once(first).chain(indented).map(|line| line.trim_end().to_owned()).collect()
}
