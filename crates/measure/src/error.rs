use trapped_knight_language::Measure;
use trapped_knight_rules::EvalError;
use trapped_knight_walker::{Ending, WalkError};

use crate::Meter;

/// A walk cannot be measured.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeasureError {
    /// This `first_unvisited` gave up.
    #[error("`{0}` found nothing among the first {max} unvisited squares", max = Meter::MAX_UNVISITED)]
    NotFound(Measure),
    /// This measure needs every step, and the walk has already taken some.
    #[error("`{0}` needs the whole path, which a checkpoint does not keep")]
    NeedsThePath(Measure),
    /// This needs the whole walk, which a default limit has cut short so.
    #[error("`{0}` needs the whole walk, and it is {1}")]
    Unfinished(String, Box<Ending>),
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// An expression has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
}
