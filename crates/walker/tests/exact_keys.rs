//! Keys and filters with fractions, against a naive knight that computes in big fractions.

use std::collections::HashSet;

use fastrand::Rng;
use num_bigint::BigInt;
use num_rational::BigRational;
use trapped_knight_rules::Fault;
use trapped_knight_walker::{Number, Numbering, Point, Rule, Setup, Walk, WalkError};

/// An expression as the referee has it.
enum Tree {
    Leaf(&'static str),
    Apply(&'static str, Vec<Tree>),
}

fn whole(value: i64) -> BigRational {
    BigRational::from_integer(value.into())
}

impl Tree {
    fn random(rng: &mut Rng, depth: u32) -> Self {
        if depth == 0 || rng.u8(..6) == 0 {
            let leaves = ["n", "n", "x", "y", "sigma(n)", "3", "7", "0.5", "1.25"];
            return Self::Leaf(rng.choice(leaves).unwrap());
        }
        let operators = [
            ("/", 2),
            ("/", 2),
            ("/", 2),
            ("//", 2),
            ("+", 2),
            ("-", 2),
            ("*", 2),
            ("<", 2),
            ("==", 2),
            ("min", 2),
            ("max", 2),
            ("abs", 1),
            ("floor", 1),
            ("negated", 1),
            ("squared", 1),
            ("if", 3),
        ];
        let (operator, count) = rng.choice(operators).unwrap();
        Self::Apply(operator, (0..count).map(|_| Self::random(rng, depth - 1)).collect())
    }

    fn text(&self) -> String {
        let (operator, operands) = match self {
            Self::Leaf(text) => return (*text).to_owned(),
            Self::Apply(operator, operands) => (*operator, operands),
        };
        let texts: Vec<String> = operands.iter().map(Self::text).collect();
        match operator {
            "negated" => format!("(-({}))", texts[0]),
            "squared" => format!("(({})^2)", texts[0]),
            "min" | "max" | "abs" | "floor" | "if" => format!("{operator}({})", texts.join(", ")),
            _ => format!("({} {operator} {})", texts[0], texts[1]),
        }
    }

    /// `None` for a division by zero.
    fn value(&self, n: i64, point: Point) -> Option<BigRational> {
        let (operator, operands) = match self {
            Self::Leaf("n") => return Some(whole(n)),
            Self::Leaf("x") => return Some(whole(point.x)),
            Self::Leaf("y") => return Some(whole(point.y)),
            Self::Leaf("sigma(n)") => return Some(whole((1..=n).filter(|d| n % d == 0).sum())),
            Self::Leaf("0.5") => return Some(whole(1) / whole(2)),
            Self::Leaf("1.25") => return Some(whole(5) / whole(4)),
            Self::Leaf(digits) => return Some(whole(digits.parse().unwrap())),
            Self::Apply(operator, operands) => (*operator, operands),
        };
        let operand = |position: usize| operands[position].value(n, point);
        let a = operand(0)?;
        Some(match operator {
            "if" => operand(if a == whole(0) { 2 } else { 1 })?,
            "abs" => a.clone().max(-a),
            "floor" => a.floor(),
            "negated" => -a,
            "squared" => &a * &a,
            "/" | "//" if operand(1)? == whole(0) => return None,
            "/" => a / operand(1)?,
            "//" => (a / operand(1)?).floor(),
            "+" => a + operand(1)?,
            "-" => a - operand(1)?,
            "*" => a * operand(1)?,
            "<" => BigInt::from(u8::from(a < operand(1)?)).into(),
            "==" => BigInt::from(u8::from(a == operand(1)?)).into(),
            "min" => a.min(operand(1)?),
            _ => a.max(operand(1)?),
        })
    }
}

/// The squares after the start, and whether a division by zero ended them.
fn naive_walk(keys: &[Tree], filter: Option<&Tree>, steps: usize) -> (Vec<i64>, bool) {
    let mut at = Point::ORIGIN;
    let mut visited = HashSet::from([at]);
    let mut path = Vec::new();
    while path.len() < steps {
        let mut ranked = Vec::new();
        for (dx, dy) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let to = Point::new(at.x + dx, at.y + dy);
            let n = Numbering::default().square_at(to).unwrap().unwrap().number.0;
            if visited.contains(&to) {
                continue;
            }
            match filter.map(|filter| filter.value(n, to)) {
                Some(None) => return (path, true),
                Some(Some(value)) if value == whole(0) => continue,
                _ => {}
            }
            let values: Option<Vec<_>> = keys.iter().map(|key| key.value(n, to)).collect();
            let Some(values) = values else { return (path, true) };
            ranked.push((values, n, to));
        }
        let Some((_, n, to)) = ranked.into_iter().min() else { break };
        at = to;
        visited.insert(to);
        path.push(n);
    }
    (path, false)
}

#[test]
fn exact_keys_agree_with_big_fractions() {
    const STEPS: usize = 40;
    let mut rng = Rng::with_seed(23);
    let mut compared = 0;
    for round in 0..400 {
        let keys: Vec<Tree> = (0..rng.usize(1..3)).map(|_| Tree::random(&mut rng, 3)).collect();
        let filter = (round % 4 == 0).then(|| Tree::random(&mut rng, 2));
        let mut rule = Rule::default().prefer(keys.iter().map(|key| key.text().parse().unwrap()));
        if let Some(filter) = &filter {
            rule = rule.only(filter.text().parse().unwrap());
        }
        let (expected, divides_by_zero) = naive_walk(&keys, filter.as_ref(), STEPS);
        let setup = Setup::new(rule);
        for setup in [setup.clone(), setup.without_kernels()] {
            let mut path = Vec::new();
            let mut fault = None;
            for step in Walk::new(&setup).unwrap().take(STEPS) {
                match step {
                    Ok(step) => path.push(step.to.number),
                    Err(WalkError::Eval(error)) => fault = Some(error.fault()),
                    Err(other) => panic!("{setup}: {other}"),
                }
            }
            let expected: Vec<Number> = expected.iter().copied().map(Number).collect();
            if fault == Some(Fault::Overflow) {
                assert!(expected.starts_with(&path), "{setup}");
                continue;
            }
            assert_eq!(path, expected, "{setup}");
            assert_eq!(fault, divides_by_zero.then_some(Fault::DivisionByZero), "{setup}");
            compared += path.len();
        }
    }
    assert!(compared > 15_000, "only {compared} steps were compared");
}
