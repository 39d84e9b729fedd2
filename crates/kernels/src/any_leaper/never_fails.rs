//! Showing that an expression cannot fail in an ordinary turn, by bounding each of its parts.
//!
//! Whatever is not listed here counts as able to fail, which only costs time.

use trapped_knight_language::{Infix, Node, Operator};
use trapped_knight_numbering::{Numbering, Offset};
use trapped_knight_rules::{Expr, Function, Piece, Turn, Variable};

/// In an ordinary turn, the walker's coordinates and its previous move are nearer to 0 than this.
const NEAR: i64 = 1 << 25;
const MAX_STEP: i64 = 1 << 40;
/// No named board has this many squares within `NEAR` and one leap, unless the leap is very long.
const MAX_INDEX: i64 = 1 << 57;

/// The least and the greatest value, or bounds on them.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    least: i64,
    most: i64,
}

const fn span(least: i64, most: i64) -> Option<Span> {
    Some(Span { least, most })
}

/// Whether this turn is within the bounds that [`never_fails`] assumes.
#[inline]
pub(super) fn is_ordinary(turn: &Turn) -> bool {
    let from = turn.from.point;
    let Offset { dx, dy } = turn.previous;
    let sizes =
        from.x.unsigned_abs() | from.y.unsigned_abs() | dx.unsigned_abs() | dy.unsigned_abs();
    sizes < NEAR as u64 && turn.step <= MAX_STEP as u64
}

/// Whether an expression is sure to have a value for every target of every ordinary turn.
pub(super) fn never_fails(expr: &Expr, piece: &Piece, numbering: Numbering) -> bool {
    let first = numbering.first().0;
    if numbering.layout().named().is_none() || piece.longest_leap() > NEAR || first > MAX_INDEX {
        return false;
    }
    let of_node = |node: &Node, operands: Vec<Option<Span>>| match node {
        Node::Constant(value) => span(*value, *value),
        Node::Variable(variable) => of_variable(*variable, first),
        Node::Apply(operator, _) => {
            of_operator(operator, &operands.into_iter().collect::<Option<Vec<_>>>()?)
        }
        _ => None,
    };
    expr.nodes().count() <= Expr::MAX_DEPTH && expr.fold(of_node).is_some()
}

fn of_variable(variable: Variable, first_number: i64) -> Option<Span> {
    use Variable::*;
    match variable {
        N | FromN => span(first_number, first_number + MAX_INDEX),
        X | Y | FromX | FromY | Dx | Dy | PrevDx | PrevDy => span(-2 * NEAR, 2 * NEAR),
        Step => span(0, MAX_STEP),
        VisitedNeighbors | UnvisitedNeighbors => span(0, Piece::MAX_MOVES as i64),
        _ => None,
    }
}

fn of_operator(operator: &Operator, operands: &[Span]) -> Option<Span> {
    match (operator, operands) {
        (Operator::Negate, &[a]) => of_infix(Infix::Subtract, span(0, 0)?, a),
        (Operator::Not | Operator::In, _) => span(0, 1),
        (Operator::Infix(operator), &[a, b]) => of_infix(*operator, a, b),
        (Operator::Call(Function::If), &[_, a, b])
        | (Operator::Call(Function::Min | Function::Max), &[a, b]) => {
            span(a.least.min(b.least), a.most.max(b.most))
        }
        (Operator::Call(Function::Gcd), &[a, b]) => span(0, size(a)?.max(size(b)?)),
        (Operator::Call(function), &[a]) => of_function(*function, a),
        _ => None,
    }
}

fn of_infix(operator: Infix, a: Span, b: Span) -> Option<Span> {
    use Infix::*;
    match operator {
        Or | And | Equal | NotEqual | Less | AtMost | Greater | AtLeast => span(0, 1),
        Remainder if b.least > 0 => span(0, b.most - 1),
        Power if Some(b) == span(2, 2) => span(0, of_infix(Multiply, a, a)?.most),
        FloorDivide if b.least <= 0 => None,
        // Each is monotone in one operand while the other is fixed, so its extremes are at corners.
        Add | Subtract | Multiply | FloorDivide => {
            let mut corners = Vec::new();
            for left in [a.least, a.most] {
                for right in [b.least, b.most] {
                    corners.push(operator.compute(left, right).ok()?);
                }
            }
            span(*corners.iter().min()?, *corners.iter().max()?)
        }
        _ => None,
    }
}

/// With no base given.
fn of_function(function: Function, a: Span) -> Option<Span> {
    use Function::*;
    match function {
        Abs => span(0, size(a)?),
        IsPrime | IsSquare => span(0, 1),
        DigitSum | DigitCount => span(0, 9 * 19),
        Isqrt if a.least >= 0 => span(0, a.most),
        DistinctPrimes | PrimeFactors if a.least >= 1 => span(0, 63),
        Divisors | Phi | LeastPrimeFactor | LargestPrimeFactor if a.least >= 1 => span(1, a.most),
        _ => None,
    }
}

/// The greatest absolute value.
fn size(a: Span) -> Option<i64> {
    Some(a.least.checked_abs()?.max(a.most.checked_abs()?))
}
