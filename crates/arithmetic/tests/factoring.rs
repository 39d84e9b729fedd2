//! Factoring and the lists, against trial division.

use trapped_knight_arithmetic::{self as arithmetic, lists};

fn slow_factors(mut n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= n {
        if n.is_multiple_of(divisor) {
            factors.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((n > 1).then_some(n));
    factors
}

#[test]
fn factoring_agrees_with_trial_division() {
    for n in (1..3000).chain(262_000..285_000).chain(1_000_000_000_000..1_000_000_000_100) {
        let factors = slow_factors(n as u64);
        let powers = || factors.chunk_by(|a, b| a == b);
        assert_eq!(arithmetic::is_prime(n), factors.len() == 1);
        assert_eq!(arithmetic::divisors(n), Some(powers().map(|p| p.len() as i64 + 1).product()));
        assert_eq!(arithmetic::distinct_primes(n), Some(powers().count() as i64));
        assert_eq!(arithmetic::largest_prime_factor(n), Some(*factors.last().unwrap_or(&1) as i64));
    }
}

#[test]
fn hard_and_extreme_values() {
    let p = 3_037_000_493;
    let q = 2_147_483_647;
    assert_eq!(arithmetic::divisors(p * p), Some(3));
    assert_eq!(arithmetic::largest_prime_factor(p * q), Some(p));
    assert_eq!(arithmetic::divisors(521i64.pow(6)), Some(7));
    assert_eq!(arithmetic::divisors(1 << 62), Some(63));
    assert_eq!(arithmetic::largest_prime_factor(i64::MAX), Some(649_657));
    assert_eq!((arithmetic::divisors(0), arithmetic::is_prime(-7)), (None, false));
    for n in (0..30_000).chain([99_999_999, 100_000_000, i64::MAX]) {
        let written = n.to_string().bytes().map(|digit| i64::from(digit - b'0')).sum();
        assert_eq!((arithmetic::digit_sum(n), arithmetic::digit_sum(-n)), (written, written));
    }
    assert_eq!(arithmetic::digit_sum(i64::MIN), 89);
}

#[test]
fn listed_labels_match_the_written_lists_in_any_order() {
    const LAST: usize = 400_000;
    let factors: Vec<u64> =
        [1].into_iter().chain((2..=LAST as u64).flat_map(slow_factors)).collect();
    let mut by_number = vec![Vec::new(); LAST + 1];
    for divisor in 1..=LAST {
        (divisor..=LAST).step_by(divisor).for_each(|n| by_number[n].push(divisor as u64));
    }
    let label: [fn(u64) -> Option<u64>; 2] = [lists::factor, lists::divisor];
    for (label, list) in label.into_iter().zip([factors, by_number.concat()]) {
        // Starting from the far end makes the search jump, and then sieve backwards.
        for index in (0..list.len()).rev().step_by(997).chain(0..3000) {
            assert_eq!(label(index as u64), Some(list[index]), "index {index}");
        }
        assert_eq!(label(lists::LIMIT), None);
    }
}

#[test]
fn far_factor_labels_spell_consecutive_integers() {
    let items: Vec<u64> = (0..300).map(|i| lists::factor(10_000_000_000 + i).unwrap()).collect();
    // An item above 10^9 is a prime, or half of an integer; a prime's successors must follow it.
    let (at, &prime) = items[..200].iter().enumerate().max_by_key(|&(_, item)| item).unwrap();
    let expected: Vec<u64> = (prime..prime + 10).flat_map(slow_factors).collect();
    assert_eq!(items[at..at + expected.len()], expected);
}
