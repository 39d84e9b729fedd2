//! Says what has changed in a snapshot, where, and why.

use anyhow::Result;
use trapped_knight_catalog::{List, Sequence};
use trapped_knight_measure::Fork;
use trapped_knight_walker::{Setup, Square};

use super::output::{Extent, Output, limited, step_cost};
use super::report::Report;
use super::subject::Snapshot;
use super::summary::Summary;
use super::walks::Walks;
use super::{diff, pictures};
use crate::Workspace;

const DIFF_LINES: usize = 12;

/// The step that gives the term after the first `before`, or else that term.
pub(super) fn place(sequence: Option<&Sequence>, offset: i64, before: u64) -> String {
    match sequence.filter(|sequence| sequence.list() == Some(List::Path)) {
        Some(sequence) => format!("step {}", before / sequence.columns().len() as u64),
        None => format!("term {}", i128::from(offset) + i128::from(before)),
    }
}

/// The rule's lines and the facts that differ, and then the first terms that do.
pub(super) fn outline(old: &Summary, new: &Summary, names: (&str, &str)) -> String {
    let text = |summary: &Summary| {
        summary.term_lines().map(|line| format!("{line}\n")).collect::<String>()
    };
    let rule = |summary: &Summary| {
        summary.rule_lines().map(|line| format!("{line}\n")).collect::<String>()
    };
    let mut lines: Vec<String> =
        diff::changed_lines(&rule(old), &rule(new)).map(|line| format!("rule  {line}")).collect();
    let changed =
        new.facts().filter(|&(name, value)| old.fact(name) != Some(value) && name != "walk");
    let facts: Vec<String> = changed
        .map(|(name, value)| format!("{name} {} → {value}", old.fact(name).unwrap_or("none")))
        .collect();
    lines.extend(facts.chunks(4).map(|facts| format!("facts {}", facts.join(";  "))));
    lines.extend(
        (text(old) != text(new)).then(|| diff::short(names, &text(old), &text(new), DIFF_LINES)),
    );
    if lines.is_empty() {
        lines.push(diff::short(names, &old.0, &new.0, DIFF_LINES));
    }
    lines.join("\n")
}

/// Finds the first change, and explains and draws it.
pub(super) fn locate(
    workspace: &Workspace,
    snapshot: &Snapshot,
    old: &Summary,
    new: &Summary,
    report: &mut Report,
) -> Result<String> {
    let sequence = snapshot.runnable().compile()?;
    let output = |snapshot: &Snapshot, max_terms, budget| {
        let extent = Extent { max_terms, budget: Some(budget), proves: false, published: &[] };
        Output::of(&snapshot.runnable(), extent, &mut Walks::new(true))
    };
    let offset = match sequence.offset() {
        Some(offset) => offset,
        None => output(snapshot, 1, 1)?.offset,
    };
    // The accepted rule can be run again, unless the code has changed under it too.
    let accepted = old
        .definition()
        .filter(|rule| *rule != snapshot.definition)
        .map(|definition| Snapshot { definition, ..snapshot.clone() });
    let accepted = accepted.filter(|accepted| {
        Summary::of(accepted, &mut Walks::new(true)).is_ok_and(|again| again == *old)
    });
    if let Some(accepted) = &accepted
        && let Some(found) = by_paths(workspace, [accepted, snapshot], offset, report)?
    {
        return Ok(found);
    }
    let all_terms = |snapshot: &Snapshot| {
        output(snapshot, snapshot.reach as usize, 10 * snapshot.reach).map(|output| output.values)
    };
    let (before, after) = match &accepted {
        Some(accepted) => (all_terms(accepted)?, all_terms(snapshot)?),
        None => (old.terms(), new.terms()),
    };
    let cause = if old.rule_lines().eq(new.rule_lines()) {
        "The rule is as it was, so the code has changed. "
    } else {
        ""
    };
    if before == after {
        let stretch = old.first_other_stretch(new).filter(|_| accepted.is_none());
        let Some([first, last]) = stretch
            .map(|(first, last)| [first, last].map(|at| place(Some(&sequence), offset, at - 1)))
        else {
            return Ok(format!("{cause}The terms that the snapshot covers are the same."));
        };
        report.first_change.get_or_insert(format!(
            "{first} to {}",
            last.trim_start_matches(char::is_alphabetic).trim()
        ));
        return Ok(format!(
            "{cause}The first change lies between {first} and {last}; the snapshot keeps only a digest of those."
        ));
    }
    let position = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let [was, is] = [&before, &after]
        .map(|terms| terms.get(position).map_or("missing".to_owned(), i64::to_string));
    report.first_change.get_or_insert(place(Some(&sequence), offset, position as u64));
    let mut lines = vec![format!(
        "{cause}Term {} is the first that differs: it was {was}, and is {is}.",
        i128::from(offset) + position as i128
    )];
    if accepted.is_none() {
        lines.extend(sequence.explain_term(position as u64)?.map(|why| why.to_string()));
        lines.extend(pictures::against_terms(
            workspace,
            &snapshot.name,
            &sequence,
            ("accepted", &before),
            report,
        )?);
    }
    Ok(lines.join("\n"))
}

/// `None` unless both are single walks, and they part.
fn by_paths(
    workspace: &Workspace,
    snapshots: [&Snapshot; 2],
    offset: i64,
    report: &mut Report,
) -> Result<Option<String>> {
    let setup = |snapshot: &Snapshot| {
        let steps = Setup::DEFAULT_MAX_STEPS / step_cost(&snapshot.runnable().compile()?);
        anyhow::Ok(limited(&snapshot.runnable(), steps)?.compile()?.setup().cloned())
    };
    let (Some(before), Some(after)) = (setup(snapshots[0])?, setup(snapshots[1])?) else {
        return Ok(None);
    };
    let Some(Fork { step, to, explanations, .. }) = Fork::between(&before, &after)? else {
        return Ok(None);
    };
    report.first_change.get_or_insert(format!("step {step}"));
    let [was, is] = to.map(|to: Option<Square>| {
        to.map_or("trapped".to_owned(), |to| format!("on {}", to.number))
    });
    let mut lines = vec![format!(
        "It leaves the accepted walk at step {step}, term {}: it was {was}, and is now {is}.",
        i128::from(offset) + i128::from(step)
    )];
    if let Some([old, new]) = explanations {
        lines.extend([new.to_string(), format!("Before, it was {was} because {}.", old.reason)]);
    }
    lines.push(pictures::of_walks(workspace, &snapshots[1].name, [&before, &after], step, report)?);
    Ok(Some(lines.join("\n")))
}
