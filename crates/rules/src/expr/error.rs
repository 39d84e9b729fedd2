use std::fmt;

use num_integer::Integer;
use trapped_knight_numbering::{Square, arithmetic, labels};

use super::{Binary, Expr, Function, Node, Variable};
use crate::Turn;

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
    /// `digit` with a base below 2.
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
}

/// An expression has no value, at some square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvalError(Box<(Fault, String, Option<Square>)>);

impl EvalError {
    /// An error in the computation called `expression`, for use by a [`Chooser`](crate::Chooser).
    #[cold]
    pub fn new(fault: Fault, expression: impl fmt::Display, square: Option<Square>) -> Self {
        Self(Box::new((fault, expression.to_string(), square)))
    }

    /// What went wrong.
    pub fn fault(&self) -> Fault {
        self.0.0
    }

    /// The square that the expression was evaluated for.
    pub fn square(&self) -> Option<Square> {
        self.0.2
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, expression, square) = &*self.0;
        let cut = if expression.chars().count() > 200 { "…" } else { "" };
        write!(f, "{fault} in `{expression:.200}{cut}`")?;
        square.iter().try_for_each(|square| write!(f, " on square {square}"))
    }
}

impl std::error::Error for EvalError {}

impl Expr {
    /// The value for the move to `target` in this turn.
    #[inline]
    pub fn eval(&self, turn: &Turn, target: &Square) -> Result<i64, EvalError> {
        self.run(Some((turn, target)), &[])
    }

    /// The value of an expression that uses only constants and these parameters.
    pub fn value(&self, parameters: &[i64]) -> Result<i64, EvalError> {
        self.run(None, parameters)
    }

    #[inline]
    fn run(&self, of_move: Option<(&Turn, &Square)>, parameters: &[i64]) -> Result<i64, EvalError> {
        let value = match self.is_too_deep() {
            true => Err(Fault::TooDeep),
            false => {
                Evaluation { nodes: &self.nodes, of_move, parameters }.operand(self.nodes.len() - 1)
            }
        };
        value.map_err(|fault| EvalError::new(fault, self, of_move.map(|(_, target)| *target)))
    }
}

struct Evaluation<'a> {
    nodes: &'a [Node],
    of_move: Option<(&'a Turn<'a>, &'a Square)>,
    parameters: &'a [i64],
}

