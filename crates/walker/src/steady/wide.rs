//! Steps for a piece of any reach: one probe for each move, without branches.

use super::packed::{Cursor, Packed};
use crate::store::{Window, block_bit};

/// Takes up to `max_steps` steps, and says how many.
pub(super) fn run(
    moves: &[Packed],
    window: &mut Window,
    cursor: &mut Cursor,
    max_steps: u64,
    land: &mut impl FnMut(Packed) -> bool,
) -> u64 {
    let stride = window.sheet.stride() as i64;
    let locate = |at: Packed| {
        let local = at.local();
        (((local.dy >> 3) * stride + (local.dx >> 3)) as usize, block_bit(local.dx, local.dy))
    };
    for taken in 0..max_steps {
        if !window.surrounds(window.sheet.origin() + cursor.at.local()) {
            return taken;
        }
        let best = moves.iter().fold(Packed::NO_MOVE, |best, &movement| {
            let (block, bit) = locate(cursor.at + movement);
            let is_free = window.sheet.blocks[block] & bit == 0;
            best.min(std::hint::select_unpredictable(is_free, movement, Packed::NO_MOVE))
        });
        if best == Packed::NO_MOVE {
            return taken;
        }
        cursor.take(best);
        let (block, bit) = locate(cursor.at);
        window.sheet.blocks[block] |= bit * u64::from(land(cursor.at));
    }
    max_steps
}
