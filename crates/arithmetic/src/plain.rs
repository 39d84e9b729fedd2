//! The definition of each function. Every snapshot is made from these, and the sieve must agree
//! with them.

use crate::factor::{Factor, factors};

/// A divisor has each prime from 0 times up to its exponent.
pub(crate) fn divisors(n: i64) -> Option<i64> {
    Some(factors(n)?.map(|factor| i64::from(factor.exponent) + 1).product())
}

/// The product of 1 + p + p² + … + pᵉ over the prime factors pᵉ.
pub(crate) fn sigma(n: i64) -> Option<i64> {
    let sum_of_powers = |Factor { prime, exponent }| -> i128 {
        (0..=exponent).map(|power| i128::from(prime).pow(power)).sum()
    };
    let sum: i128 = factors(n)?.map(sum_of_powers).product();
    i64::try_from(sum).ok()
}

/// The product of (p - 1) × pᵉ⁻¹ over the prime factors pᵉ.
pub(crate) fn phi(n: i64) -> Option<i64> {
    let of_power = |Factor { prime, exponent }| (prime - 1) * prime.pow(exponent - 1);
    Some(factors(n)?.map(of_power).product())
}

pub(crate) fn distinct_primes(n: i64) -> Option<i64> {
    Some(factors(n)?.count() as i64)
}

pub(crate) fn prime_factors(n: i64) -> Option<i64> {
    Some(factors(n)?.map(|factor| i64::from(factor.exponent)).sum())
}

pub(crate) fn least_prime_factor(n: i64) -> Option<i64> {
    Some(factors(n)?.next().map_or(1, |factor| factor.prime))
}

pub(crate) fn largest_prime_factor(n: i64) -> Option<i64> {
    Some(factors(n)?.last().map_or(1, |factor| factor.prime))
}

/// A test of primality answers far sooner than factoring would.
pub(crate) fn is_prime(n: i64) -> bool {
    n > 1 && machine_prime::is_prime(n as u64)
}

/// The different primes that divide `n`, from the least. `None` below 1.
pub fn prime_divisors(n: i64) -> Option<Vec<u64>> {
    Some(factors(n)?.map(|factor| factor.prime as u64).collect())
}
