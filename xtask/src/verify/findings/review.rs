//! Says what has changed in a snapshot, where, and why.

use anyhow::Result;
use trapped_knight_catalog::{List, Sequence};
use trapped_knight_measure::Fork;
use trapped_knight_walker::{Pace, Setup, Square, Walk};

use super::finding::{Change, Finding};
use super::snapshot::Pending;
use super::summary::Summary;
use super::{Inquiry, pictures};
use crate::verify::subjects::Snapshot;
use crate::verify::supervisor::catching;
use crate::verify::walks::{Walked, step_cost, with_max_steps};

/// The step that gives the term after the first `before`, or else that term.
pub(super) fn place(sequence: Option<&Sequence>, offset: i64, before: u64) -> String {
    match sequence.filter(|sequence| sequence.list() == Some(List::Path)) {
        Some(sequence) => format!("step {}", before / sequence.columns().len() as u64),
        None => format!("term {}", i128::from(offset) + i128::from(before)),
    }
}

pub(super) fn of(inquiry: Inquiry, pending: &Pending, finding: &mut Finding) -> Change {
    let Pending { taken, new, .. } = pending;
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
            lines.push(new.outline_against(&old, ("accepted", "pending")));
            if pending.accepted.is_some() {
                let located = catching(|| Review::new(inquiry, pending, walked)?.locate(finding));
                let located = located.unwrap_or_else(|error| {
                    Located::nowhere(format!("The first change cannot be shown: {error:#}"))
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
    let kind = if pending.accepted.is_some() { "changed" } else { "new" };
    lines.push(format!("The {kind} snapshot waits in {}.new.", pending.file));
    Change {
        name: if finding.is_variant { finding.name.clone() } else { taken.snapshot.name.clone() },
        is_as_worded,
        is_from_the_code: pending.accepted.is_some() && old.rule_lines().eq(new.rule_lines()),
        symptom: symptom(pending),
        first_difference,
        before: old.end(),
        after: new.end(),
        review: lines.join("\n"),
    }
}

fn symptom(Pending { taken, accepted, new, .. }: &Pending) -> String {
    match (&taken.walked, accepted) {
        (Err(error), _) => format!("Cannot be walked, because {error}"),
        (_, None) => "New snapshots".to_owned(),
        (Ok(walked), Some(old)) if walked.single.is_none() && !new.has_the_terms_of(old) => {
            "Sweeps with other terms".to_owned()
        }
        (_, Some(old)) if !new.has_the_terms_of(old) => "Walks with other terms".to_owned(),
        (_, Some(old)) => match new.facts_changed_from(old)[..] {
            [] => "The same terms and facts, under another rule".to_owned(),
            [only] => format!("The same terms, and another {only}"),
            _ => "The same terms, and other facts".to_owned(),
        },
    }
}

/// Where a change is, and the lines that say so.
struct Located {
    place: Option<String>,
    lines: Vec<String>,
}

impl Located {
    fn nowhere(line: String) -> Self {
        Self { place: None, lines: vec![line] }
    }
}

struct Review<'a> {
    inquiry: Inquiry<'a>,
    pending: &'a Pending,
    walked: &'a Walked,
    old: Summary,
    sequence: Sequence,
}

impl<'a> Review<'a> {
    fn new(inquiry: Inquiry<'a>, pending: &'a Pending, walked: &'a Walked) -> Result<Self> {
        let sequence = by_definition(inquiry, &pending.taken.snapshot)?;
        Ok(Self { inquiry, pending, walked, old: pending.old(), sequence })
    }

    /// A snapshot shows only its first terms, so the accepted walk is taken again where it can be.
    fn locate(&self, finding: &mut Finding) -> Result<Located> {
        let taken = &self.pending.taken;
        // After an edit to the rule, the accepted rule still gives the accepted walk.
        if let Some(definition) = self.old.definition()
            && definition != taken.snapshot.definition
            && let accepted = (Snapshot { definition, ..taken.snapshot.clone() })
            && let Ok(before) = Walked::of(&accepted, Pace::Definition, self.inquiry.control)
            && Summary::of(&accepted, Ok(&before))? == self.old
        {
            return match self.by_paths(&by_definition(self.inquiry, &accepted)?, finding)? {
                Some(located) => Ok(located),
                None => self.by_terms(&before.terms.values, finding),
            };
        }
        // After an edit to the code, a fast path that the edit passed by may still give it.
        if let Some(stale) = &taken.stale
            && let Some(before) = &stale.walked
            && Summary::of(&taken.snapshot, Ok(before))? == self.old
        {
            let has_other_terms = before.terms.values != self.walked.terms.values;
            let has_other_squares = last_number(before) != last_number(self.walked);
            return match (stale.step, self.sequence.setup()) {
                (Some(step), Some(setup)) if has_other_squares && !has_other_terms => {
                    at_step(setup, step)
                }
                _ => self.by_terms(&before.terms.values, finding),
            };
        }
        if self.old.terms() == self.pending.new.terms() {
            return Ok(self.by_digests());
        }
        self.by_terms(&self.old.terms(), finding)
    }

    fn place(&self, before: u64) -> String {
        place(Some(&self.sequence), self.offset(), before)
    }

    fn offset(&self) -> i64 {
        self.pending.new.offset().or(self.old.offset()).unwrap_or(1)
    }

    fn by_digests(&self) -> Located {
        let Some((first, last)) = self.old.first_other_stretch(&self.pending.new) else {
            return Located::nowhere("The terms that the snapshot covers are the same.".to_owned());
        };
        let stretch = format!("between {} and {}", self.place(first - 1), self.place(last - 1));
        let line =
            format!("The first change lies {stretch}, of which the snapshot keeps a digest.");
        Located { place: Some(stretch), lines: vec![line] }
    }

    fn by_terms(&self, before: &[i64], finding: &mut Finding) -> Result<Located> {
        let after = &self.walked.terms.values;
        if before == after {
            return Ok(self.by_digests());
        }
        let position = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let term = |terms: &[i64]| terms.get(position).map_or("missing".to_owned(), i64::to_string);
        let index = i128::from(self.offset()) + position as i128;
        let (was, is) = (term(before), term(after));
        let mut lines =
            vec![format!("Term {index} is the first that differs: it was {was}, and is {is}.")];
        lines.extend(self.sequence.explain_term(position as u64)?.map(|why| why.to_string()));
        let earlier = pictures::Earlier { label: "accepted", terms: before, shared: position };
        let name = &self.pending.taken.snapshot.name;
        let workspace = self.inquiry.workspace;
        lines.extend(pictures::against_terms(workspace, name, &self.sequence, earlier, finding)?);
        Ok(Located { place: Some(self.place(position as u64)), lines })
    }

    /// `None` unless both are single walks, and they part.
    fn by_paths(&self, accepted: &Sequence, finding: &mut Finding) -> Result<Option<Located>> {
        let snapshot = &self.pending.taken.snapshot;
        let bounded = |sequence: &Sequence| {
            Some(with_max_steps(sequence.setup()?, snapshot.budget() / step_cost(sequence)))
        };
        let (Some(before), Some(after)) = (bounded(accepted), bounded(&self.sequence)) else {
            return Ok(None);
        };
        let Some(Fork { step, to, explanations, .. }) = Fork::between(&before, &after)? else {
            return Ok(None);
        };
        let [was, is] = to.map(|to: Option<Square>| {
            to.map_or("trapped".to_owned(), |to| format!("on {}", to.number))
        });
        let index = i128::from(self.sequence.first_index()?) + i128::from(step);
        let mut lines = vec![format!(
            "It leaves the accepted walk at step {step}, term {index}: it was {was}, and is now {is}."
        )];
        if let Some([old, new]) = explanations {
            lines.push(new.to_string());
            lines.push(format!("Before, it was {was} because {}.", old.reason));
        }
        let workspace = self.inquiry.workspace;
        lines.push(pictures::of_walks(
            workspace,
            &snapshot.name,
            [&before, &after],
            step,
            finding,
        )?);
        Ok(Some(Located { place: Some(format!("step {step}")), lines }))
    }
}

fn last_number(walked: &Walked) -> Option<i64> {
    Some(walked.single.as_ref()?.ending.last.number.0)
}

fn by_definition(inquiry: Inquiry, snapshot: &Snapshot) -> Result<Sequence> {
    Ok(snapshot.runnable().compile()?.at_pace(Pace::Definition).under(inquiry.control))
}

/// For a walk that goes elsewhere at a step that none of its terms shows.
fn at_step(setup: &Setup, step: u64) -> Result<Located> {
    let mut walk = Walk::new(setup)?;
    walk.advance(step.saturating_sub(1))?;
    let line = format!("Its terms are the same, but it leaves the accepted walk at step {step}.");
    Ok(Located {
        place: Some(format!("step {step}")),
        lines: vec![line, walk.explain()?.to_string()],
    })
}
