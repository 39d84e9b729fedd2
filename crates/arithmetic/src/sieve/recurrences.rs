//! Each function of `plain.rs` again, in the form that a sieve needs: built up one prime at a time.

use std::sync::atomic::{AtomicU8, AtomicU32};

use crate::plain;
use crate::table::{Slot, Table};

pub(crate) trait Recurrence {
    /// The name of the function that it restates.
    const NAME: &str;
    const OF_ONE: u64;
    type Slot: Slot + 'static;

    /// The definition.
    fn plain(n: i64) -> Option<i64>;

    /// The table that all threads share.
    fn table() -> &'static Table<Self::Slot>;

    /// The value once `prime` divides the number `exponent` times, from the value when it did so
    /// once less. Primes come in increasing order.
    fn raise(value: u64, prime: u64, exponent: u32) -> u64;

    /// The value of an odd number times 2^`twos`, from that of the odd number.
    fn doubled(value: u64, twos: u32) -> u64;
}

/// Each row gives the value of 1, then `raise`, and then `doubled`.
macro_rules! functions {
    ($($name:ident for $plain:ident in $slot:ty: $of_one:literal,
        |$value:pat_param, $prime:pat_param, $exponent:pat_param| $raised:expr,
        |$of_odd:ident, $twos:ident| $doubled:expr;
    )*) => {$(
        pub(crate) struct $name;

        impl Recurrence for $name {
            const NAME: &str = stringify!($plain);
            const OF_ONE: u64 = $of_one;
            type Slot = $slot;

            fn plain(n: i64) -> Option<i64> {
                plain::$plain(n)
            }

            #[inline(always)]
            fn table() -> &'static Table<$slot> {
                static TABLE: Table<$slot> = Table::new();
                &TABLE
            }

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
    Divisors for divisors in AtomicU8: 1,
        |count, _, exponent| match u64::from(exponent) {
            1 => 2 * count,
            exponent => count / exponent * (exponent + 1),
        },
        |count, twos| count * u64::from(twos + 1);
    DistinctPrimes for distinct_primes in AtomicU8: 0,
        |count, _, exponent| count + u64::from(exponent == 1),
        |count, twos| count + u64::from(twos > 0);
    PrimeFactors for prime_factors in AtomicU8: 0,
        |count, _, _| count + 1,
        |count, twos| count + u64::from(twos);
    LeastPrimeFactor for least_prime_factor in AtomicU32: 1,
        |least, prime, _| if least == 1 { prime } else { least },
        |least, twos| if twos > 0 { 2 } else { least };
    LargestPrimeFactor for largest_prime_factor in AtomicU32: 1,
        |_, prime, _| prime,
        |largest, twos| largest.max(1 + u64::from(twos > 0));
    Phi for phi in AtomicU32: 1,
        |count, prime, exponent| count * (prime - u64::from(exponent == 1)),
        |count, twos| count << twos.saturating_sub(1);
    // It stays at `u64::MAX` once it has overflowed.
    Sigma for sigma in AtomicU32: 1,
        |sum, prime, exponent| match (sum, exponent) {
            (u64::MAX, _) | (_, 1) => sum.saturating_mul(prime + 1),
            _ => {
                let before = (prime.pow(exponent) - 1) / (prime - 1);
                (sum / before).saturating_mul(before + prime.pow(exponent))
            }
        },
        |sum, twos| sum.saturating_mul((2 << twos) - 1);
}
