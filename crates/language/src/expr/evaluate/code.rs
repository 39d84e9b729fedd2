//! A compiled expression, and what it runs on.

use std::sync::Arc;

use trapped_knight_numbering::Square;

use crate::{EvalError, Fault, Fraction, Turn, Work};

pub(super) struct Context<'a> {
    of_move: Option<Move<'a>>,
    parameters: &'a [i64],
}

#[derive(Clone, Copy)]
struct Move<'a> {
    turn: &'a Turn<'a>,
    target: &'a Square,
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn of_move(turn: &'a Turn<'a>, target: &'a Square) -> Self {
        Self { of_move: Some(Move { turn, target }), parameters: &[] }
    }

    #[inline]
    pub(super) fn of_parameters(parameters: &'a [i64]) -> Self {
        Self { of_move: None, parameters }
    }

    #[inline]
    pub(super) fn turn(&self) -> Result<&'a Turn<'a>, EvalError> {
        self.of_move.map(|of_move| of_move.turn).ok_or_else(|| fail(Fault::Unbound))
    }

    #[inline]
    pub(super) fn target(&self) -> Result<&'a Square, EvalError> {
        self.of_move.map(|of_move| of_move.target).ok_or_else(|| fail(Fault::Unbound))
    }

    #[inline]
    pub(super) fn note(&self, work: Work) {
        if let Some(of_move) = self.of_move {
            of_move.turn.note(work);
        }
    }

    #[inline]
    pub(super) fn parameter(&self, slot: usize) -> Result<i64, EvalError> {
        self.parameters.get(slot).copied().ok_or_else(|| fail(Fault::Unbound))
    }
}

#[cold]
pub(super) fn fail(fault: Fault) -> EvalError {
    EvalError::unplaced(fault, None)
}

pub(super) trait Closure<T>:
    Fn(&Context) -> Result<T, EvalError> + Send + Sync + 'static
{
}

impl<T, F: Fn(&Context) -> Result<T, EvalError> + Send + Sync + 'static> Closure<T> for F {}

/// Code that gives an integer. The commonest leaves need no closure.
pub(super) enum Whole {
    Constant(i64),
    N,
    X,
    Y,
    Closure(Box<dyn Closure<i64>>),
}

impl Whole {
    pub(super) fn closure(run: impl Closure<i64>) -> Self {
        Self::Closure(Box::new(run))
    }

    #[inline]
    pub(super) fn run(&self, context: &Context) -> Result<i64, EvalError> {
        match self {
            Self::Closure(closure) => closure(context),
            Self::Constant(value) => Ok(*value),
            Self::N => Ok(context.target()?.number.0),
            Self::X => Ok(context.target()?.point.x),
            Self::Y => Ok(context.target()?.point.y),
        }
    }
}

/// Code for an expression, to be run where an integer is needed or where a fraction will do.
pub(in crate::expr) struct Code {
    pub(super) whole: Whole,
    /// Present if the value may be a fraction. `whole` then runs this, and checks its result.
    fraction: Option<Arc<dyn Closure<Fraction>>>,
}

impl Code {
    pub(super) fn of_fractions(run: impl Closure<Fraction>) -> Self {
        let fraction = Arc::new(run);
        let unchecked = Arc::clone(&fraction);
        let whole = Whole::closure(move |context| unchecked(context)?.whole().map_err(fail));
        Self { whole, fraction: Some(fraction) }
    }

    #[inline]
    pub(super) fn is_whole(&self) -> bool {
        self.fraction.is_none()
    }

    #[inline]
    pub(super) fn exact(&self, context: &Context) -> Result<Fraction, EvalError> {
        match &self.fraction {
            Some(fraction) => fraction(context),
            None => self.whole.run(context).map(Fraction::from),
        }
    }

    /// Code for an integer that is 0 just where this value is.
    pub(super) fn into_condition(self) -> Whole {
        match self.fraction {
            Some(fraction) => Whole::closure(move |context| Ok(fraction(context)?.numerator())),
            None => self.whole,
        }
    }
}

impl From<Whole> for Code {
    fn from(whole: Whole) -> Self {
        Self { whole, fraction: None }
    }
}

/// The operands of an operator that always has this many.
pub(super) fn exactly<const N: usize>(operands: Vec<Code>) -> [Code; N] {
    operands.try_into().unwrap_or_else(|_| unreachable!("the operator takes {N} operands"))
}
