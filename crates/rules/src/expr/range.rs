//! Showing that an expression cannot fail on an ordinary move, by bounding each of its parts.
//!
//! Whatever is not listed here counts as able to fail, which only costs time.

use trapped_knight_numbering::Square;

use super::{Binary, Expr, Function, Node, Operator, Variable, fold};
use crate::Turn;

const MAX_COORDINATE: i64 = 1 << 26;
const MAX_NUMBER: i64 = 1 << 56;
const MAX_STEP: i64 = 1 << 40;

/// The least and the greatest value, or bounds on them.
type Range = (i64, i64);

const TRUTH: Range = (0, 1);

/// Whether all of these moves are within the bounds that [`Expr::never_fails`] assumes.
#[inline]
pub(crate) fn is_ordinary(turn: &Turn, targets: &[Square]) -> bool {
    let is_near = |x: i64, y: i64| x.unsigned_abs() | y.unsigned_abs() < MAX_COORDINATE as u64;
    let fits = |square: &Square| {
        is_near(square.point.x, square.point.y) & (1..=MAX_NUMBER).contains(&square.number.0)
    };
    turn.step <= MAX_STEP as u64
        && is_near(turn.previous.dx, turn.previous.dy)
        && targets.iter().fold(fits(&turn.from), |all, target| all & fits(target))
}

impl Expr {
    /// Whether it is sure to have a value for every ordinary move.
    pub(crate) fn never_fails(&self) -> bool {
        let range = |node: &Node, operands: Vec<Option<Range>>| match node {
            Node::Constant(value) => Some((*value, *value)),
            Node::Variable(variable) => of_variable(*variable),
            Node::Apply(operator, _) => {
                of_operator(operator, &operands.into_iter().collect::<Option<Vec<_>>>()?)
            }
            Node::Parameter(..) | Node::Measure(_) => None,
        };
        !self.is_too_deep() && fold(&self.nodes, range).is_some()
    }
}

fn of_variable(variable: Variable) -> Option<Range> {
    use Variable::*;
    match variable {
        N | FromN => Some((1, MAX_NUMBER)),
        X | Y | FromX | FromY | PrevDx | PrevDy => Some((-MAX_COORDINATE, MAX_COORDINATE)),
        Dx | Dy => Some((-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)),
        Step => Some((0, MAX_STEP)),
        VisitedNeighbors => Some((0, u32::MAX.into())),
        _ => None,
    }
}

fn of_operator(operator: &Operator, operands: &[Range]) -> Option<Range> {
    match (operator, operands) {
        (Operator::Negate, &[a]) => of_binary(Binary::Subtract, (0, 0), a),
        (Operator::Not | Operator::In, _) => Some(TRUTH),
        (Operator::If, &[_, a, b]) => Some((a.0.min(b.0), a.1.max(b.1))),
        (Operator::Binary(operator), &[a, b]) => of_binary(*operator, a, b),
        (Operator::Call(function), &[a]) => of_function(*function, a),
        _ => None,
    }
}

fn of_binary(operator: Binary, a: Range, b: Range) -> Option<Range> {
    use Binary::*;
    match operator {
        Or | And | Equal | NotEqual | Less | AtMost | Greater | AtLeast => Some(TRUTH),
        Remainder if b.0 > 0 => Some((0, b.1 - 1)),
        Power if b == (2, 2) => Some((0, of_binary(Multiply, a, a)?.1)),
        Divide if b.0 <= 0 => None,
        // Each is monotone in one operand while the other is fixed, so its extremes are at corners.
        Add | Subtract | Multiply | Divide | Min | Max => {
            let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
            corners.into_iter().try_fold((i64::MAX, i64::MIN), |(least, most), (a, b)| {
                operator.compute(a, b).ok().map(|value| (least.min(value), most.max(value)))
            })
        }
        _ => None,
    }
}

/// With no base given.
fn of_function(function: Function, (least, most): Range) -> Option<Range> {
    use Function::*;
    match function {
        Abs => Some((0, least.checked_abs()?.max(most.checked_abs()?))),
        IsPrime | IsSquare => Some(TRUTH),
        DigitSum | DigitCount => Some((0, 9 * 19)),
        Isqrt if least >= 0 => Some((0, most)),
        DistinctPrimes | PrimeFactors if least >= 1 => Some((0, 63)),
        Divisors | Phi | LeastPrimeFactor | LargestPrimeFactor if least >= 1 => Some((1, most)),
        _ => None,
    }
}
