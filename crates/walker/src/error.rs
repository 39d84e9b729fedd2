use trapped_knight_numbering::{Number, Numbering, TooFar};
use trapped_knight_rules::{EvalError, PieceError, RuleError};

use crate::{SearchError, Setup};

/// A walk cannot start or cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// The board has no square with the starting number.
    #[error("the start, {}, is not on the board, whose squares are numbered {}", .0, numbers(.1))]
    StartOffBoard(Number, Numbering),
    /// The piece is for squares and the board has hexagons, or the reverse.
    #[error("the piece and the board have cells of different shapes")]
    WrongGrid,
    /// The visits per square are out of range.
    #[error("the visits per square must be from 1 to {}", Setup::MAX_VISITS)]
    Visits,
    /// The number of walkers is out of range.
    #[error("the number of walkers must be from 1 to {}", Setup::MAX_WALKERS)]
    Walkers,
    /// The walker to report on is not among this many.
    #[error("the walker must be from 1 to {0}, the number of walkers")]
    NoSuchWalker(u32),
    /// A custom chooser gave a position outside the list of targets.
    #[error("the chooser picked a target that does not exist")]
    BadChoice,
    /// The rule's parts do not fit together.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// A key or the filter has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// The walk came within reach of squares whose numbers overflow.
    #[error(transparent)]
    TooFar(#[from] TooFar),
    /// A rider or `anywhere` cannot search for its targets.
    #[error(transparent)]
    Search(SearchError),
    /// A custom board puts this square at a point that it gives another number, or none.
    #[error("the board's two functions do not undo each other at square {0}")]
    BadBoard(Number),
    /// The flag given to [`Control::stopped_by`](crate::Control::stopped_by) was set.
    #[error("it was stopped")]
    Stopped,
    /// It needs more than this many bytes, which its [`Control`](crate::Control) allows.
    #[error("the memory limit of {} MB is reached", .0 / 1_000_000)]
    OutOfMemory(u64),
    /// Something was asked about a move that the search cannot be certain of.
    #[error("the search reached its limit before it was certain of the next move")]
    ReachLimit,
    /// The turns went on and no step came of them, which only a fault in this crate can cause.
    #[error("the walk makes no progress after {0} steps")]
    NoProgress(u64),
    /// The piece is not valid.
    #[error(transparent)]
    Piece(#[from] PieceError),
}

impl From<SearchError> for WalkError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Eval(error) => error.into(),
            SearchError::TooFar(error) => error.into(),
            error => Self::Search(error),
        }
    }
}

fn numbers(numbering: &Numbering) -> String {
    let last = numbering.last().map(|last| format!(" to {last}"));
    format!("from {}{}", numbering.first(), last.unwrap_or_default())
}
