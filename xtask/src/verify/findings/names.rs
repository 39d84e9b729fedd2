//! Compares a table of names with its snapshot, and says which words have changed.

use anyhow::Result;

use super::diff::cut;
use super::finding::{Change, Finding, Kind};
use super::snapshot::{self, Pending};
use crate::Workspace;
use crate::verify::subjects::Table;
use crate::verify::supervisor::Failure;
use crate::verify::tables::{INDENT, THE_WALK};

const WORDS_SHOWN: usize = 6;

/// One word of a table, and the lines under it.
#[derive(PartialEq)]
struct Word<'a> {
    name: &'a str,
    cases: Vec<Case<'a>>,
}

#[derive(PartialEq)]
struct Case<'a> {
    name: &'a str,
    value: &'a str,
}

pub(crate) fn of_table(
    workspace: &Workspace,
    table: Table,
    text: Result<String, Failure>,
    accepts: bool,
) -> Result<Finding> {
    let mut finding = Finding::new(table.name().to_owned());
    finding.kind = Kind::Table;
    finding.basis = "its snapshot only".to_owned();
    let name = table.snapshot_name();
    let text = match text {
        Ok(text) => text,
        Err(failure) => {
            snapshot::discard_pending(workspace, &name);
            finding.take_failure("its values", &failure);
            return Ok(finding);
        }
    };
    finding.figures = format!("{} names", words(&text).len());
    match snapshot::compare(workspace, &name, text) {
        None => {}
        Some(pending) if accepts => finding.actions = pending.accept(workspace)?,
        Some(pending) => finding.changes.push(review(table, &pending)),
    }
    Ok(finding)
}

fn review(table: Table, pending: &Pending) -> Change {
    let old = pending.old();
    let (before, after) = (words(&old.0), words(&pending.new.0));
    let find = |words: &[Word], name| words.iter().position(|word| word.name == name);
    let mut sentences = Vec::new();
    for word in &after {
        match find(&before, word.name) {
            Some(place) if before[place] == *word => {}
            Some(place) => sentences.push(how_it_changed(&before[place], word)),
            None => sentences.push(format!("`{}` is new.", word.name)),
        }
    }
    let gone = before.iter().filter(|word| find(&after, word.name).is_none());
    sentences.extend(gone.map(|word| format!("`{}` is gone.", word.name)));

    let has_another_walk = before.first().is_some_and(|first| first.name == THE_WALK)
        && before.first() != after.first();
    if has_another_walk {
        sentences = vec!["The short walk that they are read on has changed.".to_owned()];
    }
    let mut lines = cut(sentences, WORDS_SHOWN);
    lines.push(pending.where_it_waits());
    Change {
        name: table.name().to_owned(),
        is_a_cause: !has_another_walk,
        symptom: "Names that are read along a walk which has changed".to_owned(),
        first_difference: lines.first().cloned(),
        review: lines.join("\n"),
        ..Change::default()
    }
}

fn how_it_changed(before: &Word, after: &Word) -> String {
    let word = after.name;
    let mut changed = Vec::new();
    for case in &after.cases {
        let old = before.cases.iter().find(|old| old.name == case.name);
        let was = old.map_or("missing", |old| old.value);
        if was != case.value {
            changed.push(format!("`{}` was {was} and is {}", case.name, case.value));
        }
    }
    match &changed[..] {
        [] => format!("`{word}` has fewer cases."),
        [only] => format!("`{word}` has changed: {only}."),
        [first, ..] => format!("`{word}` has changed in {} cases: {first}.", changed.len()),
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let case = |line| {
        let (name, value) = str::strip_prefix(line, INDENT)?.split_once(": ")?;
        Some(Case { name, value })
    };
    let word = |paragraph| {
        let mut lines = str::lines(paragraph);
        Some(Word { name: lines.next()?, cases: lines.filter_map(case).collect() })
    };
    // The first paragraph is the title.
    text.split("\n\n").skip(1).filter_map(word).collect()
}
