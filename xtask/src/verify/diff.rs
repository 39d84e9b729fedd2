//! Short diffs.

use similar::TextDiff;

/// The first `max_lines` of a unified diff.
pub(super) fn short(names: (&str, &str), old: &str, new: &str, max_lines: usize) -> String {
    let whole = TextDiff::from_lines(old, new)
        .unified_diff()
        .context_radius(2)
        .header(names.0, names.1)
        .to_string();
    let more = whole.lines().count().checked_sub(max_lines).filter(|&more| more > 0);
    let shown = whole.lines().take(max_lines).map(str::to_owned);
    shown.chain(more.map(|more| format!("… and {more} more lines"))).collect::<Vec<_>>().join("\n")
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
