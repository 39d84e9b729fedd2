use std::error::Error;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use trapped_knight_numbering::{Square, labels};

use super::Expr;
use super::surroundings::MAX_PASSED;

/// What went wrong in an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A value does not fit in an `i64`.
    #[error("overflow past 64 bits")]
    Overflow,
    /// `/` or `%` by 0.
    #[error("division by zero")]
    DivisionByZero,
    /// `^` with an exponent below 0.
    #[error("negative exponent")]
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
    /// A [`ratio`](Expr::ratio) was asked for an integer.
    #[error("`ratio` can only be a whole key, to compare targets by")]
    RatioOutsideKey,
    /// `open_routes` or `unvisited_between` would have to look at too many squares.
    #[error("the move passes over more than {MAX_PASSED} squares")]
    MoveTooLong,
    /// A [`UserFunction`](super::UserFunction) failed; [`EvalError::function_error`] says how.
    #[error("a function failed")]
    Function,
}

pub(super) type Cause = Arc<dyn Error + Send + Sync>;

/// An expression has no value, at some square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvalError(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
    expression: String,
    square: Option<Square>,
    cause: AssertUnwindSafe<Option<Cause>>,
}

impl Clone for Details {
    fn clone(&self) -> Self {
        let cause = AssertUnwindSafe(self.cause.0.clone());
        Self { expression: self.expression.clone(), cause, ..*self }
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        (self.fault, &self.expression, self.square)
            == (other.fault, &other.expression, other.square)
    }
}

impl Eq for Details {}

impl EvalError {
    /// An error in the computation called `expression`, for use by a [`Chooser`](crate::Chooser).
    #[cold]
    pub fn new(fault: Fault, expression: impl fmt::Display, square: Option<Square>) -> Self {
        let (expression, cause) = (expression.to_string(), AssertUnwindSafe(None));
        Self(Box::new(Details { fault, expression, square, cause }))
    }

    /// What went wrong.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// The square that the expression was evaluated for.
    pub fn square(&self) -> Option<Square> {
        self.0.square
    }

    /// The error that a user's function gave, if that is what went wrong.
    pub fn function_error(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        self.0.cause.as_deref()
    }

    /// An error that has yet to be [`placed`](Self::placed).
    #[cold]
    pub(super) fn unplaced(fault: Fault, cause: Option<Cause>) -> Self {
        let mut error = Self::new(fault, "", None);
        error.0.cause.0 = cause;
        error
    }

    #[cold]
    pub(crate) fn placed(mut self, expr: &Expr, square: Option<Square>) -> Self {
        (self.0.expression, self.0.square) = (expr.to_string(), square);
        self
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { fault, expression, square, cause } = &*self.0;
        match &cause.0 {
            Some(cause) => write!(f, "{cause},")?,
            None => write!(f, "{fault}")?,
        }
        let cut = if expression.chars().count() > 200 { "…" } else { "" };
        write!(f, " in `{expression:.200}{cut}`")?;
        square.iter().try_for_each(|square| write!(f, " on square {square}"))
    }
}

impl Error for EvalError {}
