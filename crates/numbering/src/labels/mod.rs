//! Labels laid along a board, one to a square.

mod listing;
mod totals;

use std::cell::RefCell;

use trapped_knight_spiral::{Index, Point};

use crate::factor::Factors;
use listing::{Kind, Listing};

/// [`factor`] and [`divisor`] are given below this index. To place a label they count everything
/// before it, which gets slow far out.
pub const LISTING_LIMIT: Index = Index(10_000_000_000_000);

thread_local! {
    static FACTORS: RefCell<Listing> = RefCell::new(Listing::new(Kind::PrimeFactors));
    static DIVISORS: RefCell<Listing> = RefCell::new(Listing::new(Kind::Divisors));
}

/// The digit at `index` when 0, 1, 2, … are written in `base` without gaps. `None` below base 2.
pub fn digit(index: Index, base: u64) -> Option<u64> {
    if base < 2 {
        return None;
    }
    let Some(rest) = index.0.checked_sub(1) else { return Some(0) };
    let (mut rest, mut width, mut first) = (rest, 1, 1u64);
    // Skip all the numbers of one width at a time. A count that overflows is beyond any index.
    while let Some(digits) = first.checked_mul(base - 1).and_then(|n| n.checked_mul(width))
        && rest >= digits
    {
        (rest, width, first) = (rest - digits, width + 1, first * base);
    }
    let places_after = (width - 1 - rest % width) as u32;
    Some((first + rest / width) / base.pow(places_after) % base)
}

/// The item at `index` in the list of 1 and then the prime factors of 2, 3, 4, …, with repeats:
/// 1, 2, 3, 2, 2, 5, 2, 3, … `None` from [`LISTING_LIMIT`] on.
pub fn factor(index: Index) -> Option<u64> {
    let Some(position) = index.0.checked_sub(1) else { return Some(1) };
    (index < LISTING_LIMIT).then(|| {
        let (n, item) = FACTORS.with_borrow_mut(|listing| listing.locate(position));
        Factors::of(n).primes()[item]
    })
}

/// The item at `index` in the list of the divisors of 1, 2, 3, …: 1, 1, 2, 1, 3, 1, 2, 4, …
/// `None` from [`LISTING_LIMIT`] on.
pub fn divisor(index: Index) -> Option<u64> {
    thread_local! {
        static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
    }
    (index < LISTING_LIMIT).then(|| {
        let (n, item) = DIVISORS.with_borrow_mut(|listing| listing.locate(index.0));
        SCRATCH.with_borrow_mut(|divisors| {
            divisors.clear();
            divisors.push(1);
            for power in Factors::of(n).powers() {
                for earlier in 0..divisors.len() * power.len() {
                    divisors.push(divisors[earlier] * power[0]);
                }
            }
            *divisors.select_nth_unstable(item).1
        })
    })
}

/// The fewest moves of a chess knight from the origin to `point` on the open square grid.
pub fn knight_distance(point: Point) -> u64 {
    let (x, y) = (u128::from(point.x.unsigned_abs()), u128::from(point.y.unsigned_abs()));
    match (x.max(y), x.min(y)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            // A move covers at most 2 along an axis and 3 in all, and changes the colour.
            let moves = long.div_ceil(2).max((long + short).div_ceil(3));
            (moves + (moves + long + short) % 2) as u64
        }
    }
}
