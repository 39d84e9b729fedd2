//! The least change that brings some terms back into step with the sequence.

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// So many terms in a row show that the two are in step again.
pub(crate) const ANCHOR: usize = 8;
/// At the end of the given terms, so many do.
const LAST_ANCHOR: usize = 3;
/// How many terms are aligned at once. It bounds the work for each slip.
pub(crate) const WINDOW: usize = 64;

/// The first terms of each side, which stand for one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) given: usize,
    pub(crate) truth: usize,
}

/// The next terms of each side, whose first terms differ.
pub(crate) struct Sides<'a> {
    pub(crate) given: &'a [i64],
    pub(crate) truth: &'a [i64],
    /// Whether the sequence ends after these.
    pub(crate) is_last: bool,
}

impl Sides<'_> {
    pub(crate) fn edit(&self) -> Option<Edit> {
        self.slip_of_one().or_else(|| self.aligned())
    }

    /// A term that is swapped, missing, extra or wrong. These need less evidence than a longer edit.
    fn slip_of_one(&self) -> Option<Edit> {
        let swapped = Edit { given: 2, truth: 2 };
        let is_crossed =
            matches!((self.given, self.truth), ([a, b, ..], [c, d, ..]) if a == d && b == c);
        if is_crossed && self.evidence(swapped).is_some() {
            return Some(swapped);
        }
        let wrong = Edit { given: 1, truth: 1 };
        if self.evidence(wrong) > Some(0) {
            return Some(wrong);
        }
        let shifts = [Edit { given: 0, truth: 1 }, Edit { given: 1, truth: 0 }];
        let ends_with_the_truth =
            |edit: Edit| self.is_last && self.given[edit.given..] == self.truth[edit.truth..];
        let is_shown = |&edit: &Edit| self.evidence(edit) > Some(1) || ends_with_the_truth(edit);
        shifts.into_iter().find(is_shown).or(self.evidence(wrong).map(|_| wrong))
    }

    /// How many terms after an edit bear it out, unless one does not.
    fn evidence(&self, edit: Edit) -> Option<usize> {
        let rest = self.given.get(edit.given..)?;
        let rest = &rest[..rest.len().min(ANCHOR)];
        self.truth.get(edit.truth..)?.starts_with(rest).then_some(rest.len())
    }

    fn aligned(&self) -> Option<Edit> {
        let operations = capture_diff_slices(Algorithm::Myers, self.truth, self.given);
        operations.into_iter().find_map(|operation| {
            let DiffOp::Equal { old_index, new_index, len } = operation else { return None };
            let is_at_the_end = new_index + len == self.given.len() && self.given.len() < WINDOW;
            let is_anchor = len >= ANCHOR || is_at_the_end && len >= LAST_ANCHOR;
            is_anchor.then_some(Edit { given: new_index, truth: old_index })
        })
    }
}
