//! Building expressions without text.

use std::ops;

use super::{Binary, Expr, Function, Node, Variable};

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
            self.binary(Binary::$operator, other.into())
        }
    )*};
}

impl Expr {
    fn leaf(node: Node) -> Self {
        Self { nodes: vec![node], depth: 0 }
    }

    fn apply(mut self, operator: Node) -> Self {
        self.nodes.push(operator);
        self.depth += 1;
        self
    }

    pub(crate) fn binary(mut self, operator: Binary, right: Self) -> Self {
        let node = Node::Binary(operator, right.nodes.len());
        self.depth = self.depth.max(right.depth);
        self.nodes.extend(right.nodes);
        self.apply(node)
    }

    /// The parameter whose value stands at `slot` in the list given to [`bind`](Self::bind) or
    /// [`value`](Self::value). The name is for messages.
    pub fn parameter(slot: usize, name: &str) -> Self {
        Self::leaf(Node::Parameter(slot, name.into()))
    }

    /// `function(argument)`.
    pub fn call(function: Function, argument: impl Into<Self>) -> Self {
        argument.into().apply(Node::Call(function))
    }

    methods! {
        pow, Power, "`self ^ other`, the power.";
        min, Min, "The lesser of the two.";
        max, Max, "The greater of the two.";
        gcd, Gcd, "The greatest common divisor, which is never negative.";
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
                self.binary(Binary::$operator, other.into())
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
        match self.nodes[..] {
            [Node::Constant(value)] if value != i64::MIN => Self::from(-value),
            _ => self.apply(Node::Negate),
        }
    }
}

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        self.apply(Node::Not)
    }
}
