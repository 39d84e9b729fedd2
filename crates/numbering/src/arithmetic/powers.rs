//! Functions that are built up one prime power at a time, by factoring or by a sieve.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::factor::Factors;
use crate::table::{SEGMENT_LEN, Table};

/// Enough to sieve every number below 2^44, and so the furthest label.
const SIEVING_BOUND: usize = 1 << 22;

/// What a table keeps its values in.
pub(crate) trait Stored: Copy + Default + Into<u64> + TryFrom<u64> {}

impl Stored for u8 {}
impl Stored for u32 {}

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

    /// The values of `len` numbers from `first` on. That of 0 is given as 0.
    fn by_sieving(first: u64, len: usize) -> impl Iterator<Item = u64> {
        let end = first + len as u64;
        // A third of all factors are twos, which a number's last bits give away.
        let mut of_twos = [0; 65];
        of_twos[0] = Self::OF_ONE;
        for twos in 1..=end.ilog2() {
            of_twos[twos as usize] = Self::raise(of_twos[twos as usize - 1], 2, twos);
        }
        // Each number's value so far, and the product of the factors found.
        let begin = |n: u64| (of_twos[n.trailing_zeros() as usize], n & n.wrapping_neg());
        let mut found: Vec<(u64, u64)> = (first..end).map(begin).collect();
        for prime in primes_up_to(end.isqrt()).skip(1) {
            let (mut power, mut exponent) = (prime, 1);
            while power < end {
                let mut at = first.max(1).next_multiple_of(power) - first;
                while let Some((value, product)) = found.get_mut(at as usize) {
                    (*value, *product) = (Self::raise(*value, prime, exponent), *product * prime);
                    at += power;
                }
                (power, exponent) = (power.saturating_mul(prime), exponent + 1);
            }
        }
        // Whatever the small primes leave is one large prime.
        let finish = |((value, product), n): ((u64, u64), u64)| {
            let left = n.checked_div(product).unwrap_or(1);
            select_unpredictable(product < n, Self::raise(value, left, 1), value)
        };
        found.into_iter().zip(first..).map(finish)
    }

    /// The value for `n`, which `table` remembers unless it is 0 or does not fit. `None` below 1.
    #[inline(always)]
    fn through<T: Stored>(table: &Table<T>, n: i64) -> Option<i64> {
        // A negative number is far past the table's end, and the value of 0 is stored as 0.
        match table.peek(n as u64).map_or(0, T::into) {
            0 => Self::earning(table, n),
            known => Some(known as i64),
        }
    }

    /// [`through`](Self::through), for a value that is not there yet.
    #[cold]
    #[inline(never)]
    fn earning<T: Stored>(table: &Table<T>, n: i64) -> Option<i64> {
        let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
        let narrow = |value| T::try_from(value).unwrap_or_default();
        let fill = |first| Self::by_sieving(first, SEGMENT_LEN).map(narrow).collect();
        let known = table.get(n, fill).map(T::into).filter(|&value| value > 0);
        known.unwrap_or_else(|| Self::by_factoring(n)).try_into().ok()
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
