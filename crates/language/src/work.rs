//! The work of the names whose cost grows with their arguments.

use trapped_knight_numbering::{Index, Offset};

use crate::{Function, Variable};

/// One piece of such work. It says what is computed, and never how long that took, so it is the same
/// on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A function of one argument is called with this one.
    Call(Function, i64),
    /// This label is looked up for the square at this index.
    Label(Variable, Index),
    /// One of the squares that a move passes over is looked at.
    SquarePassed,
    /// Earlier moves are searched for along a move.
    Crossing {
        /// The move.
        offset: Offset,
        /// About how many earlier moves there are.
        moves_made: u64,
    },
}

/// Is told of the [`Work`] that expressions do in a [`Turn`](crate::Turn), so that it can bound it.
pub trait Auditor {
    /// Takes note of some work, just before it is done.
    fn note(&self, work: Work);
}
