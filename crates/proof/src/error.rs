use crate::{Ending, WalkError};

/// Why a certificate does not hold. That alone does not show the claim to be false.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(crate) String);

/// Why no proof was found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NoProof {
    /// The argument does not cover this rule or board, or the checker refused what was found.
    #[error(transparent)]
    Declined(#[from] Refusal),
    /// The walk ends.
    #[error("it is {0}")]
    Trapped(Ending),
    /// The walk showed nothing that could be proved to last, up to here.
    #[error("it is not trapped after {} steps, but shows no pattern that is certain to last", .0.steps)]
    NoPattern(Ending),
    /// The search for the ends reached one of its bounds, which this says.
    #[error("{0}")]
    OutOfBounds(String),
    /// The walk itself failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
}
