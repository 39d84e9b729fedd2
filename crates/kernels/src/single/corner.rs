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
    // No target has such keys, so the first one leads.
    let nothing = Rank { keys: u64::MAX, number: Number(0) };
    let mut least = nothing;
    let mut best = Offset::ZERO;
    for offset in free {
        if let Some(square) = numbering.square_at(from + offset).ok()? {
            let rank = Rank { keys: rank(offset).into(), number: square.number };
            let leads = rank < least;
            best = select_unpredictable(leads, offset, best);
            least = select_unpredictable(leads, rank, least);
        }
    }
    (least != nothing).then_some((best, least.number))
}
