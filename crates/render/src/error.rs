use trapped_knight_rules::EvalError;
use trapped_knight_walker::WalkError;

use crate::Style;

/// A picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The width or the height is out of range.
    #[error(
        "the size must be from {} to {} pixels each way, and no more than 3 times as wide as high",
        Style::MIN_SIZE,
        Style::MAX_SIZE
    )]
    Size,
    /// The crop lies beyond any board.
    #[error("the crop lies beyond any board")]
    Crop,
    /// The range of steps is backward, or begins after the walk has ended at this step.
    #[error("no step is in that range: it must run from low to high, and the walk has {0} steps")]
    NoSteps(u64),
    /// The picture has more of something than this format can take.
    #[error("too many {what} for this format: the limit is {limit}; {advice}")]
    #[non_exhaustive]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
        /// What to do instead.
        advice: &'static str,
    },
    /// This combination cannot be drawn, for this reason.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// A label or a mark has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),

    /// Writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A dot is not valid, for this reason.
    #[error("{0}")]
    Dot(String),
}

pub(crate) fn at_most(
    count: u64,
    limit: u64,
    what: &'static str,
    advice: &'static str,
) -> Result<(), RenderError> {
    if count <= limit { Ok(()) } else { Err(RenderError::TooMany { what, limit, advice }) }
}
