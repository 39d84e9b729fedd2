//! Factoring.

/// Below this, trial division is over before the library has begun.
const SMALL: u64 = 1 << 14;

/// A prime, and how often it divides some number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PrimePower {
    pub(crate) prime: u64,
    pub(crate) exponent: u32,
}

/// Gives `take` each prime power of `n`, which must be at least 1, from the least prime up.
pub(crate) fn for_each_prime_power(n: u64, take: impl FnMut(PrimePower)) {
    if n < SMALL {
        return by_trial_division(n as u32, take);
    }
    let found = machine_factor::factorize(n);
    // No 64-bit number has more than 15 different prime factors.
    let mut powers: [PrimePower; 15] = std::array::from_fn(|at| PrimePower {
        prime: found.factors[at],
        exponent: found.powers[at].into(),
    });
    powers[..found.len].sort_unstable();
    powers[..found.len].iter().copied().for_each(take);
}

fn by_trial_division(mut n: u32, mut take: impl FnMut(PrimePower)) {
    let mut divisor = 2;
    while n > 1 {
        if divisor * divisor > n {
            divisor = n;
        }
        let mut exponent = 0;
        while n.is_multiple_of(divisor) {
            n /= divisor;
            exponent += 1;
        }
        if exponent > 0 {
            take(PrimePower { prime: divisor.into(), exponent });
        }
        divisor += 1 + divisor % 2;
    }
}
