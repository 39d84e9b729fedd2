//! The operators of the language, and how they are written.

use super::UserFunction;
use crate::Function;

/// What is done with some operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `-a`.
    Negate,
    /// `not a`.
    Not,
    /// An operator that stands between two operands.
    Infix(Infix),
    /// Whether the first operand is among the others.
    In,
    /// A function of the language. One that takes any number of arguments has two here.
    Call(Function),
    /// A function of the user's own.
    User(UserFunction),
}

/// An operator that stands between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`symbol` says it all")]
pub enum Infix {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

/// How tightly a construct binds, from the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each is named after its operators")]
pub enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Infix {
    /// All of them.
    pub const ALL: [Self; 15] = [
        Self::Or,
        Self::And,
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::AtMost,
        Self::Greater,
        Self::AtLeast,
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::FloorDivide,
        Self::Remainder,
        Self::Power,
    ];

    /// How it is written.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Remainder => "%",
            Self::Power => "^",
        }
    }

    /// How tightly it binds.
    pub const fn binding(self) -> Binding {
        match self {
            Self::Or => Binding::Or,
            Self::And => Binding::And,
            Self::Add | Self::Subtract => Binding::Sum,
            Self::Multiply | Self::Divide | Self::FloorDivide | Self::Remainder => Binding::Product,
            Self::Power => Binding::Power,
            _ => Binding::Comparison,
        }
    }

    /// How tightly its left operand must bind to stand without parentheses.
    pub const fn left_binding(self) -> Binding {
        match self.binding() {
            Binding::Power => Binding::Atom,
            Binding::Comparison => Binding::Sum,
            own => own,
        }
    }

    /// The same for its right operand.
    pub const fn right_binding(self) -> Binding {
        match self.binding() {
            Binding::Or => Binding::And,
            Binding::And => Binding::Not,
            Binding::Comparison => Binding::Sum,
            Binding::Sum => Binding::Product,
            _ => Binding::Sign,
        }
    }
}
