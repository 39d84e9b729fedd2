//! Why a request cannot be answered.

use std::{fmt, io};

use trapped_knight_catalog::{DefinitionError, TermError};
use trapped_knight_measure::MeasureError;
use trapped_knight_oeis::{Problem, ReadError};
use trapped_knight_program::Lack;
use trapped_knight_render::RenderError;
use trapped_knight_rules::EvalError;
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::WalkError;

/// Why a request cannot be answered. Its message names an option as `--name` or in backticks, and
/// [`respell`](crate::respell) writes that as another front does.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// This option has no meaning for the question. The second field is a hint.
    #[error("unknown option `{0:.60}`; {1}")]
    UnknownOption(String, String),
    /// This option's value is not valid, for this reason.
    #[error("in `{0}`: {1}")]
    BadValue(&'static str, String),
    /// The request does not suit the question, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    /// This rule file or certificate cannot be read, for this reason.
    #[error("cannot read {0}: {1}")]
    File(String, String),
    /// The terms in this input cannot be read.
    #[error("cannot read {0}: {1}{advice}", advice = advice(&.1.problem))]
    Input(String, ReadError),
    /// The definition is not valid.
    #[error(transparent)]
    Definition(#[from] DefinitionError),
    /// A term cannot be computed.
    #[error(transparent)]
    Terms(#[from] TermError),
    /// The walk failed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// An expression has no value.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// A measure has no value.
    #[error(transparent)]
    Measure(#[from] MeasureError),
    /// The sweep failed.
    #[error(transparent)]
    Sweep(#[from] SweepError),
    /// The picture cannot be made.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// The walk cannot be written as a program.
    #[error(transparent)]
    Program(#[from] Lack),
    /// Writing the answer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl JobError {
    pub(crate) fn unsuitable(reason: impl Into<String>) -> Self {
        Self::Unsuitable(reason.into())
    }
}

/// Names the option that decides, where two readings remain.
fn advice(problem: &Problem) -> &'static str {
    match problem {
        Problem::WhichColumn(_) => {
            "; pick one with --column, or set --format to `list` for every number or to `points` for \
             coordinates"
        }
        Problem::Groups | Problem::FieldCount(3..) => {
            "; --column picks a column of a table, and `--format list` reads every number"
        }
        _ => "",
    }
}

/// The same as its display, so that it is readable when `main` returns it.
impl fmt::Debug for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
