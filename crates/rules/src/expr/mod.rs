//! Expressions of the rule language.

mod build;
mod compile;
mod display;
mod error;
mod measure;
mod names;
mod operator;
mod range;
mod reads;
mod surroundings;
mod user;

use std::sync::{Arc, OnceLock};

use compile::Code;
pub use error::{EvalError, Fault};
pub use measure::Measure;
pub use names::{Fold, Function, Variable};
pub(crate) use operator::{Binary, Operator};
pub(crate) use range::is_ordinary;
pub use reads::Reads;
pub use user::UserFunction;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Constant(i64),
    Variable(Variable),
    Parameter(usize, Arc<str>),
    Measure(Arc<Measure>),
    /// With the number of its operands.
    Apply(Operator, usize),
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
#[derive(Clone)]
pub struct Expr {
    /// Operands come before their operator. Being flat, even a deep expression drops safely.
    nodes: Vec<Node>,
    depth: usize,
    reads: Reads,
    /// Made when it is first evaluated.
    code: OnceLock<Arc<Code>>,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl Eq for Expr {}

impl Expr {
    /// The most operators on the way from a whole expression down to a value in it. A deeper
    /// expression fails to parse and to evaluate.
    pub const MAX_DEPTH: usize = 1000;

    /// Whether this variable appears, in a measure or outside one.
    pub fn uses(&self, variable: Variable) -> bool {
        self.all_nodes().any(|node| *node == Node::Variable(variable))
    }

    /// Whether the parameter in this slot appears.
    pub fn uses_parameter(&self, slot: usize) -> bool {
        self.all_nodes().any(|node| matches!(node, Node::Parameter(used, _) if *used == slot))
    }

    /// The user's functions that it calls, with repeats.
    fn functions(&self) -> impl Iterator<Item = &UserFunction> {
        self.all_nodes().filter_map(|node| match node {
            Node::Apply(Operator::User(function), _) => Some(function),
            _ => None,
        })
    }

    /// What its value can depend on, apart from parameters.
    #[inline]
    pub fn reads(&self) -> Reads {
        self.reads
    }

    /// Whether it needs a move or a step, and so says nothing about a square by itself.
    pub fn describes_a_move(&self) -> bool {
        self.reads.origin || self.reads.history
    }

    /// Whether its last operation, apart from a sign, is a division. That rounds down.
    pub fn ends_by_rounding(&self) -> bool {
        let last = self.nodes.iter().rfind(|node| **node != Node::Apply(Operator::Negate, 1));
        last == Some(&Node::Apply(Operator::Binary(Binary::Divide), 2))
    }

    /// Whether it is a [`ratio`](Self::ratio), which has no integer value.
    pub fn is_ratio(&self) -> bool {
        self.nodes.last() == Some(&Node::Apply(Operator::Binary(Binary::Ratio), 2))
    }

    /// The parts that `and` joins at its top, in order. It is not 0 just when none of them is.
    pub fn conditions(&self) -> Vec<Self> {
        let (mut pending, mut conditions) = (vec![self.clone()], Vec::new());
        while let Some(expr) = pending.pop() {
            match expr.operands_of(Binary::And).filter(|_| !self.is_too_deep()) {
                Some((left, right)) => pending.extend([right, left]),
                None => conditions.push(expr),
            }
        }
        conditions
    }

    /// This expression with `values[slot]` in place of each parameter that has one.
    #[must_use]
    pub fn bind(&self, values: &[i64]) -> Self {
        Self::rebuilt(&self.nodes, |leaf| match leaf {
            Node::Parameter(slot, _) => values.get(*slot).map(|&value| value.into()),
            Node::Measure(measure) => Some(measure.bind(values).into()),
            _ => None,
        })
    }

    /// Its two operands, if this is its last operator.
    pub(crate) fn operands_of(&self, operator: Binary) -> Option<(Self, Self)> {
        let (last, operands) = self.nodes.split_last()?;
        if *last != Node::Apply(Operator::Binary(operator), 2) {
            return None;
        }
        let mut missing = 1;
        let right = operands.iter().rposition(|node| {
            missing = missing + if let Node::Apply(_, count) = node { *count } else { 0 } - 1;
            missing == 0
        })?;
        let part = |nodes| Self::rebuilt(nodes, |_| None);
        Some((part(&operands[..right]), part(&operands[right..])))
    }

    pub(crate) fn is_too_deep(&self) -> bool {
        self.depth > Self::MAX_DEPTH
    }

    /// The nodes, each measure followed by those inside it.
    fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().flat_map(|node| {
            let inside =
                if let Node::Measure(measure) = node { &measure.of.nodes[..] } else { &[] };
            [node].into_iter().chain(inside)
        })
    }

    /// The expression with these nodes, where `replace` may give another for any leaf.
    fn rebuilt(nodes: &[Node], mut replace: impl FnMut(&Node) -> Option<Self>) -> Self {
        fold(nodes, |node, operands| match node {
            Node::Apply(operator, _) => Self::apply(operator.clone(), operands),
            leaf => replace(leaf).unwrap_or_else(|| Self::leaf(leaf.clone())),
        })
    }
}

/// Combines each node with the results for its operands, from the leaves up and without recursion.
fn fold<T>(nodes: &[Node], mut combine: impl FnMut(&Node, Vec<T>) -> T) -> T {
    let mut stack = Vec::new();
    for node in nodes {
        let count = if let Node::Apply(_, count) = node { *count } else { 0 };
        let operands = stack.split_off(stack.len() - count);
        stack.push(combine(node, operands));
    }
    stack.pop().expect("an expression has a node")
}
