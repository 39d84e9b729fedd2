//! Compares the sieves with the plain functions.

use std::ops::Range;

use primal_sieve::Sieve;

use super::primes;
use super::recurrences::{
    DistinctPrimes, Divisors, LargestPrimeFactor, LeastPrimeFactor, Phi, PrimeFactors, Recurrence,
    Sigma,
};
use super::segment::sieved;
use super::tabulated::{ask_for, look_up};
use crate::plain;
use crate::table::Table;

/// A value that a sieve gives, and the definition does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The function's name, such as `divisors`.
    pub function: &'static str,
    /// Its argument.
    pub n: i64,
    /// The sieve's value. For `is_prime` it is 1 or 0.
    pub sieved: i64,
    /// The definition's value, if it has one.
    pub plain: Option<i64>,
}

/// How the sieved values are come by.
#[derive(Clone, Copy)]
enum Source {
    /// Straight from the sieve, which is quick and takes no memory to speak of.
    Sieve,
    /// Through a new table, as a walk gets them.
    Table,
}

/// The first value among these numbers that the sieves get wrong, even if they have stood down.
/// Numbers below 1 are passed over, and so are those from 2^26 on, which no table holds.
pub fn disagreement(numbers: Range<i64>) -> Option<Disagreement> {
    let numbers = numbers.start.max(1)..numbers.end.min(1 << 26);
    if numbers.is_empty() {
        return None;
    }
    in_any_function(&numbers, Source::Sieve).or_else(|| in_any_function(&numbers, Source::Table))
}

pub(super) fn agree_below(end: i64) -> bool {
    in_any_function(&(1..end), Source::Sieve).is_none()
}

fn in_any_function(numbers: &Range<i64>, source: Source) -> Option<Disagreement> {
    let comparisons = [
        in_function::<Divisors>,
        in_function::<Sigma>,
        in_function::<Phi>,
        in_function::<DistinctPrimes>,
        in_function::<PrimeFactors>,
        in_function::<LeastPrimeFactor>,
        in_function::<LargestPrimeFactor>,
    ];
    let found = comparisons.into_iter().find_map(|compare| compare(numbers, source));
    found.or_else(|| in_primes(numbers))
}

fn in_function<F: Recurrence>(numbers: &Range<i64>, source: Source) -> Option<Disagreement> {
    let values: Vec<Option<i64>> = match source {
        Source::Sieve => {
            let values = sieved::<F, 1>(numbers.start as u64, numbers.clone().count());
            values.map(|value| value.try_into().ok()).collect()
        }
        Source::Table => {
            let table = Table::earned();
            numbers.clone().for_each(|n| ask_for::<F>(&table, n, || true));
            numbers.clone().map(|n| look_up::<F>(&table, n)).collect()
        }
    };
    numbers.clone().zip(values).find_map(|(n, sieved)| compare(F::NAME, n, sieved?, F::plain(n)))
}

fn in_primes(numbers: &Range<i64>) -> Option<Disagreement> {
    let sieve = Sieve::new(numbers.end as usize);
    numbers.clone().find_map(|n| {
        let sieved = primes::look_up(&sieve, n).into();
        compare("is_prime", n, sieved, Some(plain::is_prime(n).into()))
    })
}

fn compare(
    function: &'static str,
    n: i64,
    sieved: i64,
    plain: Option<i64>,
) -> Option<Disagreement> {
    (plain != Some(sieved)).then_some(Disagreement { function, n, sieved, plain })
}
