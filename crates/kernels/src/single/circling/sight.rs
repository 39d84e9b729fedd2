//! Reads a square's blocked targets from a quad of cells, as a *set* with a bit for each.

use std::arch::x86_64::_pext_u64;
use std::hint::select_unpredictable;

use trapped_knight_numbering::Offset;
use trapped_knight_rules::Piece;

use crate::crowding::Ranks;
use crate::five_by_five::{REACH, extracted, fits};
use trapped_knight_visited::dense::Quad;

/// The bits of a view's corner that place it within its cell. The other two say which cell.
const IN_CELL: u32 = 3 * 8 + 3;

/// A target's bit among the 5×5 squares round the walker, in rows of 8. Added to the walker's
/// [`bit`](trapped_knight_visited::dense::OverlappingCells::bit_of), it gives the *corner* of that target's own 5×5 view.
pub(super) const fn target_bit(offset: Offset) -> u32 {
    ((offset.dy + REACH) * 8 + offset.dx + REACH) as u32
}

/// The bit of the square at the centre of a view.
#[inline]
pub(super) const fn centre_bit(corner: u32) -> u32 {
    (corner & IN_CELL) ^ target_bit(Offset::ZERO)
}

#[derive(Clone, Debug)]
pub(super) struct Sight {
    /// Each target's [`target_bit`].
    targets: u64,
    crowding: Ranks,
}

impl Sight {
    pub(super) fn new(piece: &Piece, crowding: Ranks) -> Option<Self> {
        let targets = || piece.moves().iter().map(|&offset| 1 << target_bit(offset)).sum();
        fits(piece).then(|| Self { targets: targets(), crowding })
    }

    /// The set of just one target.
    pub(super) fn set_of(&self, offset: Offset) -> usize {
        extracted(self.targets, 1 << target_bit(offset)).into()
    }

    /// The rank of a square with this set, by the rule's keys; 0 is the best.
    #[inline]
    pub(super) fn rank(&self, set: usize) -> u8 {
        self.crowding[set.count_ones() as usize]
    }

    #[inline]
    #[target_feature(enable = "bmi2")]
    pub(super) fn blocked(&self, quad: Quad, corner: u32) -> usize {
        let is_right = corner & 4 != 0;
        let is_top = corner & 32 != 0;
        let bottom = select_unpredictable(is_right, quad[1], quad[0]);
        let top = select_unpredictable(is_right, quad[3], quad[2]);
        let cell = select_unpredictable(is_top, top, bottom);
        usize::from(_pext_u64(cell, self.targets << (corner & IN_CELL)) as u8)
    }
}
