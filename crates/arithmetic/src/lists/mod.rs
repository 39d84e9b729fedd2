//! The lists that give the prime factors, or the divisors, of each integer in turn.

mod listing;
mod totals;

use std::cell::RefCell;
use std::sync::atomic::AtomicU32;
use std::thread::LocalKey;

use listing::{Kind, Listing};

use crate::factor::{PrimePower, for_each_prime_power};
use crate::table::Table;

/// The lists are given below this index. To place an item they count everything before it, which
/// gets slow far out.
pub const LIMIT: u64 = 10_000_000_000_000;

thread_local! {
    static FACTORS: RefCell<Listing> = RefCell::new(Listing::new(Kind::PrimeFactors));
    static DIVISORS: RefCell<Listing> = RefCell::new(Listing::new(Kind::Divisors));
}

/// The item at `index` in the list of 1 and then the prime factors of 2, 3, 4, …, with repeats:
/// 1, 2, 3, 2, 2, 5, 2, 3, … `None` from [`LIMIT`] on.
pub fn factor(index: u64) -> Option<u64> {
    static TABLE: Table<AtomicU32> = Table::new();
    let Some(position) = index.checked_sub(1) else { return Some(1) };
    let items = |n| {
        let mut primes = Vec::new();
        for_each_prime_power(n, |PrimePower { prime, exponent }| {
            primes.extend(std::iter::repeat_n(prime, exponent as usize));
        });
        primes
    };
    (index < LIMIT).then(|| item(&TABLE, &FACTORS, items, position))
}

/// The item at `index` in the list of the divisors of 1, 2, 3, …: 1, 1, 2, 1, 3, 1, 2, 4, …
/// `None` from [`LIMIT`] on.
pub fn divisor(index: u64) -> Option<u64> {
    static TABLE: Table<AtomicU32> = Table::new();
    let items = |n| {
        let mut divisors = vec![1];
        for_each_prime_power(n, |PrimePower { prime, exponent }| {
            for earlier in 0..divisors.len() * exponent as usize {
                divisors.push(divisors[earlier] * prime);
            }
        });
        divisors.sort_unstable();
        divisors
    };
    (index < LIMIT).then(|| item(&TABLE, &DIVISORS, items, index))
}

/// The item at `position` in the list that gives the `items` of each integer in turn.
fn item(
    table: &Table<AtomicU32>,
    listing: &'static LocalKey<RefCell<Listing>>,
    items: fn(u64) -> Vec<u64>,
    position: u64,
) -> u64 {
    let from = |position| {
        let (n, before) = listing.with_borrow_mut(|listing| listing.locate(position));
        (n..).flat_map(items).skip(before)
    };
    let known = table.peek(position).or_else(|| table.get(position, from));
    known.or_else(|| from(position).next()).expect("the list is endless")
}
