//! What verify found, as it prints it.

use std::io::{self, Write};

#[derive(Debug, Default)]
pub(super) struct Report {
    pub(super) name: String,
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
    /// Whether something kept it from being checked, so that nothing of it may be accepted.
    pub(super) is_unchecked: bool,
    /// Whether a failure already shows the first step that differs.
    pub(super) is_explained: bool,
    /// That step or term.
    pub(super) first_change: Option<String>,
    /// How the accepted walk ends, and how this one does.
    pub(super) ends: Option<[String; 2]>,
    /// Files in `target/verify/`.
    pub(super) pictures: Vec<String>,
    /// What its definition has, in words, to be compared with the others'.
    pub(super) traits: Vec<String>,
}

/// Verify goes on even if its reader, such as `head`, has gone.
pub(super) fn say(text: &str) {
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

    pub(super) fn status(&self) -> &'static str {
        match (self.failures.is_empty(), self.changes.is_empty()) {
            (false, _) => "FAILED",
            (true, false) => "CHANGED",
            (true, true) => "ok",
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let basis = if self.failures.is_empty() { self.basis.as_str() } else { "" };
        let first = format!("{:7} {}  {:56}  {basis}", self.status(), self.name, self.figures);
        let details = self
            .notes
            .iter()
            .chain(&self.failures)
            .chain(&self.changes)
            .flat_map(|detail| detail.lines());
        [first]
            .into_iter()
            .chain(details.map(|line| format!("        {line}")))
            .map(|line| line.trim_end().to_owned())
            .collect()
    }
}
