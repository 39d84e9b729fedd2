//! Replays a list of squares, to see whether the piece could have walked it.

use trapped_knight_numbering::Number;
use trapped_knight_walker::{Fit, Walk};

use crate::Comparison;
use crate::given::{Gap, Item};
use trapped_knight_catalog::Sequence;

/// How a list of squares does as a path from its own first square, up to its first gap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// Its steps, up to the first that the piece cannot make.
    pub steps: u64,
    /// How many of those the rule would not have made, given the path before them. It is `None` if
    /// that path is unknown, because the list may begin in the middle of a walk.
    pub against_rule: Option<u64>,
    /// The first [`Comparison::MAX_LISTED`] of those steps.
    pub steps_against_rule: Vec<u64>,
    /// The first term that the piece cannot move to.
    pub illegal: Option<Illegal>,
}

/// A term that the piece cannot move to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Illegal {
    /// Its index.
    pub index: i64,
    /// Why the piece cannot.
    pub fit: Fit,
}

pub(crate) struct Auditor {
    /// `None` once the rule has failed on a square that its own walk never meets.
    walk: Option<Walk>,
    offset: i64,
    /// Whether the next term is the square that the walk stands on.
    awaits_the_start: bool,
    knows_the_start: bool,
    has_lost_the_path: bool,
    against_rule: u64,
    audit: Audit,
}

impl Auditor {
    /// It begins at `first`, the term that differs, after `agreed` that do not. `None` unless the
    /// sequence lists squares.
    pub(crate) fn new(sequence: &Sequence, agreed: u64, first: Item) -> Option<Self> {
        let setup =
            sequence.setup().filter(|_| sequence.lists_squares())?.clone().with_max_steps(None);
        let steps = agreed.saturating_sub(1);
        let setup = if agreed == 0 { setup.starting_at(Number(first.value)) } else { setup };
        let mut walk = Walk::new(&setup).ok()?;
        walk.advance(steps).ok()?;
        Some(Self {
            walk: Some(walk),
            offset: sequence.offset()?,
            awaits_the_start: agreed == 0,
            knows_the_start: agreed > 0 || first.index.is_some(),
            has_lost_the_path: false,
            against_rule: 0,
            audit: Audit { steps, ..Audit::default() },
        })
    }

    pub(crate) fn is_open(&self) -> bool {
        self.walk.is_some() && self.audit.illegal.is_none() && !self.has_lost_the_path
    }

    pub(crate) fn lose_the_path(&mut self) {
        self.has_lost_the_path = true;
    }

    pub(crate) fn follow(&mut self, item: Item) {
        self.has_lost_the_path |= item.gap != Gap::None;
        if std::mem::take(&mut self.awaits_the_start) || !self.is_open() {
            return;
        }
        let step = self.audit.steps + 1;
        match self.walk.as_mut().and_then(|walk| walk.follow(Number(item.value)).ok()) {
            Some(Fit::ByRule) => self.audit.steps = step,
            Some(Fit::AgainstRule) => {
                self.audit.steps = step;
                self.against_rule += 1;
                if self.audit.steps_against_rule.len() < Comparison::MAX_LISTED {
                    self.audit.steps_against_rule.push(step);
                }
            }
            Some(fit) => {
                let index = item.index.unwrap_or(self.offset.saturating_add_unsigned(step));
                self.audit.illegal = Some(Illegal { index, fit });
            }
            None => self.walk = None,
        }
    }

    pub(crate) fn finish(mut self) -> Option<Audit> {
        if self.knows_the_start || self.against_rule == 0 {
            self.audit.against_rule = Some(self.against_rule);
        } else {
            self.audit.steps_against_rule.clear();
        }
        self.walk.map(|_| self.audit)
    }
}
