//! Writes an expression with the fewest parentheses that read back the same.

use std::fmt;

use super::{Binary, Expr, Node, Operator, fold};

/// Some text, and how tightly its outermost construct binds.
struct Written(String, u8);

impl Written {
    fn at_level(self, level: u8) -> String {
        if self.1 < level { format!("({})", self.0) } else { self.0 }
    }
}

fn listed(operands: impl Iterator<Item = Written>) -> String {
    operands.map(|operand| operand.0).collect::<Vec<_>>().join(", ")
}

fn write(node: &Node, operands: Vec<Written>) -> Written {
    let mut operands = operands.into_iter();
    let mut next = |level| operands.next().map(|text| text.at_level(level)).unwrap_or_default();
    let name = match node {
        // Its digits alone would not fit in a literal.
        Node::Constant(i64::MIN) => return Written(format!("({} - 1)", -i64::MAX), Binary::ATOM),
        Node::Constant(value @ ..0) => return Written(value.to_string(), Binary::SIGN),
        Node::Constant(value) => return Written(value.to_string(), Binary::ATOM),
        Node::Variable(variable) => return Written(variable.name().to_owned(), Binary::ATOM),
        Node::Parameter(_, name) => return Written(name.to_string(), Binary::ATOM),
        Node::Measure(measure) => return Written(measure.to_string(), Binary::ATOM),
        Node::Apply(operator, _) => match operator {
            Operator::Negate => return Written(format!("-{}", next(Binary::SIGN)), Binary::SIGN),
            Operator::Not => return Written(format!("not {}", next(Binary::NOT)), Binary::NOT),
            Operator::In => {
                let item = next(Binary::COMPARISON + 1);
                return Written(format!("{item} in ({})", listed(operands)), Binary::COMPARISON);
            }
            Operator::Binary(operator) if operator.spelling().1 < Binary::ATOM => {
                let ((symbol, level), levels) = (operator.spelling(), operator.operand_levels());
                let gap = if *operator == Binary::Power { "" } else { " " };
                return Written(next(levels.0) + gap + symbol + gap + &next(levels.1), level);
            }
            Operator::Binary(operator) => operator.spelling().0,
            Operator::Call(function) => function.name(),
            Operator::User(function) => function.name(),
            Operator::If => "if",
            Operator::SharesDigit => "shares_digit",
        },
    };
    Written(format!("{name}({})", listed(operands)), Binary::ATOM)
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&fold(&self.nodes, write).0)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
