//! Factoring: trial division for small primes, then Pollard's rho method.

use num_integer::Integer;

const TRIAL_BOUND: u64 = 512;

/// Tests and divides by one odd prime with a multiplication.
#[derive(Clone, Copy)]
struct Trial {
    prime: u64,
    /// The prime's inverse modulo 2^64.
    inverse: u64,
    /// A product with the inverse is a true quotient exactly when it is at most this.
    largest_quotient: u64,
}

/// The inverse of an odd number modulo 2^64.
const fn inverse(odd: u64) -> u64 {
    // Each round of Newton's method doubles the correct low bits.
    let mut inverse = odd;
    while inverse.wrapping_mul(odd) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(odd)));
    }
    inverse
}

/// The odd primes below [`TRIAL_BOUND`].
const TRIALS: [Trial; 96] = {
    let mut trials = [Trial { prime: 0, inverse: 0, largest_quotient: 0 }; 96];
    let (mut found, mut prime) = (0, 3);
    while prime < TRIAL_BOUND {
        if machine_prime::is_prime(prime) {
            let inverse = inverse(prime);
            trials[found] = Trial { prime, inverse, largest_quotient: u64::MAX / prime };
            found += 1;
        }
        prime += 2;
    }
    assert!(found == trials.len());
    trials
};

/// The prime factors of a number in increasing order, with repeats.
pub(crate) struct Factors {
    primes: [u64; 64],
    len: usize,
}

impl Factors {
    /// `n` must be at least 1.
    pub(crate) fn of(mut n: u64) -> Self {
        let mut factors = Self { primes: [2; 64], len: n.trailing_zeros() as usize };
        n >>= factors.len;
        for trial in &TRIALS {
            if trial.prime * trial.prime > n {
                break;
            }
            while n.wrapping_mul(trial.inverse) <= trial.largest_quotient {
                n = n.wrapping_mul(trial.inverse);
                factors.push(trial.prime);
            }
        }
        if n > 1 {
            let small = factors.len;
            factors.push_large(n);
            factors.primes[small..factors.len].sort_unstable();
        }
        factors
    }

    pub(crate) fn primes(&self) -> &[u64] {
        &self.primes[..self.len]
    }

    /// The runs of equal primes.
    pub(crate) fn powers(&self) -> impl Iterator<Item = &[u64]> {
        self.primes().chunk_by(|a, b| a == b)
    }

    fn push(&mut self, prime: u64) {
        self.primes[self.len] = prime;
        self.len += 1;
    }

    /// Adds the factors of what trial division left.
    fn push_large(&mut self, n: u64) {
        if n < TRIAL_BOUND * TRIAL_BOUND || machine_prime::is_prime(n) {
            return self.push(n);
        }
        let divisor = (1..).find_map(|shift| rho(n, shift)).expect("some shift splits a composite");
        self.push_large(divisor);
        self.push_large(n / divisor);
    }
}

/// Looks for a proper divisor of an odd composite along x ↦ x² + shift, with Brent's cycle search.
fn rho(n: u64, shift: u64) -> Option<u64> {
    const STEPS_PER_GCD: u64 = 64;
    // Montgomery's product has a factor of 2^-64, which changes no common divisor with an odd `n`.
    let inverse = inverse(n);
    let multiply = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(inverse)) * u128::from(n);
        let (reduced, is_negative) =
            ((product >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        reduced.wrapping_add(if is_negative { n } else { 0 })
    };
    let (mut x, mut anchor, mut product) = (2, 2, 1);
    for step in 1u64.. {
        x = multiply(x, x) + shift;
        x = if x >= n { x - n } else { x };
        // Keeping the last nonzero product avoids losing two factors that appear together.
        let next = multiply(product, x.abs_diff(anchor));
        if next == 0 {
            return Some(product.gcd(&n)).filter(|&divisor| divisor > 1);
        }
        product = next;
        if step % STEPS_PER_GCD == 0 && product.gcd(&n) > 1 {
            break;
        }
        if step.is_power_of_two() {
            anchor = x;
        }
    }
    Some(product.gcd(&n))
}
