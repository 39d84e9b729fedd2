//! Plain arrays of the points near a walker, for code that must probe them in a few instructions.
//! [`Visited`](crate::Visited) lends them out; most users never need them.

mod bitmap;
mod counts;

pub use bitmap::Bitmap;
pub(crate) use counts::Counts;
pub use counts::VisitCounts;

/// For moves up to this long, a lent bitmap has a whole block beyond the walker on every side. That
/// covers the points two moves away.
pub const SHORT_LEAP: i64 = 3;

/// A point's bit within its block: rows of 8 bits, from the bottom left.
#[inline]
pub const fn block_bit(x: i64, y: i64) -> u64 {
    1 << ((y & 7) * 8 + (x & 7))
}
