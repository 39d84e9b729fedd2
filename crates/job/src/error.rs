//! Why a request cannot be answered.

use std::error::Error;
use std::{fmt, io};

use trapped_knight_catalog::{DefinitionError, Diagnose, Message, Mistake, TermError};
use trapped_knight_measure::MeasureError;
use trapped_knight_oeis::{Problem, ReadError};
use trapped_knight_program::Lack;
use trapped_knight_render::RenderError;
use trapped_knight_rules::EvalError;
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::WalkError;

/// Why a request cannot be answered. [`mistake`](Diagnose::mistake) gives the option that it concerns,
/// the place in that option's text, and a message in which a front can spell options its own way.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// This option has no meaning for the question. The second field is a hint.
    #[error("unknown option `{0:.60}`; {1}")]
    UnknownOption(String, String),
    /// This option's value is not valid, for this reason.
    #[error("in `{0}`: {1}")]
    BadValue(&'static str, Message),
    /// The options that this option holds are not valid.
    #[error("in `{0}`: {1}")]
    Within(&'static str, #[source] Box<JobError>),
    /// The question needs this option, or cannot take it, for this reason.
    #[error("{1}")]
    Misused(&'static str, Message),
    /// The request does not suit the question, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    /// This rule file or certificate cannot be read, for this reason.
    #[error("cannot read {0}: {1}")]
    File(String, #[source] Box<dyn Error + Send + Sync>),
    /// The terms in this input cannot be read.
    #[error("cannot read {0}: {1}")]
    Input(String, #[source] ReadError),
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

    pub(crate) fn bad_value(option: &'static str, why: impl Into<Message>) -> Self {
        Self::BadValue(option, why.into())
    }

    /// The message is the option, and then the rest.
    pub(crate) fn misused(option: &'static str, rest: &str) -> Self {
        Self::Misused(option, Message::default().option(option).then(rest))
    }
}

impl Diagnose for JobError {
    fn mistake(&self) -> Mistake {
        let plain = Mistake::new(self.to_string());
        match self {
            Self::BadValue(option, why) => Mistake::in_value(option, why.clone()),
            Self::Within(option, error) => Mistake::in_value(option, error.mistake().message),
            Self::Misused(option, why) => Mistake::new(why.clone()).concerning(option),
            Self::Input(
                _,
                ReadError {
                    problem: Problem::WhichColumn(_) | Problem::Groups | Problem::FieldCount(3..),
                    ..
                },
            ) => plain.see("column").see("format"),
            Self::Definition(error) => error.mistake(),
            Self::Terms(error) => error.mistake(),
            Self::Walk(error)
            | Self::Render(RenderError::Walk(error))
            | Self::Program(Lack::Walk(error)) => error.mistake(),
            Self::Eval(error) | Self::Render(RenderError::Eval(error)) => error.mistake(),
            Self::Measure(error) => error.mistake(),
            Self::Sweep(error) => error.mistake(),
            _ => plain,
        }
    }
}

/// The same as its display, so that it is readable when `main` returns it.
impl fmt::Debug for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
