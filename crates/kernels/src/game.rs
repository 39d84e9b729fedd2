use std::sync::Arc;

use trapped_knight_numbering::{Numbering, Offset};
use trapped_knight_rules::{Expr, Reads, Rule};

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
}

impl Game {
    /// A game with these fields.
    pub fn new(rule: Arc<Rule>, numbering: Numbering, visits: u32) -> Self {
        Self { rule, numbering, visits }
    }

    /// Whether it has only leapers, on a named board. Every kernel needs that.
    pub(crate) fn is_of_leapers(&self) -> bool {
        self.rule.piece().is_leaper() && self.numbering.layout().named().is_some()
    }

    /// The moves and the keys, if the game is of leapers with integer keys, and its keys and filter
    /// read at most `allowed`.
    pub(crate) fn plain(&self, allowed: Reads) -> Option<(&[Offset], &[Expr])> {
        let (piece, keys) = (self.rule.piece(), self.rule.keys()?);
        let is_plain = self.is_of_leapers()
            && self.rule.reads().is_within(allowed)
            && !keys.iter().any(Expr::is_ratio);
        is_plain.then_some((piece.moves(), keys))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rule, &other.rule)
            && (self.numbering, self.visits) == (other.numbering, other.visits)
    }
}

/// The name of a kernel. The README says what each one takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One walk of a piece with short moves.
    Rows,
    /// One walk of a small piece that circles the origin.
    Circling,
    /// Walks of any leapers to the lowest number on the square spiral.
    Leaper,
    /// Many walks of one rule for a piece that reaches 2 squares.
    Table,
    /// Many walks of one rule, for longer moves or with counts of neighbors.
    Ranking,
}

impl Kernel {
    /// Whether this processor can run it.
    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::Cpu::detect().is_some() {
            return true;
        }
        self == Self::Rows
    }
}
