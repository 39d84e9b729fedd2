//! A short cut for the filters that want a common factor with the square being left.
//!
//! Under such a filter the lowest open squares are nearly all primes, and a search by number passes
//! them again in every step. A few remainders rule each out far sooner than the filter's `gcd`.

use trapped_knight_numbering::{Square, arithmetic};
use trapped_knight_rules::{Expr, Function, Rule, Turn, Variable};

/// Whether the filter begins by asking for `gcd(n, from_n) > 1`, at least after the first step.
pub(crate) fn wants_a_common_factor(rule: &Rule) -> bool {
    let conditions = rule.filter().map(Expr::conditions).unwrap_or_default();
    let Some(first) = conditions.first() else { return false };
    let gcds = [
        Expr::call_with(Function::Gcd, Variable::N, Variable::FromN),
        Expr::call_with(Function::Gcd, Variable::FromN, Variable::N),
    ];
    is_the_usual_gcd()
        && gcds.into_iter().any(|gcd| {
            let shares = gcd.greater(1);
            *first == shares || *first == Expr::from(Variable::Step).equal(1).or(shares)
        })
}

/// The short cut restates `gcd`, so it asks whether that still means what it did.
fn is_the_usual_gcd() -> bool {
    let exceeds_one = |a, b| Function::Gcd.compute(a, b).is_ok_and(|gcd| gcd > 1);
    let have_a_factor = |a: i64, b: i64| (2..=a).any(|factor| a % factor == 0 && b % factor == 0);
    (1..=12).all(|a| (1..=12).all(|b| exceeds_one(a, b) == have_a_factor(a, b)))
}

/// The prime factors of the square being left.
pub(crate) struct Factors(Vec<u64>);

impl Factors {
    /// `None` in the first step, which the filter may exempt, and on square 0, which has them all.
    pub(crate) fn of(turn: &Turn) -> Option<Self> {
        if turn.step == 1 {
            return None;
        }
        arithmetic::prime_divisors(turn.from.number.0).map(Self)
    }

    /// Whether one of them divides the square's number.
    #[inline]
    pub(crate) fn any_divides(&self, square: &Square) -> bool {
        let number = square.number.0 as u64;
        self.0.iter().any(|&prime| number.is_multiple_of(prime))
    }
}
