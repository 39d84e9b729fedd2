//! The lists that give the prime factors, or the divisors, of each integer in turn.

mod listing;
mod totals;

use std::cell::RefCell;
use std::sync::atomic::AtomicU32;
use std::thread::LocalKey;

use listing::{Kind, Listing};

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
    (index < LIMIT).then(|| item(&TABLE, &FACTORS, Kind::PrimeFactors, position))
}

/// The item at `index` in the list of the divisors of 1, 2, 3, …: 1, 1, 2, 1, 3, 1, 2, 4, …
/// `None` from [`LIMIT`] on.
pub fn divisor(index: u64) -> Option<u64> {
    static TABLE: Table<AtomicU32> = Table::new();
    (index < LIMIT).then(|| item(&TABLE, &DIVISORS, Kind::Divisors, index))
}

/// The item at `position` in the list that gives the items of each integer in turn.
fn item(
    table: &Table<AtomicU32>,
    listing: &'static LocalKey<RefCell<Listing>>,
    kind: Kind,
    position: u64,
) -> u64 {
    let from = |position| {
        let (n, before) = listing.with_borrow_mut(|listing| listing.locate(position));
        (n..).flat_map(move |n| kind.items(n)).skip(before)
    };
    let known = table.peek(position).or_else(|| table.get(position, from));
    known.or_else(|| from(position).next()).expect("the list is endless")
}
