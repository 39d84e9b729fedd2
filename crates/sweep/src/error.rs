use trapped_knight_measure::MeasureError;
use trapped_knight_rules::EvalError;
use trapped_knight_walker::{Limit, Point, WalkError};

use crate::journal::JournalError;
use crate::{Parameters, Record, Sweep};

/// A sweep cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// There is no range, or there are too many.
    #[error("a sweep needs from 1 to {} ranges", Parameters::MAX)]
    RangeCount,
    /// Nothing about the walk depends on this parameter.
    #[error(
        "the parameter `{0}` is unused, so every walk would be the same; use it, as the start for instance"
    )]
    UnusedParameter(String),
    /// This parameter has the name of a value that expressions can read.
    #[error("`{0}` already has a meaning; give the parameter another name")]
    ReservedName(String),
    /// This parameter's range ends before it begins, whatever the outer parameters are.
    #[error("the range of `{0}` is empty or backward; it must run from low to high")]
    EmptyRange(String),
    /// The running index passed `i64::MAX`.
    #[error("overflow: the index does not fit in 64 bits")]
    IndexOverflow,
    /// The records lack the walk at this position.
    #[error("there is a gap: the result of walk {} is missing", .0.saturating_add(1))]
    Gap(u64),
    /// The records have the walk at this position twice, or have one that is not in the sweep.
    #[error("there is an overlap: the result of walk {} is one too many", .0.saturating_add(1))]
    Overlap(u64),
    /// The thread count is out of range, or the threads could not start.
    #[error("cannot start the threads (from 1 to {max}): {0}", max = Sweep::MAX_THREADS)]
    Threads(String),
    /// Something went wrong for the parameters described here.
    #[error("at {0}: {1}")]
    At(String, #[source] Box<SweepError>),
    /// This limit stopped a walk of a sweep of distinct values.
    #[error("a limit stopped the walk, and its value could change the place of any distinct value")]
    OpenRanks(Limit),
    /// A b-file has a row after one that its filter could not decide on.
    #[error(
        "the filter cannot tell whether the marked walk counts, so no later term has a known index"
    )]
    OpenIndex,
    /// The board has no square at the starting point.
    #[error("the start, {0}, is not on the board")]
    StartPointOffBoard(Point),
    /// An option that must be 0 or more has this value.
    #[error("{0} must be 0 or more, not {1}")]
    Negative(&'static str, i64),
    /// An expression has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// A journal cannot be read.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// Writing a row or a journal failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A measure has no value.
    #[error(transparent)]
    Measure(#[from] MeasureError),
    /// It asks about more measures than a record holds.
    #[error("a sweep may use at most {} different measures", Record::MAX_MEASURES)]
    TooManyMeasures,
    /// The record at this position is of a sweep that took other measures.
    #[error("the result of walk {} has other measures than this sweep asks for", .0.saturating_add(1))]
    OtherMeasures(u64),
    /// There are too many different values to sort.
    #[error(
        "a sweep may have at most {} distinct values; ask for all its rows, and sort them",
        Sweep::MAX_DISTINCT
    )]
    TooManyValues,
}
