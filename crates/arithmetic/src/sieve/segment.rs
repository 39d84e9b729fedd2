//! Sieves a run of numbers for one function.

use std::sync::LazyLock;

use super::recurrences::Recurrence;
use crate::table::SEGMENT_LEN;

/// Enough to sieve every number below 2^44, and so the furthest item of the lists.
const SIEVING_BOUND: usize = 1 << 22;

/// The values of `len` numbers from `first` on, which are `STEP` apart. That is 1, or 2 if
/// `first` is odd. `first` must be at least 1.
pub(crate) fn sieved<F: Recurrence, const STEP: u64>(
    first: u64,
    len: usize,
) -> impl Iterator<Item = u64> {
    let end = first + STEP * len as u64;
    // Each number's value so far, and the product of the odd factors found.
    let mut found = vec![(F::OF_ONE, 1); len];
    for prime in primes_up_to(end.isqrt()).skip(1) {
        let mut power = prime;
        let mut exponent = 1;
        while power < end {
            let ahead = first.next_multiple_of(power) - first;
            let mut at = (ahead + ahead % STEP * power) / STEP;
            while let Some((value, product)) = found.get_mut(at as usize) {
                *value = F::raise(*value, prime, exponent);
                *product *= prime;
                at += power;
            }
            power = power.saturating_mul(prime);
            exponent += 1;
        }
    }
    found.into_iter().zip(0..).map(move |((value, product), at): ((u64, u64), u64)| {
        let n = first + STEP * at;
        let twos = if STEP == 2 { 0 } else { n.trailing_zeros() };
        // Whatever the small primes leave is one large prime.
        let with_it = F::raise(value, (n >> twos) / product, 1);
        F::doubled(if product < n >> twos { with_it } else { value }, twos)
    })
}

fn primes_up_to(bound: u64) -> impl Iterator<Item = u64> {
    fn list(bound: usize) -> Vec<u32> {
        let sieve = primal_sieve::Sieve::new(bound);
        sieve.primes_from(0).take_while(|&prime| prime <= bound).map(|p| p as u32).collect()
    }
    static FEW: LazyLock<Vec<u32>> = LazyLock::new(|| list(SEGMENT_LEN));
    static MANY: LazyLock<Vec<u32>> = LazyLock::new(|| list(SIEVING_BOUND));
    assert!(bound <= SIEVING_BOUND as u64);
    let primes = if bound <= SEGMENT_LEN as u64 { &*FEW } else { &*MANY };
    primes.iter().map(|&prime| u64::from(prime)).take_while(move |&prime| prime <= bound)
}
