//! A *view* is the 7×7 squares round the walker in one word, with a bit for each blocked target.
//! Four blocks of the bitmap cover them, and are masked and rotated into place.

use trapped_knight_numbering::Offset;
use trapped_knight_visited::dense::{Bitmap, SHORT_LEAP, block_bit};

use crate::single::packed::Packed;

/// The walker's row and column in a view.
pub(super) const CENTRE: i64 = SHORT_LEAP;

/// The blocks of a bitmap.
pub(super) struct Blocks<'a> {
    words: &'a mut [u64],
    stride: usize,
    /// The width and the height without a block at each end.
    inner: Offset,
}

/// For each of the 64 positions that the view's corner can have within its block.
#[derive(Clone, Debug)]
pub(super) struct Phases {
    /// The targets in the corner's block, and in those to the right, above, and both.
    masks: [[u64; 64]; 4],
}

impl Phases {
    pub(super) fn new(targets: &[Offset]) -> Box<Self> {
        let mut phases = Box::new(Phases { masks: [[0; 64]; 4] });
        for phase in 0..64 {
            for offset in targets {
                let x = phase % 8 + CENTRE + offset.dx;
                let y = phase / 8 + CENTRE + offset.dy;
                phases.masks[(y / 8 * 2 + x / 8) as usize][phase as usize] |= block_bit(x, y);
            }
        }
        phases
    }

    #[inline(always)]
    pub(super) fn view(&self, blocks: &Blocks, corner: Packed) -> u64 {
        let (block, phase) = blocks.split(corner);
        let near = &blocks.words[block..][..blocks.stride + 2];
        let above = blocks.stride;
        let part = |ahead: usize, mask: usize| near[ahead] & self.masks[mask][phase];
        // A block to the right continues each row, which in a word is one row further on.
        (part(0, 0) | part(above, 2) | (part(1, 1) | part(above + 1, 3)).rotate_left(8))
            .rotate_right(phase as u32)
    }
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub(super) fn of(bitmap: &'a mut Bitmap) -> Self {
        let ends = 2 * 8;
        let inner = Offset::new(bitmap.size().0 - ends, bitmap.size().1 - ends);
        Self { stride: bitmap.stride(), inner, words: bitmap.blocks_mut() }
    }

    /// The block that a place is in, and its position there.
    #[inline(always)]
    fn split(&self, place: Packed) -> (usize, usize) {
        let x = place.local().dx as usize;
        let y = place.local().dy as usize;
        (y / 8 * self.stride + x / 8, y % 8 * 8 + x % 8)
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, place: Packed, is_blocked: bool) {
        let (block, position) = self.split(place);
        self.words[block] |= u64::from(is_blocked) << position;
    }

    /// Whether a place is a block or more from the edge.
    #[inline(always)]
    pub(super) fn surround(&self, place: Packed) -> bool {
        let inner = (place + diagonal(-8)).local();
        inner.dx < self.inner.dx && inner.dy < self.inner.dy
    }
}

#[inline]
pub(super) fn view_bit(offset: Offset) -> u64 {
    block_bit(CENTRE + offset.dx, CENTRE + offset.dy)
}

pub(super) const fn diagonal(distance: i64) -> Packed {
    Packed::place(Offset::new(distance, distance))
}
