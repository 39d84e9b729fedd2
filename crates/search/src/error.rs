use trapped_knight_numbering::TooFar;
use trapped_knight_rules::EvalError;

use crate::Search;

/// A search cannot begin, or cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Nothing tells the search when it has found the best target.
    #[error(
        "this piece has no end of targets, so its first key must be `n` or `dx^2+dy^2`, which lets \
         the search stop, unless the piece has a reach or the board has a last square"
    )]
    Unordered,
    /// The legal targets were to be counted, and there may be no end to them.
    #[error(
        "this piece has no end of targets, so they cannot be counted unless it has a reach or the board has a last square"
    )]
    Uncountable,
    /// Every target was to be tried, and there are about this many.
    #[error(
        "each step would have to try {0} targets, and the limit is {max}; make the reach or \
         the board smaller, or make `n` or `dx^2+dy^2` the first key",
        max = Search::MAX_TARGETS
    )]
    TooManyTargets(u64),
    /// `anywhere` has a reach over [`Search::MAX_AREA_REACH`].
    #[error("the reach of `anywhere` may be at most {}", Search::MAX_AREA_REACH)]
    AreaTooLarge,
    /// The filter has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// The search came to squares whose numbers overflow.
    #[error(transparent)]
    TooFar(#[from] TooFar),
}
