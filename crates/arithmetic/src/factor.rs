//! The prime factors of a number.

/// Below this, trial division is over before the library has begun.
const SMALL: u64 = 1 << 14;
/// No 64-bit number has more different prime factors.
const MAX_PRIMES: usize = 15;

/// A prime, and how often it divides some number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Factor {
    pub(crate) prime: i64,
    pub(crate) exponent: u32,
}

/// The prime factors of `n`, from the least. 1 has none, and below 1 it is `None`.
#[inline]
pub(crate) fn factors(n: i64) -> Option<impl Iterator<Item = Factor>> {
    let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
    let mut found = [Factor::default(); MAX_PRIMES];
    let count =
        if n < SMALL { by_trial_division(n as u32, &mut found) } else { by_library(n, &mut found) };
    Some(found.into_iter().take(count))
}

/// Fills the first places of `found`, and says how many.
fn by_trial_division(mut rest: u32, found: &mut [Factor]) -> usize {
    let mut count = 0;
    let mut divisor = 2;
    while rest > 1 {
        if divisor * divisor > rest {
            divisor = rest;
        }
        let mut exponent = 0;
        while rest.is_multiple_of(divisor) {
            rest /= divisor;
            exponent += 1;
        }
        if exponent > 0 {
            found[count] = Factor { prime: divisor.into(), exponent };
            count += 1;
        }
        divisor += 1 + divisor % 2;
    }
    count
}

/// The same, for a number of any size.
fn by_library(n: u64, found: &mut [Factor]) -> usize {
    let factored = machine_factor::factorize(n);
    let found = &mut found[..factored.len];
    for (place, factor) in found.iter_mut().enumerate() {
        factor.prime = factored.factors[place] as i64;
        factor.exponent = factored.powers[place].into();
    }
    found.sort_unstable();
    found.len()
}
