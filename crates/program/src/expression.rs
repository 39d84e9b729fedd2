//! An expression of the rule language, in Python or PARI/GP.

use trapped_knight_language::{Binding, Infix, Name, Node, Operator, Written};
use trapped_knight_rules::{Expr, Function, Variable};

use crate::Language::{self, Pari, Python};
use crate::text::both;

#[derive(Clone)]
pub(crate) struct Code {
    pub(crate) written: Written,
    value: Value,
}

/// What the value of some code can be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Truth,
    PositiveConstant,
    Integer,
    /// An integer or a fraction, whichever it turns out to be.
    Fraction,
}

impl Code {
    fn new(text: String, binding: Binding, value: Value) -> Self {
        Self { written: Written { text, binding }, value }
    }

    fn atom(text: String, value: Value) -> Self {
        Self::new(text, Binding::Atom, value)
    }

    pub(crate) fn text(&self) -> &str {
        &self.written.text
    }
}

/// The kind of value that arithmetic on these gives.
fn widest(operands: &[Code]) -> Value {
    operands.iter().map(|operand| operand.value).fold(Value::Integer, Value::max)
}

impl Language {
    pub(crate) fn code(self, expr: &Expr) -> Code {
        expr.fold(|node, operands| match node {
            Node::Constant(value @ 1..) => Code::atom(value.to_string(), Value::PositiveConstant),
            Node::Constant(0) => Code::atom("0".to_owned(), Value::Integer),
            Node::Constant(value) => Code::new(value.to_string(), Binding::Sign, Value::Integer),
            Node::Decimal(value) => {
                let whole = |part: i64| self.code(&part.into());
                self.infix(Infix::Divide, &[whole(value.numerator()), whole(value.denominator())])
            }
            Node::Variable(variable) => {
                // A key may be a fraction, or in Python a truth.
                let value =
                    if *variable == Variable::BestKey { Value::Fraction } else { Value::Integer };
                Code::atom(self.spelling(variable.name()).to_owned(), value)
            }
            Node::Apply(operator, _) => self.apply(operator, operands),
            Node::Parameter(..) | Node::Measure(_) => {
                unreachable!("a walk's expressions have neither")
            }
        })
    }

    /// The same where an integer is printed or needed. Python would keep a truth or a fraction as such.
    pub(crate) fn integer(self, code: Code) -> Code {
        match (self, code.value) {
            (Python, Value::Truth | Value::Fraction) => {
                Code::atom(format!("int({})", code.text()), Value::Integer)
            }
            _ => code,
        }
    }

