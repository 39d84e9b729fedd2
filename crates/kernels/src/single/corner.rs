//! The step where no sector gives the order of the moves.

use trapped_knight_numbering::{Number, Numbering, Offset, Point};

/// The best of the `free` moves, by the `rank` of its target and then by number, and that number.
/// `None` if there is no move, or if a target's number overflows.
#[inline(always)]
pub(super) fn best_by_number(
    numbering: &Numbering,
    from: Point,
    free: impl Iterator<Item = Offset>,
    rank: impl Fn(Offset) -> u8,
) -> Option<(Offset, Number)> {
    // Numbers are never negative, so one integer orders a rank and a number together.
    let (mut least, mut best) = (u128::MAX, Offset::ZERO);
    for offset in free {
        if let Some(square) = numbering.square_at(from + offset).ok()? {
            let key = u128::from(rank(offset)) << 64 | square.number.0 as u128;
            best = std::hint::select_unpredictable(key < least, offset, best);
            least = least.min(key);
        }
    }
    (least < u128::MAX).then_some((best, Number(least as i64)))
}
