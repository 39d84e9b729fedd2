//! Short diffs.

use similar::{ChangeTag, TextDiff};

/// After a walk goes elsewhere, every later line differs, and the first few say all there is.
const MAX_RUN: usize = 3;

/// The first `max_lines` of a unified diff, with long runs of removed or added lines cut.
pub(super) fn short(names: (&str, &str), old: &str, new: &str, max_lines: usize) -> String {
    let whole = TextDiff::from_lines(old, new)
        .unified_diff()
        .context_radius(1)
        .header(names.0, names.1)
        .to_string();
    let lines: Vec<&str> = whole.lines().collect();
    // Lines that begin alike make a run. Each is cut by itself, so that it cannot hide the next.
    let runs = lines.chunk_by(|a, b| a.get(..3) == b.get(..3));
    cut(
        runs.flat_map(|run| cut(run.iter().map(|&line| line.to_owned()).collect(), MAX_RUN))
            .collect(),
        max_lines,
    )
    .join("\n")
}

/// Only the removed and added lines, each after its sign.
pub(super) fn changed_lines(old: &str, new: &str) -> impl Iterator<Item = String> + use<> {
    let diff = TextDiff::from_lines(old, new);
    let changes = diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal);
    changes
        .map(|change| format!("{} {}", change.tag(), change.value().trim_end()))
        .collect::<Vec<_>>()
        .into_iter()
}

/// The first lines, and then one that counts the rest.
pub(crate) fn cut(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let more = lines.split_off(most).len();
        lines.push(format!("… and {more} more"));
    }
    lines
}

/// The b-file lines round the term at `position`.
pub(super) fn around(position: usize, offset: i64, published: &[i64], ours: &[i64]) -> String {
    let lines = |values: &[i64]| -> String {
        let near = (offset..).zip(values).take(position + 3).skip(position.saturating_sub(2));
        near.map(|(index, value)| format!("{index} {value}\n")).collect()
    };
    let diff = short(("published", "regenerated"), &lines(published), &lines(ours), usize::MAX);
    // A hunk's line numbers would count from the excerpt, and the indices already say where it is.
    diff.lines().filter(|line| !line.starts_with("@@")).collect::<Vec<_>>().join("\n")
}
