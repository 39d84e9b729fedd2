//! The expressions that a rule might be made of.

use trapped_knight_rules::{Expr, Function, Reads, Scope, Variable};

/// The usual distances and differences, and other ideas that take more than one name to say.
const COMPOUNDS: &[&str] = &[
    "x^2 + y^2",
    "abs(x) + abs(y)",
    "max(abs(x), abs(y))",
    "min(abs(x), abs(y))",
    "abs(x)",
    "abs(y)",
    "x + y",
    "x - y",
    "x * y",
    "dx^2 + dy^2",
    "abs(dx) + abs(dy)",
    "abs(n - from_n)",
    "n - step",
    "gcd(n, from_n)",
    "shares_digit(n, from_n)",
    "is_prime(n + from_n)",
    "dx * prev_dx + dy * prev_dy",
    "dx * prev_dy - dy * prev_dx",
    "dx == prev_dx and dy == prev_dy",
    "n % 2",
    "n % 3",
    "n % 10",
    "sigma(n) / n",
    "phi(n) / n",
];

/// The bases in which digits are tried.
const BASES: [i64; 2] = [10, 2];

/// The plainest come first. On a board that counts from 0, functions are also tried on `n + 1`.
pub(crate) fn features(counts_from_zero: bool) -> Vec<Expr> {
    let n = Expr::from(Variable::N);
    let variables = Variable::ALL.iter().filter(|variable| variable.reads().is_within(Reads::MOVE));
    let mut features: Vec<Expr> = variables.map(|&variable| variable.into()).collect();
    features.extend(Function::ALL.iter().flat_map(|&function| calls(function, &n)));
    let scope = Scope::default().with_square();
    features.extend(COMPOUNDS.iter().map(|text| scope.expr(text).expect("it is in the language")));
    if counts_from_zero {
        features
            .extend(Function::ALL.iter().flat_map(|&function| calls(function, &(n.clone() + 1))));
    }
    features
}

/// The ways to apply a function to one number.
fn calls(function: Function, argument: &Expr) -> Vec<Expr> {
    let name = function.name();
    let plain = Expr::call(function, argument.clone());
    match name.base_argument() {
        _ if !name.arguments().contains(&1) => Vec::new(),
        None => vec![plain],
        Some(0) => BASES.map(|base| Expr::call(function, base)).to_vec(),
        Some(_) => vec![plain, Expr::call_with(function, argument.clone(), BASES[1])],
    }
}
