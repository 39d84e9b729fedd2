//! The step where no sector gives the order of the moves.

use std::hint::select_unpredictable;

use trapped_knight_numbering::{Number, Numbering, Offset, Point};
use trapped_knight_rules::Rank;

/// The best of the `free` moves, by the `rank` of its target and then by number, and that number.
/// `None` if there is no move, or if a target's number overflows.
#[inline(always)]
pub(super) fn best_by_number(
    numbering: &Numbering,
    from: Point,
    free: impl Iterator<Item = Offset>,
    rank: impl Fn(Offset) -> u8,
) -> Option<(Offset, Number)> {
    let mut least = None;
    let mut best = Offset::ZERO;
    for offset in free {
        if let Some(square) = numbering.square_at(from + offset).ok()? {
            let rank = Rank { keys: rank(offset), number: square.number };
            let leads = least.is_none_or(|least| rank < least);
            best = select_unpredictable(leads, offset, best);
            least = select_unpredictable(leads, Some(rank), least);
        }
    }
    Some((best, least?.number))
}
