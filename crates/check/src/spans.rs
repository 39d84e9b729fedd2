//! Runs of lines or of indices, in words.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The most items that a sentence lists.
pub(crate) const SHOWN: usize = 12;

pub(crate) fn span<T: Display + PartialEq>(run: &RangeInclusive<T>) -> String {
    if run.start() == run.end() {
        run.start().to_string()
    } else {
        format!("{} to {}", run.start(), run.end())
    }
}
