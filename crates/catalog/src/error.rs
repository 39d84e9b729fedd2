use trapped_knight_measure::MeasureError;
use trapped_knight_oeis::{ANumber, ReadError};
use trapped_knight_rules::{EvalError, ParseError};
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::{Ending, WalkError};

use crate::{Definition, Message};

/// A definition cannot be read, found or compiled.
#[derive(thiserror::Error)]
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
    BadValue(&'static str, Message),
    /// This option's value does not parse.
    #[error("in `{0}`: {1}")]
    Parse(&'static str, #[source] ParseError),
    /// The text is not the TOML of a rule file, for this reason.
    #[error("{0}")]
    Malformed(String),
    /// The rule file has this version, which a later release wrote.
    #[error("this release reads rule files up to version {}, not {}", Definition::VERSION, .0)]
    Version(String),
    /// The rule file has no version, and this option has a `/`, which version 1 rounded down.
    #[error(
        "`{0}` has a `/`, and the file has no version to say what that means; add the line \
         `version = 2` at its top to divide exactly, or write `//` to round down as earlier releases did"
    )]
    AmbiguousDivision(&'static str),
    /// Something is wrong on this line.
    #[error("line {0}: {1}")]
    OnLine(usize, #[source] Box<DefinitionError>),
    /// The file cannot be read as text.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The walk is not valid.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// The sweep is not valid.
    #[error(transparent)]
    Sweep(#[from] SweepError),
}

/// The same as its display, so that it is readable when `main` returns it.
impl std::fmt::Debug for DefinitionError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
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
    /// The unvisited squares were asked for, and a default limit has cut the walk short so.
    #[error("the walk may yet visit any square, because it is {0}")]
    Unfinished(Ending),
    /// Something was asked of a single walk, and this is a sweep.
    #[error("this is a sweep of many walks, not a single walk")]
    NotAWalk,
}
