//! The names for what an OEIS entry usually states.

use trapped_knight_language::{Fold, Measure};
use trapped_knight_rules::{Expr, Function, Variable};

/// The names of a walk's results. An expression about a whole walk has them as parameters, in this
/// order and after any others.
pub const RESULTS: [&str; 6] = ["steps", "last", "x", "y", "largest", "trapped"];

/// A name for an expression about a whole walk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// Such as `primes_visited`.
    pub name: &'static str,
    /// The same in words, such as `Primes visited`.
    pub words: &'static str,
    /// Such as `count(is_prime(n))`.
    pub meaning: Expr,
}

/// The usual facts of a walk whose terms are the values of `term`.
///
/// Facts about squares count them from 1, as the OEIS's comments do, even on a board whose
/// `first_number` is 0. That may be an expression in a sweep's parameters.
pub fn facts(term: &Expr, first_number: &Expr) -> Vec<Fact> {
    let of = |fold, expr: &Expr| Expr::from(Measure::new(fold, expr.clone()));
    let counts_from_zero = first_number.clone().equal(0);
    let from_one = |number: Expr| match counts_from_zero.value(&[]) {
        Ok(0) => number,
        Ok(_) => number + 1,
        Err(_) => number + counts_from_zero.clone(),
    };
    let n = Expr::from(Variable::N);
    let steps = of(Fold::Final, &Variable::Step.into());
    let is_prime = Expr::call(Function::IsPrime, from_one(n.clone()));
    let is_composite = from_one(n.clone()).greater(1).and(!is_prime.clone());
    let least_unvisited = |condition: &Expr| {
        let found = of(Fold::FirstUnvisited, condition);
        match from_one(found.clone()) {
            unchanged if unchanged == found => found,
            // The -1 of a board without such a square stays as it is.
            counted => found.less(0).if_else(-1, counted),
        }
    };
    let fact = |name, words, meaning| Fact { name, words, meaning };
    vec![
        fact("steps", "Steps", steps.clone()),
        fact("terms", "Terms", steps + 1),
        fact("last_term", "Last term", of(Fold::Final, term)),
        fact("last_square", "Last square", from_one(of(Fold::Final, &n))),
        fact("last_x", "Its x", of(Fold::Final, &Variable::X.into())),
        fact("last_y", "Its y", of(Fold::Final, &Variable::Y.into())),
        fact("max_term", "Largest term", of(Fold::Highest, term)),
        fact("max_index", "Index of the largest term", of(Fold::Peak, term)),
        fact("min_unvisited", "Lowest square not visited", least_unvisited(&1.into())),
        fact("min_unvisited_prime", "Lowest prime not visited", least_unvisited(&is_prime)),
        fact("primes_visited", "Primes visited", of(Fold::Count, &is_prime)),
        fact("composites_visited", "Composites visited", of(Fold::Count, &is_composite)),
    ]
}
