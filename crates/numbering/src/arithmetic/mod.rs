//! Number theory, exact for every 64-bit integer and without tables that grow with it.

use crate::factor::Factors;

/// Whether `n` is prime. Nothing below 2 is.
pub fn is_prime(n: i64) -> bool {
    u64::try_from(n).is_ok_and(|n| machine_prime::is_prime(n))
}

fn factors(n: i64) -> Option<Factors> {
    (n >= 1).then(|| Factors::of(n as u64))
}

/// How many divisors `n` has. `None` below 1.
pub fn divisors(n: i64) -> Option<i64> {
    Some(factors(n)?.powers().map(|power| power.len() as i64 + 1).product())
}

/// How many different primes divide `n`. `None` below 1.
pub fn distinct_primes(n: i64) -> Option<i64> {
    Some(factors(n)?.powers().count() as i64)
}

/// The largest prime that divides `n`, and 1 for 1. `None` below 1.
pub fn largest_prime_factor(n: i64) -> Option<i64> {
    Some(factors(n)?.primes().last().map_or(1, |&prime| prime as i64))
}

fn decimal_digits(n: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(n.unsigned_abs()), |&rest| (rest >= 10).then_some(rest / 10))
        .map(|rest| (rest % 10) as i64)
}

/// The sum of the decimal digits of `n`, ignoring its sign.
pub fn digit_sum(n: i64) -> i64 {
    decimal_digits(n).sum()
}

/// The product of the decimal digits of `n`, ignoring its sign.
pub fn digit_product(n: i64) -> i64 {
    decimal_digits(n).product()
}
