//! The terms that a line has given, until they are asked for.

use std::collections::VecDeque;

use super::fields::integer;
use super::{Hints, Problem, Term};

#[derive(Debug, Default)]
pub(super) struct Found {
    pub(super) terms: VecDeque<Term>,
    /// The line that is being read.
    pub(super) line: u64,
    pub(super) allows_gaps: bool,
    allows_oversized: bool,
    is_after_ellipsis: bool,
}

impl Found {
    pub(super) fn new(hints: &Hints) -> Self {
        let Hints { allows_gaps, allows_oversized, .. } = *hints;
        Self { allows_gaps, allows_oversized, ..Self::default() }
    }

    pub(super) fn add(&mut self, index: Option<i64>, field: &str) -> Result<(), Problem> {
        let value = match integer(field) {
            Err(Problem::OutOfRange(_)) if self.allows_oversized => None,
            value => Some(value?),
        };
        self.terms.push_back(Term {
            index,
            value: value.unwrap_or(0),
            line: self.line,
            follows_ellipsis: std::mem::take(&mut self.is_after_ellipsis),
            is_oversized: value.is_none(),
        });
        Ok(())
    }

    /// Notes a `...` that stands for terms left out.
    pub(super) fn add_ellipsis(&mut self) {
        self.is_after_ellipsis = true;
    }
}
