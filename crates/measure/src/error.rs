use trapped_knight_rules::{EvalError, Measure};
use trapped_knight_walker::WalkError;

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
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// An expression has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
}
