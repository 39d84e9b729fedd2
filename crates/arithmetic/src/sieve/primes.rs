//! Looks a number up in a sieve of primes.

use primal_sieve::Sieve;

use super::{is_allowed, passes_its_trial};
use crate::plain;
use crate::table::Earned;

/// About this many numbers are sieved in the time of one test of an odd number.
const NUMBERS_PER_TEST: u32 = 128;

#[inline]
pub(crate) fn is_prime(n: i64) -> bool {
    /// For each length in bits, a sieve of all numbers up to that length.
    static SIEVES: [Earned<Option<Sieve>>; 32] = [const { Earned::new() }; 32];
    let bits = (n as u64 | 0xf_ffff).ilog2() + 1;
    let make = || passes_its_trial().then(|| Sieve::new(1 << bits));
    let earned = SIEVES.get(bits as usize).filter(|_| is_allowed());
    match earned.and_then(|earned| earned.get((1 << bits) / NUMBERS_PER_TEST, make)) {
        Some(Some(sieve)) => look_up(sieve, n),
        _ => plain::is_prime(n),
    }
}

#[inline]
pub(super) fn look_up(sieve: &Sieve, n: i64) -> bool {
    if n % 2 == 0 { n == 2 } else { sieve.is_prime(n as usize) }
}
