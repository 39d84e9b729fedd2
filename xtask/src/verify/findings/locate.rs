//! Finds the first change in a walk, explains it and draws it.
//!
//! A walk is its path, so a change of path is looked for before a change of terms.

use anyhow::Result;
use trapped_knight_catalog::{List, Sequence};
use trapped_knight_measure::Fork;
use trapped_knight_walker::{Pace, Setup, Walk};

use super::finding::Finding;
use super::snapshot::Pending;
use super::summary::{Stretch, Summary};
use super::{Inquiry, pictures};
use crate::verify::subjects::Snapshot;
use crate::verify::walks::{Stale, Taken, Walked, step_cost, text};

/// The step that gives the term after the first `before`, or else that term.
pub(super) fn place(sequence: Option<&Sequence>, offset: i64, before: u64) -> String {
    match sequence.filter(|sequence| sequence.list() == Some(List::Path)) {
        Some(sequence) => format!("step {}", before / sequence.columns().len() as u64),
        None => format!("term {}", i128::from(offset) + i128::from(before)),
    }
}

/// Where a change is, and the lines that say so.
pub(super) struct Located {
    pub(super) place: Option<String>,
    pub(super) lines: Vec<String>,
}

impl Located {
    pub(super) fn nowhere(line: String) -> Self {
        Self { place: None, lines: vec![line] }
    }

    fn between(first: String, last: String) -> Self {
        let stretch = format!("between {first} and {last}");
        let line =
            format!("The first change lies {stretch}, of which the snapshot keeps a digest.");
        Self { place: Some(stretch), lines: vec![line] }
    }
}

