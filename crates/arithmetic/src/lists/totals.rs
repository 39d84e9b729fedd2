//! Sums over 1..=n that take far fewer than n steps.

/// The number of divisors of 1, 2, …, n together: the lattice points under a hyperbola.
pub(super) fn divisors(n: u64) -> u64 {
    let root = n.isqrt();
    2 * (1..=root).map(|divisor| n / divisor).sum::<u64>() - root * root
}

/// The number of prime factors of 1, 2, …, n together, with repeats. It takes about n^(3/4) steps.
pub(super) fn prime_factors(n: u64) -> u64 {
    let root = n.isqrt() as usize;
    // Legendre's sieve on the counts of primes up to v (`small[v]`) and up to n / k (`large[k]`).
    let mut small: Vec<u64> = (0..=root as u64).map(|v| v.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=root as u64).map(|k| (n / k.max(1)).saturating_sub(1)).collect();
    let mut from_small_primes = 0;
    for p in 2..=root {
        let below = small[p - 1];
        if small[p] == below {
            continue;
        }
        let quotient = n / p as u64;
        for k in 1..=(root as u64).min(quotient / p as u64) as usize {
            let count =
                if k <= root / p { large[k * p] } else { small[(quotient / k as u64) as usize] };
            large[k] -= count - below;
        }
        for v in (p.saturating_mul(p)..=root).rev() {
            small[v] -= small[v / p] - below;
        }
        let multiples_of_powers =
            std::iter::successors(Some(quotient), |&rest| (rest > 0).then_some(rest / p as u64));
        from_small_primes += multiples_of_powers.sum::<u64>();
    }
    // A prime above the root is counted once for each cofactor k that it has room for.
    let from_large_primes = large[1..].iter().map(|count| count.saturating_sub(small[root]));
    from_small_primes + from_large_primes.sum::<u64>()
}
