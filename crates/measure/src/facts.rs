//! The names for what an OEIS entry usually states.

use trapped_knight_rules::{Expr, Fold, Function, Measure, Variable};

/// The names of a walk's results. An expression about a whole walk has them as parameters, in this
/// order and after any others.
pub const RESULTS: [&str; 6] = ["steps", "last", "x", "y", "largest", "trapped"];

/// A name for an expression about a whole walk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// Such as `primes_visited`.
    pub name: &'static str,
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
    let facts = [
        ("steps", steps.clone()),
        ("terms", steps + 1),
        ("last_term", of(Fold::Final, term)),
        ("last_square", from_one(of(Fold::Final, &n))),
        ("last_x", of(Fold::Final, &Variable::X.into())),
        ("last_y", of(Fold::Final, &Variable::Y.into())),
        ("max_term", of(Fold::Highest, term)),
        ("max_index", of(Fold::Peak, term)),
        ("min_unvisited", least_unvisited(&1.into())),
        ("min_unvisited_prime", least_unvisited(&is_prime)),
        ("primes_visited", of(Fold::Count, &is_prime)),
        ("composites_visited", of(Fold::Count, &is_composite)),
    ];
    facts.into_iter().map(|(name, meaning)| Fact { name, meaning }).collect()
}