impl Evaluation<'_> {
    /// The value of the subexpression that ends at `at`. The commonest leaves save a call.
    #[inline(always)]
    fn operand(&self, at: usize) -> Result<i64, Fault> {
        match (&self.nodes[at], self.of_move) {
            (&Node::Constant(value), _) => Ok(value),
            (Node::Variable(Variable::N), Some((_, target))) => Ok(target.number.0),
            (Node::Variable(Variable::X), Some((_, target))) => Ok(target.point.x),
            (Node::Variable(Variable::Y), Some((_, target))) => Ok(target.point.y),
            _ => self.node(at),
        }
    }

    fn node(&self, at: usize) -> Result<i64, Fault> {
        match self.nodes[at] {
            Node::Constant(value) => Ok(value),
            Node::Variable(variable) => self.variable(variable),
            Node::Parameter(slot, _) => self.parameters.get(slot).copied().ok_or(Fault::Unbound),
            Node::Negate => self.operand(at - 1)?.checked_neg().ok_or(Fault::Overflow),
            Node::Not => Ok(i64::from(self.operand(at - 1)? == 0)),
            Node::Call(function) => self.call(function, self.operand(at - 1)?),
            Node::Binary(operator, right_len) => {
                match (operator, self.operand(at - 1 - right_len)?) {
                    (Binary::And, 0) => Ok(0),
                    (Binary::Or, left) if left != 0 => Ok(1),
                    (_, left) => binary(operator, left, self.operand(at - 1)?),
                }
            }
        }
    }

    #[inline(never)]
    fn variable(&self, variable: Variable) -> Result<i64, Fault> {
        let (turn, target) = self.of_move.ok_or(Fault::Unbound)?;
        match variable {
            Variable::N => Ok(target.number.0),
            Variable::X => Ok(target.point.x),
            Variable::Y => Ok(target.point.y),
            Variable::FromN => Ok(turn.from.number.0),
            Variable::FromX => Ok(turn.from.point.x),
            Variable::FromY => Ok(turn.from.point.y),
            Variable::Dx => Ok((target.point - turn.from.point).dx),
            Variable::Dy => Ok((target.point - turn.from.point).dy),
            Variable::PrevDx => Ok(turn.previous.dx),
            Variable::PrevDy => Ok(turn.previous.dy),
            Variable::Step => signed(turn.step),
            Variable::VisitedNeighbors => Ok(turn.neighbors.visited_neighbors(target.point).into()),
            Variable::FactorLabel => {
                signed(labels::factor(target.index).ok_or(Fault::LabelTooFar)?)
            }
            Variable::DivisorLabel => {
                signed(labels::divisor(target.index).ok_or(Fault::LabelTooFar)?)
            }
            Variable::KnightDistance => signed(labels::knight_distance(target.point)),
        }
    }

    #[inline(never)]
    fn call(&self, function: Function, n: i64) -> Result<i64, Fault> {
        match function {
            Function::Abs => signed(n.unsigned_abs()),
            Function::Digit => {
                let (_, target) = self.of_move.ok_or(Fault::Unbound)?;
                signed(labels::digit(target.index, n.max(0) as u64).ok_or(Fault::BaseTooSmall)?)
            }
            Function::IsPrime => Ok(arithmetic::is_prime(n).into()),
            Function::Divisors => arithmetic::divisors(n).ok_or(Fault::NotPositive),
            Function::DistinctPrimes => arithmetic::distinct_primes(n).ok_or(Fault::NotPositive),
            Function::LargestPrimeFactor => {
                arithmetic::largest_prime_factor(n).ok_or(Fault::NotPositive)
            }
            Function::DigitSum => Ok(arithmetic::digit_sum(n)),
            Function::DigitProduct => Ok(arithmetic::digit_product(n)),
        }
    }
}

fn signed(value: u64) -> Result<i64, Fault> {
    i64::try_from(value).map_err(|_| Fault::Overflow)
}

#[inline]
fn binary(operator: Binary, a: i64, b: i64) -> Result<i64, Fault> {
    let checked = |value: Option<i64>| value.ok_or(Fault::Overflow);
    match operator {
        // The left operand did not decide, or the right one would not have been evaluated.
        Binary::Or | Binary::And => Ok((b != 0).into()),
        Binary::Equal => Ok((a == b).into()),
        Binary::NotEqual => Ok((a != b).into()),
        Binary::Less => Ok((a < b).into()),
        Binary::AtMost => Ok((a <= b).into()),
        Binary::Greater => Ok((a > b).into()),
        Binary::AtLeast => Ok((a >= b).into()),
        Binary::Add => checked(a.checked_add(b)),
        Binary::Subtract => checked(a.checked_sub(b)),
        Binary::Multiply => checked(a.checked_mul(b)),
        Binary::Divide | Binary::Remainder if b == 0 => Err(Fault::DivisionByZero),
        Binary::Divide if b == -1 => checked(a.checked_neg()),
        Binary::Remainder if b == -1 => Ok(0),
        Binary::Divide => Ok(Integer::div_floor(&a, &b)),
        Binary::Remainder => Ok(a.mod_floor(&b)),
        Binary::Power if b == 2 => checked(a.checked_mul(a)),
        Binary::Power if b < 0 => Err(Fault::NegativeExponent),
        // Past 64, only the exponent's parity matters: the base is 0 or ±1, or the power overflows.
        Binary::Power => checked(a.checked_pow(b.min(64 + b % 2) as u32)),
        Binary::Min => Ok(a.min(b)),
        Binary::Max => Ok(a.max(b)),
        Binary::Gcd => signed(a.unsigned_abs().gcd(&b.unsigned_abs())),
    }
}
