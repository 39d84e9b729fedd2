//! A value is the same whether it is factored or, once asked for often, sieved.

use trapped_knight_arithmetic::*;

fn all(n: i64) -> [Option<i64>; 8] {
    let prime = Some(is_prime(n).into());
    let least = least_prime_factor(n);
    let largest = largest_prime_factor(n);
    [divisors(n), sigma(n), phi(n), distinct_primes(n), prime_factors(n), least, largest, prime]
}

fn by_definition(n: i64) -> [Option<i64>; 8] {
    let small = (1..=n.isqrt()).filter(|d| n % d == 0);
    let mut divisors: Vec<i64> = small.flat_map(|d| [d, n / d]).collect();
    divisors.sort();
    divisors.dedup();
    let is_prime = |d: &i64| *d > 1 && divisors.iter().all(|e| *e == 1 || e >= d || d % e != 0);
    let primes: Vec<i64> = divisors.iter().copied().filter(is_prime).collect();
    let times = |p: &i64| (1..).take_while(|&e| n % p.pow(e) == 0).count() as i64;
    [
        divisors.len() as i64,
        divisors.iter().sum(),
        primes.iter().fold(n, |phi, p| phi / p * (p - 1)),
        primes.len() as i64,
        primes.iter().map(times).sum(),
        *primes.first().unwrap_or(&1),
        *primes.last().unwrap_or(&1),
        (divisors.len() == 2).into(),
    ]
    .map(Some)
}

#[test]
fn before_and_after_sieving() {
    // 43648605 has 256 divisors, which do not fit in a byte, and tables end at 2^26.
    let numbers =
        || (1..20_000).chain(43_648_300..43_648_900).chain((1 << 26) - 300..(1 << 26) + 300);
    for n in numbers().chain(numbers()) {
        assert_eq!(all(n), by_definition(n), "{n}");
    }
    for n in [0, -1, i64::MIN] {
        assert_eq!(all(n), [None, None, None, None, None, None, None, Some(0)]);
    }
}

#[test]
fn at_the_ends_of_the_range() {
    assert_eq!(all(0), [None, None, None, None, None, None, None, Some(0)]);
    assert_eq!(sigma(1 << 62), Some(i64::MAX));
    assert_eq!(
        (sigma(3 << 61), sigma(i64::MAX), sigma(9_200_527_969_062_830_400)),
        (None, None, None)
    );
    assert_eq!(phi(3_037_000_493 * 3_037_000_453), Some(3_037_000_492 * 3_037_000_452));
    assert_eq!(digits(i64::MIN, 2).unwrap().count(), 64);
    assert!(digits(5, 1).is_none());
}

#[test]
fn the_prime_divisors_come_once_each_and_in_order() {
    assert_eq!(prime_divisors(0), None);
    assert_eq!(prime_divisors(1), Some(vec![]));
    assert_eq!(prime_divisors(360), Some(vec![2, 3, 5]));
    assert_eq!(prime_divisors(49 * 1_000_003), Some(vec![7, 1_000_003]));
}

#[test]
fn the_sieves_agree_with_the_plain_functions() {
    for numbers in [-5..40_000, 43_648_300..43_648_900, 0..0, i64::MAX - 5..i64::MAX] {
        assert_eq!(sieve::disagreement(numbers), None);
    }
}
