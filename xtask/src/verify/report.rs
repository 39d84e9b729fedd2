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
    pub(super) rests_on_limit: bool,
    pub(super) is_variant: bool,
    /// How many published terms it was found to have.
    pub(super) terms_checked: usize,
    /// What stands under its first line even in a short verdict.
    pub(super) warning: Option<String>,
    pub(super) notes: Vec<String>,
    /// What `--accept` has done.
    pub(super) actions: Vec<String>,
    /// The kernel that disagrees with the rules.
    pub(super) wrong_kernel: Option<&'static str>,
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
    /// The headings of [`cells`](Self::cells).
    pub(super) const COLUMNS: [&str; 5] = ["", "", "first change", "before", "after"];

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

    /// Its row in a table of what did not pass.
    pub(super) fn cells(&self) -> [&str; 5] {
        let [before, after] = self.ends.as_ref().map_or(["", ""], |ends| [&ends[0], &ends[1]]);
        let otherwise = if self.wrong_kernel.is_some() { "a kernel disagrees" } else { "" };
        [
            self.status(),
            &self.name,
            self.first_change.as_deref().unwrap_or(otherwise),
            before,
            after,
        ]
    }

    /// Its verdict, with only what must not be missed.
    pub(super) fn headline(&self) -> Vec<String> {
        self.with_details(self.warning.iter().chain(&self.actions))
    }

    /// Its verdict, with every detail.
    pub(super) fn lines(&self) -> Vec<String> {
        let remarks = self.warning.iter().chain(&self.notes).chain(&self.actions);
        self.with_details(remarks.chain(&self.failures).chain(&self.changes))
    }

    fn with_details<'a>(&self, details: impl Iterator<Item = &'a String>) -> Vec<String> {
        let basis = if self.failures.is_empty() { self.basis.as_str() } else { "" };
        let first = format!("{:7} {}  {:42}  {basis}", self.status(), self.name, self.figures);
        let details =
            details.flat_map(|detail| detail.lines()).map(|line| format!("        {line}"));
        std::iter::once(first).chain(details).map(|line| line.trim_end().to_owned()).collect()
    }
}
