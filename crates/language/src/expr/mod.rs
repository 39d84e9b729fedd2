//! Expressions of the rule language.

mod build;
mod display;
mod error;
mod evaluate;
mod integers;
mod measure;
mod operator;
mod reads;
mod user;
mod variables;

use std::sync::{Arc, OnceLock};

pub use display::Written;
pub use error::{EvalError, Fault};
use evaluate::Code;
pub use measure::Measure;
pub use operator::{Binding, Infix, Operator};
pub use reads::Reads;
pub use user::{Closure, UserFunction};

use crate::{Fraction, Function, Variable};

/// One part of an expression. [`Expr::fold`] goes through them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// An integer.
    Constant(i64),
    /// A number that was written with a decimal point, and is not whole.
    Decimal(Fraction),
    /// A fact about the move.
    Variable(Variable),
    /// The parameter in this slot, and its name.
    Parameter(usize, Arc<str>),
    /// One integer about the whole walk.
    Measure(Arc<Measure>),
    /// An operator, and how many operands it has.
    Apply(Operator, usize),
}

impl Node {
    fn operand_count(&self) -> usize {
        if let Self::Apply(_, count) = self { *count } else { 0 }
    }
}

/// An expression about a move. Its value is an integer or an exact [`Fraction`].
///
/// Build one from an `i64` or a [`Variable`] with the arithmetic operators, `!` and the methods
/// below, or parse it.
///
/// ```
/// use trapped_knight_language::{Expr, Variable::{X, Y}};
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
    origin: Option<Origin>,
    /// Made when it is first evaluated.
    code: OnceLock<Arc<Code>>,
}

/// Where an expression was typed, so that an error in it can point there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The name of the text that holds it, such as an option's.
    pub text: &'static str,
    /// Its bytes in that text.
    pub span: std::ops::Range<usize>,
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

    /// The same expression, whose errors say where it was typed.
    #[must_use]
    pub fn typed_at(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Whether this variable appears, in a measure or outside one.
    pub fn uses(&self, variable: Variable) -> bool {
        self.nodes().any(|node| *node == Node::Variable(variable))
    }

    /// Whether the parameter in this slot appears.
    pub fn uses_parameter(&self, slot: usize) -> bool {
        self.nodes().any(|node| matches!(node, Node::Parameter(used, _) if *used == slot))
    }

    /// What its value can depend on, apart from parameters.
    #[inline]
    pub fn reads(&self) -> Reads {
        self.reads
    }

    /// The closure, if the whole expression is one that was given to
    /// `Rule::prefer_by_key`.
    pub fn as_closure(&self) -> Option<&Closure> {
        let [Node::Apply(Operator::User(function), 0)] = &self.nodes[..] else { return None };
        function.closure()
    }

    /// Whether it needs a move or a step, and so says nothing about a square by itself.
    pub fn describes_a_move(&self) -> bool {
        self.reads.intersects(Reads::ORIGIN | Reads::HISTORY)
    }

    /// Whether it asks about the [`Choice`](crate::Choice) made on a square.
    pub fn describes_a_choice(&self) -> bool {
        self.reads.contains(Reads::CHOICE)
    }

    /// The parts that `and` joins at its top, in order. It is not 0 just when none of them is.
    pub fn conditions(&self) -> Vec<Self> {
        if self.is_too_deep() {
            return vec![self.clone()];
        }
        let mut pending = vec![self.clone()];
        let mut conditions = Vec::new();
        while let Some(expr) = pending.pop() {
            match expr.operands_of(Infix::And) {
                Some([left, right]) => pending.extend([right, left]),
                None => conditions.push(expr),
            }
        }
        conditions
    }

    /// This expression with `values[slot]` in place of each parameter that has one.
    #[must_use]
    pub fn bind(&self, values: &[i64]) -> Self {
        let bound = Self::rebuilt(&self.nodes, |leaf| match leaf {
            Node::Parameter(slot, _) => values.get(*slot).map(|&value| value.into()),
            Node::Measure(measure) => Some(measure.bind(values).into()),
            _ => None,
        });
        Self { origin: self.origin.clone(), ..bound }
    }

    /// Its nodes, with operands before their operator, and each measure followed by those inside it.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().flat_map(|node| {
            let inside = match node {
                Node::Measure(measure) => measure.of.nodes.as_slice(),
                _ => &[],
            };
            std::iter::once(node).chain(inside)
        })
    }

    /// Combines each node with the results for its operands, from the leaves up.
    pub fn fold<T>(&self, combine: impl FnMut(&Node, Vec<T>) -> T) -> T {
        fold(&self.nodes, combine)
    }

    /// The condition and the two values, if the whole expression is an `if`.
    pub fn branches(&self) -> Option<[Self; 3]> {
        self.operands_under(&Operator::Call(Function::If))
    }

    /// Its two operands, if this is its last operator.
    fn operands_of(&self, operator: Infix) -> Option<[Self; 2]> {
        self.operands_under(&Operator::Infix(operator))
    }

    fn operands_under<const N: usize>(&self, operator: &Operator) -> Option<[Self; N]> {
        let (last, mut rest) = self.nodes.split_last()?;
        if *last != Node::Apply(operator.clone(), N) {
            return None;
        }
        let mut operands = Vec::new();
        while !rest.is_empty() {
            // Going backwards, the last operand is complete once no operand of its own is missing.
            let mut missing = 1;
            let boundary = rest.iter().rposition(|node| {
                missing = missing + node.operand_count() - 1;
                missing == 0
            })?;
            operands.insert(0, Self::rebuilt(&rest[boundary..], |_| None));
            rest = &rest[..boundary];
        }
        operands.try_into().ok()
    }

    pub(crate) fn is_too_deep(&self) -> bool {
        self.depth > Self::MAX_DEPTH
    }

    /// The expression with these nodes, where `replace` may give another for any leaf.
    fn rebuilt(nodes: &[Node], mut replace: impl FnMut(&Node) -> Option<Self>) -> Self {
        fold(nodes, |node, operands| match node {
            Node::Apply(operator, _) => Self::apply(operator.clone(), operands),
            leaf => replace(leaf).unwrap_or_else(|| Self::leaf(leaf.clone())),
        })
    }
}

/// It does not recurse, so any depth is safe.
fn fold<T>(nodes: &[Node], mut combine: impl FnMut(&Node, Vec<T>) -> T) -> T {
    let mut stack = Vec::new();
    for node in nodes {
        let operands = stack.split_off(stack.len() - node.operand_count());
        stack.push(combine(node, operands));
    }
    stack.pop().expect("an expression has a node")
}