pub(super) struct Search<'a> {
    inquiry: Inquiry<'a>,
    taken: &'a Taken,
    walked: &'a Walked,
    old: Summary,
    new: &'a Summary,
    sequence: Sequence,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        inquiry: Inquiry<'a>,
        taken: &'a Taken,
        pending: &'a Pending,
        walked: &'a Walked,
    ) -> Result<Self> {
        let sequence = by_definition(inquiry, &taken.snapshot)?;
        Ok(Self { inquiry, taken, walked, old: pending.old(), new: &pending.new, sequence })
    }

    /// A snapshot shows only its first squares, so the accepted walk is taken again where it can be.
    pub(super) fn locate(&self, finding: &mut Finding) -> Result<Located> {
        let snapshot = &self.taken.snapshot;
        // After an edit to the rule, the accepted rule still gives the accepted walk.
        if let Some(definition) = self.old.definition()
            && definition != snapshot.definition
            && let accepted = (Snapshot { definition, ..snapshot.clone() })
            && let Ok(before) = Walked::of(&accepted, Pace::Definition, self.inquiry.control)
            && text::of_walk(&accepted, &before) == self.old.0
        {
            return match self.by_paths(&by_definition(self.inquiry, &accepted)?, finding)? {
                Some(located) => Ok(located),
                None => self.by_terms(&before.terms.values, finding),
            };
        }
        if self.new.shows_other_squares(&self.old) {
            return self.by_squares(finding);
        }
        let shows_other_terms = self.old.terms() != self.new.terms();
        if shows_other_terms && self.sequence.lists_squares() {
            return self.by_terms(&self.old.terms(), finding);
        }
        if let Some(stretch) = self.old.first_other_steps(self.new) {
            return self.within(stretch, finding);
        }
        // After an edit to the code, a fast path that the edit passed by may still give the old terms.
        if let Some(before) = self.stale().and_then(|stale| stale.walked.as_ref())
            && text::of_walk(snapshot, before) == self.old.0
        {
            return self.by_terms(&before.terms.values, finding);
        }
        if shows_other_terms {
            self.by_terms(&self.old.terms(), finding)
        } else {
            Ok(self.by_digests())
        }
    }

    fn stale(&self) -> Option<&Stale> {
        self.taken.stale.as_ref().ok()?.as_ref()
    }

    fn place(&self, before: u64) -> String {
        place(Some(&self.sequence), self.offset(), before)
    }

    fn offset(&self) -> i64 {
        self.new.offset().or(self.old.offset()).unwrap_or(1)
    }

    fn by_digests(&self) -> Located {
        match self.old.first_other_terms(self.new) {
            Some(Stretch { first, last }) => {
                Located::between(self.place(first - 1), self.place(last - 1))
            }
            None => Located::nowhere(
                "No square or term that the snapshot covers has changed.".to_owned(),
            ),
        }
    }

    /// For a path that changes among the squares that both snapshots show.
    fn by_squares(&self, finding: &mut Finding) -> Result<Located> {
        let (before, after) = (self.old.squares(), self.new.squares());
        let step = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        let on = |squares: &[i64]| {
            squares.get(step).map_or("at its end".to_owned(), |number| format!("on {number}"))
        };
        let (was, is) = (on(&before), on(&after));
        let mut lines = vec![format!(
            "It leaves the accepted walk at step {step}: it was {was}, and is now {is}."
        )];
        let path = self.sequence.squares_of_path()?;
        lines.extend(path.explain_term(step as u64)?.map(|why| why.to_string()));
        let earlier = pictures::Earlier { label: "accepted", terms: &before, shared: step };
        let (workspace, name) = (self.inquiry.workspace, &self.taken.snapshot.name);
        lines.extend(pictures::against_terms(workspace, name, &path, earlier, finding)?);
        Ok(Located { place: Some(format!("step {step}")), lines })
    }

    /// For a path that changes within a later stretch. A kernel that the edit passed by may show where.
    fn within(&self, Stretch { first, last }: Stretch, finding: &mut Finding) -> Result<Located> {
        let between = Located::between(format!("step {first}"), format!("step {last}"));
        let Some(Stale { step: Some(step), walked: Some(fast), .. }) = self.stale() else {
            return Ok(between);
        };
        if !(first..=last).contains(step) {
            return Ok(between);
        }
        let fast = Summary(text::of_walk(&self.taken.snapshot, fast));
        let is_the_accepted_walk =
            self.old.first_other_steps(&fast).is_none_or(|other| other.first > last);
        let Some(mut located) =
            self.by_paths(&self.sequence.clone().at_pace(Pace::Untried), finding)?
        else {
            return Ok(between);
        };
        if !is_the_accepted_walk {
            located.lines.insert(0, format!("The first change lies between step {first} and step {step}. Taking the stale kernel's walk for the accepted one:"));
        }
        Ok(located)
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
        let name = &self.taken.snapshot.name;
        let workspace = self.inquiry.workspace;
        lines.extend(pictures::against_terms(workspace, name, &self.sequence, earlier, finding)?);
        Ok(Located { place: Some(self.place(position as u64)), lines })
    }

    /// `None` unless both are single walks, and they part.
    fn by_paths(&self, accepted: &Sequence, finding: &mut Finding) -> Result<Option<Located>> {
        let snapshot = &self.taken.snapshot;
        let bounded = |sequence: &Sequence| {
            Some(sequence.setup()?.clone().within(snapshot.budget() / step_cost(sequence)))
        };
        let (Some(before), Some(after)) = (bounded(accepted), bounded(&self.sequence)) else {
            return Ok(None);
        };
        let Some(Fork { step, explanations, .. }) = Fork::between(&before, &after)? else {
            return Ok(None);
        };
        let (was, is) = (whereabouts(&before, step)?, whereabouts(&after, step)?);
        let mut lines = vec![format!(
            "It leaves the accepted walk at step {step}: it was {was}, and is now {is}."
        )];
        if let Some([old, new]) = explanations {
            lines.push(new.to_string());
            // An explanation comes from today's code, so only another rule has another one to give.
            if old.to != new.to {
                lines.push(format!("Before, it was {was} because {}.", old.reason));
            }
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

fn by_definition(inquiry: Inquiry, snapshot: &Snapshot) -> Result<Sequence> {
    Ok(snapshot.runnable().compile()?.at_pace(Pace::Definition).under(inquiry.control))
}

/// Where a walk is after a step, at its own pace.
fn whereabouts(setup: &Setup, step: u64) -> Result<String> {
    let ending = Walk::new(&setup.clone().within(step))?.finish()?;
    Ok(if ending.steps == step {
        format!("on {}", ending.last.number)
    } else {
        "trapped".to_owned()
    })
}
