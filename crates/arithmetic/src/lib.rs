//! Number theory, exact for every 64-bit integer.
//!
//! A single value is found by factoring. Where many values are asked for close together, they come
//! from a sieve instead, which all threads share and which is kept until the process ends. A sieve
//! takes a byte or four for each odd number below 2^26 that it covers; that of the primes takes a
//! bit for every four numbers, below 2^31.

mod digits;
mod factor;
pub mod lists;
mod sieve;
mod table;

use std::sync::atomic::{AtomicU8, AtomicU32};

pub use digits::{digit_sum, digits};
use primal_sieve::Sieve;
use sieve::powers::{self, OfPrimePowers};

use crate::table::{Earned, Table};

/// Whether `n` is prime. Nothing below 2 is.
#[inline]
pub fn is_prime(n: i64) -> bool {
    /// For each length in bits, a sieve of all numbers up to that length.
    static SIEVES: [Earned<Sieve>; 32] = [const { Earned::new() }; 32];
    /// About this many numbers are sieved in the time of one test of an odd number.
    const NUMBERS_PER_TEST: u32 = 128;
    let Ok(n) = u64::try_from(n) else { return false };
    if n.is_multiple_of(2) {
        return n == 2;
    }
    let bits = (n | 0xf_ffff).ilog2() + 1;
    let sieve = SIEVES
        .get(bits as usize)
        .and_then(|sieve| sieve.get((1 << bits) / NUMBERS_PER_TEST, || Sieve::new(1 << bits)));
    sieve.map_or_else(|| machine_prime::is_prime(n), |sieve| sieve.is_prime(n as usize))
}

/// The different primes that divide `n`, from the least. `None` below 1.
pub fn prime_divisors(n: i64) -> Option<Vec<u64>> {
    let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
    let mut primes = Vec::new();
    factor::for_each_prime_power(n, |power| primes.push(power.prime));
    Some(primes)
}

/// Each function has a table of its own, with values of the given type.
macro_rules! tabulated {
    ($($(#[$doc:meta])* $name:ident = $function:ident in $stored:ty;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(n: i64) -> Option<i64> {
            static TABLE: Table<$stored> = Table::new();
            powers::$function::through(&TABLE, n)?.try_into().ok()
        }
    )*};
}

tabulated! {
    /// How many divisors `n` has. `None` below 1.
    divisors = Divisors in AtomicU8;
    /// How many different primes divide `n`. `None` below 1.
    distinct_primes = DistinctPrimes in AtomicU8;
    /// How many prime factors `n` has, with repeats. `None` below 1.
    prime_factors = PrimeFactors in AtomicU8;
    /// The least prime that divides `n`, and 1 for 1. `None` below 1.
    least_prime_factor = LeastPrimeFactor in AtomicU32;
    /// The largest prime that divides `n`, and 1 for 1. `None` below 1.
    largest_prime_factor = LargestPrimeFactor in AtomicU32;
    /// How many numbers from 1 to `n` have no factor in common with it. `None` below 1.
    phi = Phi in AtomicU32;
    /// The sum of the divisors of `n`. `None` below 1, and if it overflows.
    sigma = Sigma in AtomicU32;
}
