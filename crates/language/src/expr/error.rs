use std::error::Error;
use std::fmt;
use std::sync::Arc;

use trapped_knight_numbering::{Square, labels};

use super::variables::MAX_PASSED;
use super::{Expr, Origin};
use crate::Fraction;

/// What went wrong in an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A value does not fit in an `i64`.
    #[error("overflow past 64 bits")]
    Overflow,
    /// `/`, `//` or `%` by 0.
    #[error("division by zero")]
    DivisionByZero,
    /// An integer with an exponent below 0.
    #[error("negative exponent (write `1/a^b`)")]
    NegativeExponent,
    /// A number below 1 was to be factored.
    #[error("cannot factor a number below 1")]
    NotPositive,
    /// Digits in a base below 2.
    #[error("the base must be at least 2")]
    BaseTooSmall,
    /// `factor_label` or `divisor_label` was asked for too far out.
    #[error("this label is given only for the first {} squares", labels::LISTING_LIMIT)]
    LabelTooFar,
    /// A parameter has no value, or a square was needed where there is none.
    #[error("a name has no value")]
    Unbound,
    /// The expression is deeper than [`Expr::MAX_DEPTH`].
    #[error("more than {} operators deep", Expr::MAX_DEPTH)]
    TooDeep,
    /// `isqrt` of a number below 0.
    #[error("square root of a negative number")]
    NegativeRoot,
    /// An integer was needed, and this is the value.
    #[error("an integer is needed, and {0} is not whole (`//` divides and rounds down)")]
    NotWhole(Fraction),
    /// A function was built with the wrong number of arguments.
    #[error("a function has the wrong number of arguments")]
    Arguments,
    /// A range has a step of 0.
    #[error("the step of a range cannot be 0")]
    ZeroStep,
    /// `open_routes` or `unvisited_between` would have to look at too many squares.
    #[error("the move passes over more than {MAX_PASSED} squares")]
    MoveTooLong,
    /// A rule was asked to choose among no targets.
    #[error("there is no target to choose")]
    NoTarget,
    /// A [`UserFunction`](super::UserFunction) failed; [`EvalError::function_error`] says how.
    #[error("a function failed")]
    Function,
}

pub(super) type Cause = Arc<dyn Error + Send + Sync>;

/// An expression has no value, at some square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvalError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    fault: Fault,
    expression: String,
    square: Option<Square>,
    origin: Option<Origin>,
    cause: Option<Cause>,
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        self.fault == other.fault
            && self.expression == other.expression
            && self.square == other.square
    }
}

impl Eq for Details {}

impl EvalError {
    /// An error in the computation called `expression`, for use by a `Chooser`.
    #[cold]
    pub fn new(fault: Fault, expression: impl fmt::Display, square: Option<Square>) -> Self {
        Self(Box::new(Details {
            fault,
            expression: expression.to_string(),
            square,
            origin: None,
            cause: None,
        }))
    }

    /// What went wrong.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// The square that the expression was evaluated for.
    pub fn square(&self) -> Option<Square> {
        self.0.square
    }

    /// Where the expression was typed, if [it was told](Expr::typed_at).
    pub fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }

    /// The error that a user's function gave, if that is what went wrong.
    pub fn function_error(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        self.0.cause.as_deref()
    }

    /// An error that has yet to be [`placed`](Self::placed).
    #[cold]
    pub(super) fn unplaced(fault: Fault, cause: Option<Cause>) -> Self {
        let mut error = Self::new(fault, "", None);
        error.0.cause = cause;
        error
    }

    #[cold]
    pub(crate) fn placed(mut self, expr: &Expr, square: Option<Square>) -> Self {
        self.0.expression = expr.to_string();
        self.0.origin = expr.origin.clone();
        self.0.square = square;
        self
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { fault, expression, square, cause, .. } = &*self.0;
        match cause {
            Some(cause) => write!(f, "{cause},")?,
            None => write!(f, "{fault}")?,
        }
        let cut = if expression.chars().count() > 200 { "…" } else { "" };
        write!(f, " in `{expression:.200}{cut}`")?;
        if let Some(square) = square {
            write!(f, " on square {square}")?;
        }
        Ok(())
    }
}

impl Error for EvalError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.function_error()?)
    }
}
