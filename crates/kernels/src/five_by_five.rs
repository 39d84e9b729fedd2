//! Pieces whose targets fit in 5×5 squares, and can be extracted from a word into one byte.

use trapped_knight_rules::Piece;

pub(crate) const REACH: i64 = 2;
pub(crate) const MAX_MOVES: usize = 8;

pub(crate) fn fits(piece: &Piece) -> bool {
    piece.longest_leap() <= REACH && piece.moves().len() <= MAX_MOVES
}

/// What one `bit` of `targets` becomes when they are extracted.
#[inline]
pub(crate) fn extracted(targets: u64, bit: u64) -> u8 {
    1 << (targets & (bit - 1)).count_ones()
}
