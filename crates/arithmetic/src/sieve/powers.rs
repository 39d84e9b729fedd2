//! Functions that are built up one prime power at a time, by factoring or by a sieve.

use std::sync::LazyLock;

use crate::factor::for_each_prime_power;
use crate::table::{SEGMENT_LEN, Slot, Table};

/// Enough to sieve every number below 2^44, and so the furthest label.
const SIEVING_BOUND: usize = 1 << 22;

pub(crate) trait OfPrimePowers {
    const OF_ONE: u64;

    /// The value once `prime` divides the number `exponent` times, from the value when it did so
    /// once less. Primes come in increasing order.
    fn raise(value: u64, prime: u64, exponent: u32) -> u64;

    /// The value of an odd number times 2^`twos`, from that of the odd number.
    fn doubled(value: u64, twos: u32) -> u64;

    /// `n` must be at least 1.
    fn by_factoring(n: u64) -> u64 {
        let mut value = Self::OF_ONE;
        for_each_prime_power(n, |power| {
            for exponent in 1..=power.exponent {
                value = Self::raise(value, power.prime, exponent);
            }
        });
        value
    }

    /// The values of `len` numbers from `first` on, which are `STEP` apart. That is 1, or 2 if
    /// `first` is odd. `first` must be at least 1.
    fn by_sieving<const STEP: u64>(first: u64, len: usize) -> impl Iterator<Item = u64> {
        let end = first + STEP * len as u64;
        // Each number's value so far, and the product of the odd factors found.
        let mut found = vec![(Self::OF_ONE, 1); len];
        for prime in primes_up_to(end.isqrt()).skip(1) {
            let mut power = prime;
            let mut exponent = 1;
            while power < end {
                let ahead = first.next_multiple_of(power) - first;
                let mut at = (ahead + ahead % STEP * power) / STEP;
                while let Some((value, product)) = found.get_mut(at as usize) {
                    *value = Self::raise(*value, prime, exponent);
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
            let with_it = Self::raise(value, (n >> twos) / product, 1);
            Self::doubled(if product < n >> twos { with_it } else { value }, twos)
        })
    }

    /// The value for `n`, or `None` below 1. `table` remembers those of the odd numbers, which
    /// halves the sieving, unless they are 0 or do not fit.
    #[inline(always)]
    fn through(table: &Table<impl Slot>, n: i64) -> Option<u64> {
        let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
        let twos = n.trailing_zeros();
        let odd = n >> twos;
        match table.peek(odd / 2) {
            Some(known) => Some(Self::doubled(known, twos)),
            None => Some(Self::doubled(Self::earning(table, odd), twos)),
        }
    }

    /// The value of an odd number that is not in the table yet.
    #[cold]
    #[inline(never)]
    fn earning(table: &Table<impl Slot>, odd: u64) -> u64 {
        let known = table.get(odd / 2, |first| Self::by_sieving::<2>(2 * first + 1, SEGMENT_LEN));
        known.unwrap_or_else(|| Self::by_factoring(odd))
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
    ($($name:ident: $of_one:literal,
        |$value:pat_param, $prime:pat_param, $exponent:pat_param| $raised:expr,
        |$of_odd:ident, $twos:ident| $doubled:expr;
    )*) => {$(
        pub(crate) struct $name;

        impl OfPrimePowers for $name {
            const OF_ONE: u64 = $of_one;

            #[inline]
            fn raise($value: u64, $prime: u64, $exponent: u32) -> u64 {
                $raised
            }

            #[inline]
            fn doubled($of_odd: u64, $twos: u32) -> u64 {
                $doubled
            }
        }
    )*};
}

functions! {
    Divisors: 1,
        |count, _, exponent| match u64::from(exponent) {
            1 => 2 * count,
            exponent => count / exponent * (exponent + 1),
        },
        |count, twos| count * u64::from(twos + 1);
    DistinctPrimes: 0,
        |count, _, exponent| count + u64::from(exponent == 1),
        |count, twos| count + u64::from(twos > 0);
    PrimeFactors: 0,
        |count, _, _| count + 1,
        |count, twos| count + u64::from(twos);
    LeastPrimeFactor: 1,
        |least, prime, _| if least == 1 { prime } else { least },
        |least, twos| if twos > 0 { 2 } else { least };
    LargestPrimeFactor: 1,
        |_, prime, _| prime,
        |largest, twos| largest.max(1 + u64::from(twos > 0));
    Phi: 1,
        |count, prime, exponent| count * (prime - u64::from(exponent == 1)),
        |count, twos| count << twos.saturating_sub(1);
    // It stays at `u64::MAX` once it has overflowed.
    Sigma: 1,
        |sum, prime, exponent| match (sum, exponent) {
            (u64::MAX, _) | (_, 1) => sum.saturating_mul(prime + 1),
            _ => {
                let before = (prime.pow(exponent) - 1) / (prime - 1);
                (sum / before).saturating_mul(before + prime.pow(exponent))
            }
        },
        |sum, twos| sum.saturating_mul((2 << twos) - 1);
}
