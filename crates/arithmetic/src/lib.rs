#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod digits;
mod factor;
pub mod lists;
mod plain;
pub mod sieve;
mod table;

pub use digits::{digit_sum, digits};
pub use plain::prime_divisors;
use sieve::recurrences::{
    DistinctPrimes, Divisors, LargestPrimeFactor, LeastPrimeFactor, Phi, PrimeFactors, Sigma,
};
use sieve::tabulated::value;

/// Whether `n` is prime. Nothing below 2 is.
#[inline]
pub fn is_prime(n: i64) -> bool {
    sieve::primes::is_prime(n)
}

/// How many divisors `n` has. `None` below 1.
#[inline(always)]
pub fn divisors(n: i64) -> Option<i64> {
    value::<Divisors>(n)
}

/// How many different primes divide `n`. `None` below 1.
#[inline(always)]
pub fn distinct_primes(n: i64) -> Option<i64> {
    value::<DistinctPrimes>(n)
}

/// How many prime factors `n` has, with repeats. `None` below 1.
#[inline(always)]
pub fn prime_factors(n: i64) -> Option<i64> {
    value::<PrimeFactors>(n)
}

/// The least prime that divides `n`, and 1 for 1. `None` below 1.
#[inline(always)]
pub fn least_prime_factor(n: i64) -> Option<i64> {
    value::<LeastPrimeFactor>(n)
}

/// The largest prime that divides `n`, and 1 for 1. `None` below 1.
#[inline(always)]
pub fn largest_prime_factor(n: i64) -> Option<i64> {
    value::<LargestPrimeFactor>(n)
}

/// How many numbers from 1 to `n` have no factor in common with it. `None` below 1.
#[inline(always)]
pub fn phi(n: i64) -> Option<i64> {
    value::<Phi>(n)
}

/// The sum of the divisors of `n`. `None` below 1, and if it overflows.
#[inline(always)]
pub fn sigma(n: i64) -> Option<i64> {
    value::<Sigma>(n)
}
