//! Writes an expression with the fewest parentheses that read back the same.

use std::fmt;

use super::{Binding, Expr, Infix, Node, Operator};
use crate::Fraction;

/// Some text, and how tightly its outermost construct binds.
#[derive(Clone, Debug)]
pub struct Written {
    /// The text, with no parentheses round it.
    pub text: String,
    /// How tightly it binds.
    pub binding: Binding,
}

impl Written {
    /// Text that never needs parentheses.
    pub fn atom(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), binding: Binding::Atom }
    }

    /// The text, in parentheses unless it binds at least this tightly.
    pub fn at(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    /// The texts, separated by commas.
    pub fn list(items: &[Self]) -> String {
        let texts: Vec<&str> = items.iter().map(|item| item.text.as_str()).collect();
        texts.join(", ")
    }
}

fn write(node: &Node, operands: Vec<Written>) -> Written {
    match node {
        // Its digits alone would not fit in a literal.
        Node::Constant(i64::MIN) => Written::atom(format!("({} - 1)", -i64::MAX)),
        Node::Constant(value @ ..0) => Written { text: value.to_string(), binding: Binding::Sign },
        Node::Constant(value) => Written::atom(value),
        Node::Decimal(value) => Written::atom(decimal(*value)),
        Node::Variable(variable) => Written::atom(variable.word()),
        Node::Parameter(_, name) => Written::atom(name),
        Node::Measure(measure) => Written::atom(measure),
        Node::Apply(operator, _) => write_operator(operator, &operands),
    }
}

fn write_operator(operator: &Operator, operands: &[Written]) -> Written {
    let prefixed = |prefix: &str, binding| Written {
        text: format!("{prefix}{}", operands[0].at(binding)),
        binding,
    };
    let call = |name: &str| Written::atom(format!("{name}({})", Written::list(operands)));
    match operator {
        Operator::Negate => prefixed("-", Binding::Sign),
        Operator::Not => prefixed("not ", Binding::Not),
        Operator::In => {
            let item = operands[0].at(Binding::Sum);
            let text = format!("{item} in ({})", Written::list(&operands[1..]));
            Written { text, binding: Binding::Comparison }
        }
        Operator::Infix(operator) => {
            let left = operands[0].at(operator.left_binding());
            let right = operands[1].at(operator.right_binding());
            let gap = if *operator == Infix::Power { "" } else { " " };
            let text = format!("{left}{gap}{}{gap}{right}", operator.symbol());
            Written { text, binding: operator.binding() }
        }
        Operator::Call(function) => call(function.word()),
        Operator::User(function) if function.is_a_closure() => Written::atom(function.name()),
        Operator::User(function) => call(function.name()),
    }
}

/// Long division, which ends because the fraction was read from decimal digits.
fn decimal(value: Fraction) -> String {
    let denominator = i128::from(value.denominator());
    let mut remainder = i128::from(value.numerator()) % denominator;
    let mut text = format!("{}.", value.floor());
    while remainder != 0 {
        text += &(10 * remainder / denominator).to_string();
        remainder = 10 * remainder % denominator;
    }
    text
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fold(write).text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
