//! What verify found, as it prints it.

use std::io::{self, Write};
use std::time::Duration;

#[derive(Debug, Default)]
pub(super) struct Report {
    name: String,
    /// The terms, the steps and the last square.
    pub(super) figures: String,
    /// What the match rests on.
    pub(super) basis: String,
    pub(super) has_official_digest: bool,
    /// Whether something was left for `--full`.
    pub(super) is_partial: bool,
    pub(super) notes: Vec<String>,
    pub(super) failures: Vec<String>,
    /// Snapshots that differ or are new, which unlike failures can be accepted.
    pub(super) changes: Vec<String>,
}

/// Verify goes on even if its reader, such as `head`, has gone.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

impl Report {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub(super) fn take(&mut self, result: anyhow::Result<()>) {
        let failure = result.err().map(|error| format!("{error:#}"));
        self.failures.extend(failure.filter(|failure| !self.failures.contains(failure)));
    }

    pub(super) fn has_passed(&self) -> bool {
        self.failures.is_empty() && self.changes.is_empty()
    }

    pub(super) fn print(&self) {
        let (status, basis) = match (self.failures.is_empty(), self.changes.is_empty()) {
            (false, _) => ("FAILED", ""),
            (true, false) => ("CHANGED", self.basis.as_str()),
            (true, true) => ("ok", self.basis.as_str()),
        };
        say(format!("{status:7} {}  {:56}  {basis}", self.name, self.figures).trim_end());
        for line in self
            .notes
            .iter()
            .chain(&self.failures)
            .chain(&self.changes)
            .flat_map(|detail| detail.lines())
        {
            say(format!("        {line}").trim_end());
        }
    }
}

pub(super) fn print_totals(reports: &[Report], elapsed: Duration) {
    let count = |test: fn(&Report) -> bool| reports.iter().filter(|report| test(report)).count();
    let (passed, partial) = (count(Report::has_passed), count(|report| report.is_partial));
    let digests = count(|report| report.has_official_digest);
    say(&format!(
        "\n{digests} official digests match. The b-files are in target/verify/. It took {elapsed:.1?}."
    ));
    if partial > 0 {
        say(&format!(
            "Costly facts or terms of {partial} entries were skipped; `cargo xtask verify --full` checks them."
        ));
    }
    let failed: Vec<&str> = reports
        .iter()
        .filter(|report| !report.failures.is_empty())
        .map(|report| &*report.name)
        .collect();
    if !failed.is_empty() {
        say(&format!("Failed, which accepting snapshots cannot mend: {}.", failed.join(", ")));
    }
    if count(|report| !report.changes.is_empty()) > 0 {
        say(
            "Snapshots changed. Review them with `cargo insta review`, or take them all with `cargo xtask verify --accept`.",
        );
    }
    say(&format!("verify: {passed} passed, {} failed", reports.len() - passed));
}