    fn spelling(self, name: Name) -> &'static str {
        self.pick(both(name.python, name.pari))
    }

    fn apply(self, operator: &Operator, operands: Vec<Code>) -> Code {
        let first = &operands[0].written;
        match (operator, self) {
            (Operator::Negate, _) => Code::new(
                format!("-{}", first.at(Binding::Power)),
                Binding::Sign,
                widest(&operands),
            ),
            (Operator::Not, Python) => {
                Code::new(format!("not {}", first.at(Binding::Not)), Binding::Not, Value::Truth)
            }
            (Operator::Not, Pari) => {
                Code::new(format!("!{}", first.at(Binding::Atom)), Binding::Not, Value::Truth)
            }
            (Operator::In, _) => {
                let items = operands[1..].iter().map(Code::text).collect::<Vec<_>>().join(", ");
                let text = match self {
                    Python => format!("{} in [{items}]", first.at(Binding::Sum)),
                    Pari => format!("setsearch(Set([{items}]), {}) > 0", first.text),
                };
                Code::new(text, Binding::Comparison, Value::Truth)
            }
            (Operator::Infix(infix), _) => self.infix(*infix, &operands),
            (Operator::Call(function), _) => self.call(*function, operands),
            (Operator::User(_), _) => unreachable!("such a walk has been refused"),
        }
    }

    fn infix(self, infix: Infix, operands: &[Code]) -> Code {
        let [left, right] = operands else { unreachable!("an infix has two operands") };
        let pair = format!("{}, {}", left.text(), right.text());
        // PARI rounds and takes remainders as we do only for an integer and a positive divisor.
        let is_usual = left.value != Value::Fraction && right.value == Value::PositiveConstant;
        let joined = |symbol: &str, value| self.joined(infix, symbol, left, right, value);
        match (infix, self) {
            (Infix::Or | Infix::And, Python) => {
                self.joined(infix, infix.symbol(), &truth(left), &truth(right), Value::Truth)
            }
            (Infix::Or, Pari) => joined("||", Value::Truth),
            (Infix::And, Pari) => joined("&&", Value::Truth),
            // Python divides two integers in floats. Converting the right one keeps a chain flat.
            (Infix::Divide, Python) => {
                self.joined(infix, "/", left, &fraction(right), Value::Fraction)
            }
            (Infix::Divide, Pari) => joined("/", Value::Fraction),
            (Infix::FloorDivide, Python) => joined("//", Value::Integer),
            (Infix::FloorDivide, Pari) if is_usual => joined("\\", Value::Integer),
            (Infix::FloorDivide, Pari) => Code::atom(
                format!("floor({})", self.infix(Infix::Divide, operands).text()),
                Value::Integer,
            ),
            (Infix::Remainder, Pari) if !is_usual => {
                Code::atom(format!("remainder({pair})"), widest(operands))
            }
            (Infix::Power, Python) => {
                // An integer to a negative power is a float too.
                let base =
                    if left.value == Value::Fraction { fraction(left) } else { left.clone() };
                self.joined(
                    infix,
                    "**",
                    &base,
                    &self.integer(right.clone()),
                    widest(&operands[..1]),
                )
            }
            _ if infix.binding() == Binding::Comparison => joined(infix.symbol(), Value::Truth),
            _ => joined(infix.symbol(), widest(operands)),
        }
    }

    fn joined(self, infix: Infix, symbol: &str, left: &Code, right: &Code, value: Value) -> Code {
        // PARI ignores spaces, so that `a - -b` and `a < -b` would hold other operators. It also
        // gives `&&` and `||` one precedence.
        let is_risky = |code: &Code| match code.written.binding {
            Binding::Or | Binding::And => code.written.binding != infix.binding(),
            _ => false,
        };
        let left = match self {
            Pari if is_risky(left) => left.written.at(Binding::Atom),
            _ => left.written.at(infix.left_binding()),
        };
        let right = match self {
            Pari if is_risky(right) || right.text().starts_with('-') => {
                right.written.at(Binding::Atom)
            }
            _ => right.written.at(infix.right_binding()),
        };
        let gap = if infix == Infix::Power { "" } else { " " };
        Code::new(format!("{left}{gap}{symbol}{gap}{right}"), infix.binding(), value)
    }

    fn call(self, function: Function, mut operands: Vec<Code>) -> Code {
        let value = match function {
            Function::Abs | Function::Min | Function::Max | Function::If => widest(&operands),
            _ => Value::Integer,
        };
        // `min` and `if` would pass a truth on, and the others take no fraction.
        let is_kept = |code: &Code| {
            code.value == Value::Fraction
                && (value == Value::Fraction
                    || matches!(function, Function::Floor | Function::Sign))
        };
        let conditions = usize::from(function == Function::If);
        for operand in operands.iter_mut().skip(conditions).filter(|operand| !is_kept(operand)) {
            *operand = self.integer(operand.clone());
        }
        let texts: Vec<&str> = operands.iter().map(Code::text).collect();
        let mut text = self.spelling(function.name()).replace("{}", &texts.join(", "));
        for (position, operand) in texts.iter().enumerate() {
            text = text.replace(&format!("{{{position}}}"), operand);
        }
        Code::atom(text, value)
    }
}

fn fraction(code: &Code) -> Code {
    Code::atom(format!("Fraction({})", code.text()), Value::Fraction)
}

/// Python's `and` and `or` give one of their operands, so those must be truths.
fn truth(code: &Code) -> Code {
    match code.value {
        Value::Truth => code.clone(),
        _ => Code::new(
            format!("{} != 0", code.written.at(Binding::Sum)),
            Binding::Comparison,
            Value::Truth,
        ),
    }
}
