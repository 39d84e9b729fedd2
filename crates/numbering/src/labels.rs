//! Labels laid along a board, one to a square.

use trapped_knight_arithmetic::lists;
use trapped_knight_spiral::{Index, Point};

/// [`factor`] and [`divisor`] are given below this index. To place a label they count everything
/// before it, which gets slow far out.
pub const LISTING_LIMIT: Index = Index(lists::LIMIT);

/// The digit at `index` when 0, 1, 2, … are written in `base` without gaps. `None` below base 2.
pub fn digit(index: Index, base: u64) -> Option<u64> {
    if base < 2 {
        return None;
    }
    let Some(rest) = index.0.checked_sub(1) else { return Some(0) };
    let mut rest = rest;
    let mut width = 1;
    let mut first = 1u64;
    // Skip all the numbers of one width at a time. A count that overflows is beyond any index.
    while let Some(digits) = first.checked_mul(base - 1).and_then(|n| n.checked_mul(width))
        && rest >= digits
    {
        rest -= digits;
        width += 1;
        first *= base;
    }
    let places_after = (width - 1 - rest % width) as u32;
    let number = first + rest / width;
    Some(if base == 2 {
        number >> places_after & 1
    } else {
        number / base.pow(places_after) % base
    })
}

/// The item at `index` in the list of 1 and then the prime factors of 2, 3, 4, …, with repeats:
/// 1, 2, 3, 2, 2, 5, 2, 3, … `None` from [`LISTING_LIMIT`] on.
pub fn factor(index: Index) -> Option<u64> {
    lists::factor(index.0)
}

/// The item at `index` in the list of the divisors of 1, 2, 3, …: 1, 1, 2, 1, 3, 1, 2, 4, …
/// `None` from [`LISTING_LIMIT`] on.
pub fn divisor(index: Index) -> Option<u64> {
    lists::divisor(index.0)
}

/// The fewest moves of a chess knight from the origin to `point` on the open square grid.
pub fn knight_distance(point: Point) -> u64 {
    let x = u128::from(point.x.unsigned_abs());
    let y = u128::from(point.y.unsigned_abs());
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
