use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_numbering::{Numbering, Offset};
use trapped_knight_rules::{Expr, Reads, Rule};

use crate::Kernel;

/// One piece on one board: all that a kernel knows of a walk, apart from its start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The rule. Walks share a table only if they share this very `Arc`.
    pub rule: Arc<Rule>,
    /// The board.
    pub numbering: Numbering,
    /// The visits that each square allows.
    pub visits: u32,
    /// The most bytes that a kernel may take for tables of its own. It declines what needs more.
    pub max_bytes: usize,
    /// Once this is set, a kernel whose steps may be slow hands back.
    pub stop: Option<Arc<AtomicBool>>,
    /// A kernel that must decline it, so that a benchmark can tell what that kernel gains.
    pub left_out: Option<Kernel>,
}

/// The parts of a game of leapers with integer keys.
pub(crate) struct Plain<'a> {
    pub(crate) moves: &'a [Offset],
    pub(crate) keys: &'a [Expr],
}

impl Game {
    /// A game with these fields, no bound on memory and no way to stop it.
    pub fn new(rule: Arc<Rule>, numbering: Numbering, visits: u32) -> Self {
        Self { rule, numbering, visits, max_bytes: usize::MAX, stop: None, left_out: None }
    }

    /// Whether it has only symmetric leapers, on a named board.
    pub(crate) fn is_of_leapers(&self) -> bool {
        self.rule.piece().is_leaper() && self.numbering.layout().named().is_some()
    }

    /// `None` unless it is of leapers with integer keys, and its keys and filter read at most
    /// `allowed`.
    pub(crate) fn plain(&self, allowed: Reads) -> Option<Plain<'_>> {
        let keys = self.rule.keys()?;
        let is_plain = self.is_of_leapers()
            && self.rule.reads().is_within(allowed)
            && keys.iter().all(Expr::is_whole);
        is_plain.then_some(Plain { moves: self.rule.piece().moves(), keys })
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rule, &other.rule)
            && self.numbering == other.numbering
            && self.visits == other.visits
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
    }
}
