//! What did not pass: the cause, the few reviews that explain it, the rest in groups, and the fast
//! paths that are stale.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Detail, fast_paths, lines};
use crate::verify::findings::{Finding, Kind, Status, cut};
use crate::verify::walks::StalePaths;

/// Up to this many subjects each get their whole review.
const FEW: usize = 3;
/// With more, this many get a review, of up to so many lines.
const REVIEWS: usize = 2;
const REVIEW_LINES: usize = 36;
const MAX_GROUPS: usize = 8;
const NAMES_PER_GROUP: usize = 8;

pub(super) struct Overview<'a> {
    all: &'a [Finding],
    /// The tables in which a word has changed, or fails. They are causes, and so come first.
    pub(super) causes: Vec<&'a Finding>,
    /// The others that did not pass.
    pub(super) unhappy: Vec<&'a Finding>,
    stale: &'a StalePaths,
}

/// Subjects that did not pass for the same reason.
struct Group<'a> {
    heading: String,
    members: Vec<&'a Finding>,
}

impl<'a> Overview<'a> {
    pub(super) fn of(all: &'a [Finding], stale: &'a StalePaths) -> Self {
        let is_a_cause = |finding: &&Finding| {
            let has_failed = finding.kind == Kind::Table && finding.status() == Status::Failed;
            has_failed || finding.changes.iter().any(|change| change.is_a_cause)
        };
        let (causes, unhappy) =
            all.iter().filter(|finding| !finding.has_passed()).partition(is_a_cause);
        Self { all, causes, unhappy, stale }
    }

    /// What the terminal shows.
    pub(super) fn paragraphs(&self) -> Vec<String> {
        let whole = |finding: &&Finding| lines(finding, Detail::All).join("\n");
        let mut paragraphs: Vec<String> = self.causes.iter().map(whole).collect();
        paragraphs.extend(self.cause());
        if self.unhappy.len() <= FEW {
            paragraphs.extend(self.unhappy.iter().map(whole));
        } else {
            let reviewed = self.reviewed();
            let short =
                |finding: &&Finding| cut(lines(finding, Detail::All), REVIEW_LINES).join("\n");
            paragraphs.extend(reviewed.iter().map(short));
            paragraphs.push(self.the_rest(&reviewed));
        }
        paragraphs.extend(self.fast_paths());
        paragraphs
    }

    /// Whether the code or a rule was edited, and what sets apart the subjects that it changed.
    pub(super) fn cause(&self) -> Option<String> {
        let changes = || self.unhappy.iter().flat_map(|finding| &finding.changes);
        let from_the_code = changes().filter(|change| change.is_from_the_code).count();
        let mut sentences = Vec::new();
        if from_the_code > 0 {
            let snapshots = counted(from_the_code, "snapshot differs", "snapshots differ");
            sentences
                .push(format!("The code has changed: {snapshots} under the same rule as before."));
        } else if self.unhappy.len() > FEW && changes().count() > 0 {
            let snapshots = counted(changes().count(), "snapshot is", "snapshots are");
            sentences.push(format!("The rules have changed: {snapshots} new or different."));
        }
        if self.unhappy.len() > FEW {
            sentences.extend(self.shared_traits());
        }
        (!sentences.is_empty()).then(|| sentences.join("\n"))
    }

    /// A sentence for each trait that most of the changed subjects have, and few of the others.
    fn shared_traits(&self) -> Vec<String> {
        let walks = self.all.iter().filter(|finding| finding.kind != Kind::Table);
        let (changed, others): (Vec<&Finding>, Vec<&Finding>) =
            walks.partition(|finding| !finding.changes.is_empty());
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        for name in changed.iter().flat_map(|finding| &finding.traits) {
            *counts.entry(name).or_default() += 1;
        }
        // Geometry has no rule, and so nothing to share.
        let others: Vec<_> = others.into_iter().filter(|other| !other.traits.is_empty()).collect();
        let mut sentences = Vec::new();
        for (name, count) in counts {
            let elsewhere = others.iter().filter(|other| other.traits.contains(name)).count();
            if 4 * count > 3 * changed.len() && 4 * elsewhere <= others.len() {
                let elsewhere = match elsewhere {
                    0 => "No other has".to_owned(),
                    _ => format!("Of the other {}, only {elsewhere} have", others.len()),
                };
                sentences.push(format!(
                    "{count} of the {} that changed have {name}. {elsewhere} that.",
                    changed.len()
                ));
            }
        }
        sentences
    }

    /// The largest group first.
    fn groups(&self) -> Vec<Group<'a>> {
        let mut by_heading: BTreeMap<String, Vec<&Finding>> = BTreeMap::new();
        for &finding in &self.unhappy {
            let heading = match (finding.changes.first(), finding.cut) {
                (Some(change), _) => change.symptom.clone(),
                _ if finding.status() == Status::Failed => {
                    "Fail, with their snapshots unchanged".to_owned()
                }
                (_, Some(cut)) => format!("NOT CHECKED, because {cut}"),
                _ => "NOT CHECKED in full, because that needs the fast paths".to_owned(),
            };
            by_heading.entry(heading).or_default().push(finding);
        }
        let group = |(heading, members)| Group { heading, members };
        let mut groups: Vec<Group> = by_heading.into_iter().map(group).collect();
        groups.sort_by_key(|group| Reverse(group.members.len()));
        groups
    }

    /// One from the largest group that has changed, and one from another, with pictures if possible.
    /// More of one group would say the same again.
    fn reviewed(&self) -> Vec<&'a Finding> {
        let mut firsts: Vec<&Finding> =
            self.groups().iter().map(|group| group.members[0]).collect();
        firsts.retain(|finding| {
            finding.status() != Status::NotChecked && finding.kind != Kind::Table
        });
        firsts.sort_by_key(|finding| finding.changes.is_empty());
        if let Some(others) = firsts.get_mut(1..) {
            others.sort_by_key(|finding| finding.pictures.is_empty());
        }
        firsts.truncate(REVIEWS);
        firsts
    }

    fn the_rest(&self, reviewed: &[&Finding]) -> String {
        let is_reviewed =
            |finding: &&Finding| reviewed.iter().any(|other| other.name == finding.name);
        let mut groups = Vec::new();
        for Group { heading, mut members } in self.groups() {
            members.retain(|finding| !is_reviewed(finding));
            if !members.is_empty() {
                groups.push(format!("{:4}  {heading}:\n      {}", members.len(), names(&members)));
            }
        }
        let heading = if reviewed.is_empty() { "What did not pass" } else { "The rest" };
        format!("{heading}:\n{}", cut(groups, MAX_GROUPS).join("\n"))
    }

    pub(super) fn fast_paths(&self) -> Option<String> {
        fast_paths::paragraph(self.stale, self.all)
    }
}

fn names(findings: &[&Finding]) -> String {
    let name = |finding: &&Finding| match &finding.changes[..] {
        [only] if only.is_as_worded => format!("{} (as worded)", finding.name),
        _ => finding.name.clone(),
    };
    let shown = findings.iter().take(NAMES_PER_GROUP).map(name);
    let shown = shown.collect::<Vec<_>>().join(", ");
    if findings.len() > NAMES_PER_GROUP { format!("{shown}, …") } else { shown }
}

pub(super) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
