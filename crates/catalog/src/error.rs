use trapped_knight_measure::MeasureError;
use trapped_knight_oeis::{ANumber, ReadError};
use trapped_knight_rules::{EvalError, ParseError};
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::WalkError;

use crate::Definition;

/// A definition cannot be read, found or compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The catalog has no such entry.
    #[error("{0} is not in the catalog")]
    UnknownEntry(ANumber),
    /// No option has this name. The second field is a hint.
    #[error("unknown key `{0:.60}`; {1}")]
    UnknownKey(String, String),
    /// This option's value is not valid, for this reason.
    #[error("in `{0}`: {1}")]
    BadValue(&'static str, String),
    /// This option's value does not parse.
    #[error("in `{0}`: {1}")]
    Parse(&'static str, ParseError),
    /// The text is not the TOML of a rule file, for this reason.
    #[error("{0}")]
    Malformed(String),
    /// The rule file has this version, which a later release wrote.
    #[error("this release reads rule files of version {}, not {}", Definition::VERSION, .0)]
    Version(String),
    /// Something is wrong on this line.
    #[error("line {0}: {1}")]
    OnLine(usize, Box<DefinitionError>),
    /// The file cannot be read as text.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The walk or the sweep is not valid.
    #[error(transparent)]
    Invalid(#[from] SweepError),
}

/// Terms cannot be computed, or cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TermError {
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// The expression to print has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// The sweep failed, or the index overflowed.
    #[error(transparent)]
    Sweep(#[from] SweepError),
    /// The terms to compare with cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A catalog entry is not valid.
    #[error(transparent)]
    Definition(#[from] DefinitionError),
    /// A measure has no value.
    #[error(transparent)]
    Measure(#[from] MeasureError),
    /// Something was asked of a single walk, and this is a sweep.
    #[error("this is a sweep of many walks, not a single walk")]
    NotAWalk,
}
