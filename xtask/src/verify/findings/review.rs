//! Says what has changed in the snapshot of a walk.

use super::Inquiry;
use super::finding::{Change, Finding, Kind, Status};
use super::locate::{Located, Search};
use super::snapshot::Pending;
use crate::verify::supervisor::{Failure, catching};
use crate::verify::walks::Taken;

pub(super) fn of(
    inquiry: Inquiry,
    taken: &Taken,
    pending: &Pending,
    finding: &mut Finding,
) -> Change {
    let new = &pending.new;
    let old = pending.old();
    let is_as_worded = taken.snapshot.is_entry && taken.snapshot.name != finding.name;
    let mut first_difference = finding.departure.clone().filter(|_| !is_as_worded);
    let mut lines = Vec::new();
    if is_as_worded {
        lines.push("The walk as the entry words it:".to_owned());
    }
    match &taken.walked {
        // The evidence has already shown and explained the first term that differs.
        Ok(_) if first_difference.is_some() => lines.extend(new.changes_from(&old)),
        Ok(walked) => {
            if finding.has_another_path && !is_as_worded && finding.status() == Status::Failed {
                lines.extend(new.changes_from(&old));
            } else {
                lines.push(new.outline_against(&old, ("accepted", "pending")));
            }
            if pending.accepted.is_some() {
                let located =
                    catching(|| Search::new(inquiry, taken, pending, walked)?.locate(finding));
                let located = located.unwrap_or_else(|error| {
                    Located::nowhere(format!(
                        "The first change cannot be shown: {}",
                        crate::in_words(&error)
                    ))
                });
                first_difference = located.place;
                lines.extend(located.lines);
            }
        }
        Err(_) => lines.extend(new.changes_from(&old)),
    }
    if inquiry.mode.accepts {
        lines.push("It is not accepted, because it could not be checked.".to_owned());
    }
    lines.push(pending.where_it_waits());
    Change {
        name: if finding.kind == Kind::Variant {
            finding.name.clone()
        } else {
            taken.snapshot.name.clone()
        },
        is_as_worded,
        is_from_the_code: pending.accepted.is_some() && old.rule_lines().eq(new.rule_lines()),
        is_a_cause: false,
        symptom: symptom(taken, pending),
        first_difference,
        before: old.end(),
        after: new.end(),
        review: lines.join("\n"),
    }
}

fn symptom(taken: &Taken, Pending { accepted, new, .. }: &Pending) -> String {
    match (&taken.walked, accepted) {
        (Err(Failure::Error(error)), _) => format!("Cannot be walked, because {error}"),
        (_, None) => "New snapshots".to_owned(),
        (Ok(walked), Some(old)) if walked.single.is_none() && !new.has_the_terms_of(old) => {
            "Sweeps with other terms".to_owned()
        }
        (_, Some(old)) if !new.has_the_terms_of(old) => "Walks with other terms".to_owned(),
        (_, Some(old)) if new.has_another_path(old) => "The same terms, on another path".to_owned(),
        (_, Some(old)) => match new.facts_changed_from(old)[..] {
            [] => "The same terms and facts".to_owned(),
            [only] => format!("The same terms, and another {only}"),
            _ => "The same terms, and other facts".to_owned(),
        },
    }
}
