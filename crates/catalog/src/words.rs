//! Small pieces of English, for the crates that describe sequences.

use std::fmt::Display;

/// `1 term` or `2 terms`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`, with no more than `most` of the `total` items written out.
pub fn listed(items: impl IntoIterator<Item = impl Display>, most: usize, total: u64) -> String {
    let mut items: Vec<String> =
        items.into_iter().take(most).map(|item| item.to_string()).collect();
    let left_out = total.saturating_sub(items.len() as u64);
    if left_out > 0 {
        items.push(format!("{left_out} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
