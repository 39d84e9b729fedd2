//! Steps for a piece of any reach: one probe for each move, without branches.

use trapped_knight_numbering::{Number, Numbering, Offset};

use super::packed::{Cursor, Packed};
use crate::store::{Window, block_bit};

/// A place's block in a window with this many blocks to a row, and its bit there.
#[inline]
fn locate(at: Packed, stride: usize) -> (usize, u64) {
    let Offset { dx, dy } = at.local();
    (dy as usize / 8 * stride + dx as usize / 8, block_bit(dx, dy))
}

#[inline]
fn is_free(window: &Window, at: Packed) -> bool {
    let (block, bit) = locate(at, window.sheet.stride());
    window.sheet.blocks[block] & bit == 0
}

#[inline]
fn take(
    movement: Packed,
    window: &mut Window,
    cursor: &mut Cursor,
    land: &mut impl FnMut(Packed) -> bool,
) {
    cursor.take(movement);
    let (block, bit) = locate(cursor.at, window.sheet.stride());
    window.sheet.blocks[block] |= bit * u64::from(land(cursor.at));
}

/// Takes up to `max_steps` steps in a sector, and says how many.
pub(super) fn run(
    moves: &[Packed],
    window: &mut Window,
    cursor: &mut Cursor,
    max_steps: u64,
    land: &mut impl FnMut(Packed) -> bool,
) -> u64 {
    for taken in 0..max_steps {
        if !window.surrounds(window.sheet.origin() + cursor.at.local()) {
            return taken;
        }
        let best = moves.iter().fold(Packed::NO_MOVE, |best, &movement| {
            let is_free = is_free(window, cursor.at + movement);
            best.min(std::hint::select_unpredictable(is_free, movement, Packed::NO_MOVE))
        });
        if best == Packed::NO_MOVE {
            return taken;
        }
        take(best, window, cursor, land);
    }
    max_steps
}

/// Takes one step anywhere on the board, and gives the number reached. `None` if there is no move,
/// or if a target's number overflows.
#[inline]
pub(super) fn step_by_number(
    moves: &[Offset],
    numbering: &Numbering,
    window: &mut Window,
    cursor: &mut Cursor,
    land: &mut impl FnMut(Packed) -> bool,
) -> Option<Number> {
    let from = window.sheet.origin() + cursor.at.local();
    let mut best = (Number(i64::MAX), Packed::NO_MOVE);
    for moves in moves.chunks(64) {
        let probe = |free: u64, &offset: &Offset| {
            2 * free + u64::from(is_free(window, cursor.at + Packed::place(offset)))
        };
        let mut free = moves.iter().rev().fold(0, probe);
        while free != 0 {
            let offset = moves[free.trailing_zeros() as usize];
            if let Some(square) = numbering.square_at(from + offset).ok()? {
                best = best.min((square.number, Packed::place(offset)));
            }
            free &= free - 1;
        }
    }
    let (number, movement) = Some(best).filter(|best| best.1 != Packed::NO_MOVE)?;
    take(movement, window, cursor, land);
    Some(number)
}
