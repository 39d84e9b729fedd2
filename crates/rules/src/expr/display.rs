//! Writes an expression with the fewest parentheses that read back the same.

use std::fmt;

use super::{Binary, Expr, Node};

/// Some text, and how tightly its outermost construct binds.
struct Written(String, u8);

impl Written {
    fn at_level(self, level: u8) -> String {
        if self.1 < level { format!("({})", self.0) } else { self.0 }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stack: Vec<Written> = Vec::new();
        for node in &self.nodes {
            let mut operand = |level| stack.pop().ok_or(fmt::Error).map(|top| top.at_level(level));
            let written = match node {
                // Its digits alone would not fit in a literal.
                Node::Constant(i64::MIN) => Written(format!("({} - 1)", -i64::MAX), Binary::ATOM),
                Node::Constant(value @ ..0) => Written(value.to_string(), Binary::SIGN),
                Node::Constant(value) => Written(value.to_string(), Binary::ATOM),
                Node::Variable(variable) => Written(variable.name().to_owned(), Binary::ATOM),
                Node::Parameter(_, name) => Written(name.to_string(), Binary::ATOM),
                Node::Negate => Written(format!("-{}", operand(Binary::SIGN)?), Binary::SIGN),
                Node::Not => Written(format!("not {}", operand(Binary::NOT)?), Binary::NOT),
                Node::Call(function) => {
                    Written(format!("{}({})", function.name(), operand(0)?), Binary::ATOM)
                }
                Node::Binary(operator, _) => match operator.spelling() {
                    (name, Binary::ATOM) => {
                        let (right, left) = (operand(0)?, operand(0)?);
                        Written(format!("{name}({left}, {right})"), Binary::ATOM)
                    }
                    (symbol, level) => {
                        let levels = operator.operand_levels();
                        let (right, left) = (operand(levels.1)?, operand(levels.0)?);
                        let gap = if *operator == Binary::Power { "" } else { " " };
                        Written(left + gap + symbol + gap + &right, level)
                    }
                },
            };
            stack.push(written);
        }
        f.pad(&stack.pop().ok_or(fmt::Error)?.0)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
