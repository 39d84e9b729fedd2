//! Replays a list of squares, to see whether the piece could have walked it.

use trapped_knight_numbering::Number;
use trapped_knight_walker::{Fit, Walk};

use crate::Sequence;

/// How a list of squares does as a path from its own first square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// Its steps, up to the first that the piece cannot make.
    pub steps: u64,
    /// How many of those the rule would not have made, given the path before them.
    pub against_rule: u64,
    /// The index of the first term that the piece cannot move to, and why it cannot.
    pub illegal: Option<(i64, Fit)>,
}

pub(super) struct Auditor {
    /// `None` once the rule has failed on a square that its own walk never meets.
    walk: Option<Walk>,
    audit: Audit,
}

impl Auditor {
    /// `None` unless the sequence lists squares and `first` is one.
    pub(super) fn new(sequence: &Sequence, first: i64) -> Option<Self> {
        let setup = sequence.setup().filter(|_| sequence.lists_squares())?;
        let walk = Walk::new(&setup.clone().starting_at(Number(first))).ok()?;
        Some(Self { walk: Some(walk), audit: Audit::default() })
    }

    pub(super) fn is_open(&self) -> bool {
        self.walk.is_some() && self.audit.illegal.is_none()
    }

    pub(super) fn follow(&mut self, index: i64, square: i64) {
        let Some(walk) = self.walk.as_mut().filter(|_| self.audit.illegal.is_none()) else {
            return;
        };
        match walk.follow(Number(square)) {
            Ok(fit @ (Fit::ByRule | Fit::AgainstRule)) => {
                self.audit.steps += 1;
                self.audit.against_rule += u64::from(fit == Fit::AgainstRule);
            }
            Ok(fit) => self.audit.illegal = Some((index, fit)),
            Err(_) => self.walk = None,
        }
    }

    pub(super) fn finish(self) -> Option<Audit> {
        self.walk.map(|_| self.audit)
    }
}
