//! The names for what an OEIS entry usually states.

use trapped_knight_rules::{Expr, Fold, Function, Measure, Variable};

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
/// Facts about squares count them from 1, as the OEIS's comments do, even if the board
/// `counts_from_zero`.
pub fn facts(term: &Expr, counts_from_zero: bool) -> Vec<Fact> {
    let of = |fold, expr: &Expr| Expr::from(Measure::new(fold, expr.clone()));
    let from_one = |number: Expr| if counts_from_zero { number + 1 } else { number };
    let (n, steps) = (Expr::from(Variable::N), of(Fold::Final, &Variable::Step.into()));
    let is_prime = Expr::call(Function::IsPrime, from_one(n.clone()));
    let is_composite = from_one(n.clone()).greater(1).and(!is_prime.clone());
    // The -1 of a board without such a square stays as it is.
    let least_unvisited = |condition: &Expr| match of(Fold::FirstUnvisited, condition) {
        found if counts_from_zero => found.clone() + found.at_least(0),
        found => found,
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
