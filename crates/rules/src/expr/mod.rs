//! Expressions of the rule language.

mod build;
mod display;
mod eval;
mod names;

use std::sync::Arc;

pub use eval::{EvalError, Fault};
pub(crate) use names::Binary;
pub use names::{Function, Reads, Variable};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Constant(i64),
    Variable(Variable),
    Parameter(usize, Arc<str>),
    Negate,
    Not,
    Call(Function),
    /// With the number of nodes in its right operand.
    Binary(Binary, usize),
}

/// An integer expression about a move.
///
/// Build one from an `i64` or a [`Variable`] with the arithmetic operators, `!` and the methods
/// below, or parse it.
///
/// ```
/// use trapped_knight_rules::{Expr, Variable::{X, Y}};
///
/// let distance = Expr::from(X).pow(2) + Expr::from(Y).pow(2);
/// assert_eq!(distance.to_string(), "x^2 + y^2");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Expr {
    /// Operands come before their operator. Being flat, even a deep expression drops safely.
    nodes: Vec<Node>,
    depth: usize,
}

impl Expr {
    /// The most operators on the way from a whole expression down to a value in it. A deeper
    /// expression fails to parse and to evaluate.
    pub const MAX_DEPTH: usize = 1000;

    /// Whether this variable appears.
    pub fn uses(&self, variable: Variable) -> bool {
        self.nodes.contains(&Node::Variable(variable))
    }

    /// Whether the parameter in this slot appears.
    pub fn uses_parameter(&self, slot: usize) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Parameter(used, _) if *used == slot))
    }

    /// What its value can depend on, apart from parameters.
    pub fn reads(&self) -> Reads {
        let reads = |node: &Node| match node {
            Node::Variable(variable) => variable.reads(),
            Node::Call(Function::Digit) => Variable::N.reads(),
            _ => Reads::default(),
        };
        self.nodes.iter().map(reads).fold(Reads::default(), Reads::union)
    }

    /// Whether it needs a move or a step, and so says nothing about a square by itself.
    pub fn describes_a_move(&self) -> bool {
        self.reads().origin || self.reads().history
    }

    /// This expression with `values[slot]` in place of each parameter that has one.
    #[must_use]
    pub fn bind(&self, values: &[i64]) -> Self {
        let bind = |node: &Node| match node {
            Node::Parameter(slot, _) if *slot < values.len() => Node::Constant(values[*slot]),
            _ => node.clone(),
        };
        Self { nodes: self.nodes.iter().map(bind).collect(), depth: self.depth }
    }

    pub(crate) fn is_too_deep(&self) -> bool {
        self.depth > Self::MAX_DEPTH
    }
}
