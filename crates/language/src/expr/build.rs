//! Building expressions without text.

use std::ops;
use std::sync::OnceLock;

use super::{Expr, Infix, Node, Operator, Reads};
use crate::{Function, Variable};

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self::leaf(Node::Constant(value))
    }
}

impl From<Variable> for Expr {
    fn from(variable: Variable) -> Self {
        Self::leaf(Node::Variable(variable))
    }
}

macro_rules! methods {
    ($($method:ident, $operator:ident, $doc:literal;)*) => {$(
        #[doc = $doc]
        #[must_use]
        pub fn $method(self, other: impl Into<Self>) -> Self {
            self.infix(Infix::$operator, other.into())
        }
    )*};
}

impl Expr {
    pub(crate) fn leaf(node: Node) -> Self {
        let reads = match &node {
            Node::Variable(variable) => variable.reads(),
            Node::Measure(_) => Reads::MEASURES,
            _ => Reads::empty(),
        };
        Self { nodes: vec![node], depth: 0, reads, origin: None, code: OnceLock::new() }
    }

    pub(crate) fn apply(operator: Operator, operands: impl IntoIterator<Item = Self>) -> Self {
        let mut reads = match &operator {
            // A closure may look at anything, but has no use for counts that are made ready for it.
            Operator::User(function) if function.is_a_closure() => Reads::MOVE - Reads::NEIGHBORS,
            Operator::Call(Function::Digit) => Reads::TARGET,
            Operator::Call(Function::VisitedAt) => Reads::PATH,
            Operator::User(_) => Reads::FUNCTIONS,
            _ => Reads::empty(),
        };
        let mut nodes = Vec::new();
        let mut depth = 0;
        let mut count = 0;
        for mut operand in operands {
            reads |= operand.reads;
            depth = depth.max(operand.depth);
            count += 1;
            // Taking over the first operand's nodes keeps a long chain from being copied anew.
            if nodes.is_empty() { nodes = operand.nodes } else { nodes.append(&mut operand.nodes) }
        }
        nodes.push(Node::Apply(operator, count));
        Self { nodes, depth: depth + 1, reads, origin: None, code: OnceLock::new() }
    }

    pub(crate) fn infix(self, operator: Infix, right: Self) -> Self {
        Self::apply(Operator::Infix(operator), [self, right])
    }

    /// The parameter whose value stands at `slot` in the list given to [`bind`](Self::bind) or
    /// [`value`](Self::value). The name is for messages.
    pub fn parameter(slot: usize, name: &str) -> Self {
        Self::leaf(Node::Parameter(slot, name.into()))
    }

    /// `function(argument)`.
    pub fn call(function: Function, argument: impl Into<Self>) -> Self {
        Self::apply(Operator::Call(function), [argument.into()])
    }

    /// A function of two arguments, such as `gcd(a, b)` or `digit_sum(a, base)`.
    pub fn call_with(function: Function, a: impl Into<Self>, b: impl Into<Self>) -> Self {
        Self::apply(Operator::Call(function), [a.into(), b.into()])
    }

    /// `if(self, then, otherwise)`. Only the chosen branch is evaluated.
    #[must_use]
    pub fn if_else(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::apply(Operator::Call(Function::If), [self, then.into(), otherwise.into()])
    }

    methods! {
        pow, Power, "`self ^ other`, the power.";
        floor_div, FloorDivide, "`self // other`, the quotient rounded down. `/` gives it exactly.";
        and, And, "1 if neither is 0. `other` is evaluated only when needed.";
        or, Or, "1 unless both are 0. `other` is evaluated only when needed.";
        equal, Equal, "`self == other`, as 1 or 0.";
        not_equal, NotEqual, "`self != other`, as 1 or 0.";
        less, Less, "`self < other`, as 1 or 0.";
        at_most, AtMost, "`self <= other`, as 1 or 0.";
        greater, Greater, "`self > other`, as 1 or 0.";
        at_least, AtLeast, "`self >= other`, as 1 or 0.";
    }
}

macro_rules! operators {
    ($($name:ident, $method:ident, $operator:ident;)*) => {$(
        impl<T: Into<Expr>> ops::$name<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.infix(Infix::$operator, other.into())
            }
        }
    )*};
}

operators! {
    Add, add, Add;
    Sub, sub, Subtract;
    Mul, mul, Multiply;
    Div, div, Divide;
    Rem, rem, Remainder;
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        if let Some([numerator, denominator]) = self.operands_of(Infix::Divide)
            && numerator.operands_of(Infix::Divide).is_none()
        {
            // So `-(a/b)` and `-a/b` are one expression.
            return -numerator / denominator;
        }
        match self.nodes[..] {
            [Node::Constant(value)] if value != i64::MIN => Self::from(-value),
            _ => Self::apply(Operator::Negate, [self]),
        }
    }
}

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::apply(Operator::Not, [self])
    }
}
