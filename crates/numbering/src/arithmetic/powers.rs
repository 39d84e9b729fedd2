//! Functions that are built up one prime power at a time, by factoring or by a sieve.

use std::sync::LazyLock;

use super::factor::Factors;
use crate::table::{SEGMENT_LEN, Table};

/// Enough to sieve every number below 2^44, and so the furthest label.
const SIEVING_BOUND: usize = 1 << 22;

pub(crate) trait OfPrimePowers {
    const OF_ONE: u64;

    /// The value once `prime` divides the number `exponent` times, from the value when it did so
    /// once less. Primes come in increasing order.
    fn raise(value: u64, prime: u64, exponent: u32) -> u64;

    /// `n` must be at least 1.
    fn by_factoring(n: u64) -> u64 {
        let factors = Factors::of(n);
        let powers = factors.powers().flat_map(|power| power.iter().zip(1..));
        powers.fold(Self::OF_ONE, |value, (&prime, exponent)| Self::raise(value, prime, exponent))
    }

    /// The values of `len` numbers from `first` on. The value of 0 means nothing.
    fn by_sieving(first: u64, len: usize) -> Vec<u64> {
        let end = first + len as u64;
        // Each number's value so far, and the product of the factors found.
        let mut found = vec![(Self::OF_ONE, 1u64); len];
        for prime in primes_up_to(end.isqrt()) {
            let (mut power, mut exponent) = (prime, 1);
            while power < end {
                let mut at = first.max(1).next_multiple_of(power) - first;
                while at < len as u64 {
                    let (value, product) = found[at as usize];
                    found[at as usize] = (Self::raise(value, prime, exponent), product * prime);
                    at += power;
                }
                (power, exponent) = (power.saturating_mul(prime), exponent + 1);
            }
        }
        // Whatever the small primes leave is one large prime.
        let finish = |((value, product), n): ((u64, u64), u64)| {
            if product < n { Self::raise(value, n / product, 1) } else { value }
        };
        found.into_iter().zip(first..).map(finish).collect()
    }

    /// The value for `n`, which `table` remembers unless it is 0 or does not fit. `None` below 1.
    #[inline]
    fn through<T>(table: &Table<T>, n: i64) -> Option<u64>
    where
        T: Copy + Default + Into<u64> + TryFrom<u64>,
    {
        let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
        let narrow = |value| T::try_from(value).unwrap_or_default();
        let fill = |first| Self::by_sieving(first, SEGMENT_LEN).into_iter().map(narrow).collect();
        let known = table.get(n, fill).map(T::into).filter(|&value| value > 0);
        Some(known.unwrap_or_else(|| Self::by_factoring(n)))
    }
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

macro_rules! functions {
    ($($name:ident: $of_one:literal, |$value:pat_param, $prime:pat_param, $exponent:pat_param| $raised:expr;)*) => {$(
        pub(crate) struct $name;

        impl OfPrimePowers for $name {
            const OF_ONE: u64 = $of_one;

            #[inline]
            fn raise($value: u64, $prime: u64, $exponent: u32) -> u64 {
                $raised
            }
        }
    )*};
}

functions! {
    Divisors: 1, |count, _, exponent| match u64::from(exponent) {
        1 => 2 * count,
        exponent => count / exponent * (exponent + 1),
    };
    DistinctPrimes: 0, |count, _, exponent| count + u64::from(exponent == 1);
    PrimeFactors: 0, |count, _, _| count + 1;
    LeastPrimeFactor: 1, |least, prime, _| if least == 1 { prime } else { least };
    LargestPrimeFactor: 1, |_, prime, _| prime;
    Phi: 1, |count, prime, exponent| count * (prime - u64::from(exponent == 1));
    // It stays at `u64::MAX` once it has overflowed.
    Sigma: 1, |sum, prime, exponent| match (sum, exponent) {
        (u64::MAX, _) | (_, 1) => sum.saturating_mul(prime + 1),
        _ => {
            let before = (prime.pow(exponent) - 1) / (prime - 1);
            (sum / before).saturating_mul(before + prime.pow(exponent))
        }
    };
}
