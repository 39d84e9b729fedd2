//! The steps within one sector.

use trapped_knight_numbering::{Offset, Point};

use super::hops::{Fence, Hops};
use super::sight::{centre_bit, target_bit};
use crate::single::packed::{Cursor, Packed};
use trapped_knight_visited::dense::{OverlappingCells, Quad};

/// The walker, with its cells at hand.
#[derive(Clone, Copy)]
pub(super) struct Runner {
    pub(super) cursor: Cursor,
    pub(super) fence: Fence,
    first_cell: usize,
    bit: u32,
    quad: Quad,
    /// The set of its blocked targets.
    blocked: usize,
}

impl Runner {
    /// Steps until the fence is crossed or there is no move.
    #[target_feature(enable = "bmi2,popcnt")]
    pub(super) fn run(
        hops: &Hops,
        cells: &mut OverlappingCells,
        from: Point,
        fence: Fence,
        visit: &mut impl FnMut(Point),
    ) -> Self {
        let quad = cells.set(from);
        let bit = OverlappingCells::bit_of(from);
        let mut runner = Self {
            cursor: Cursor::new(Packed::place(from - OverlappingCells::CORNER)),
            fence,
            first_cell: OverlappingCells::quad_of(from),
            bit,
            quad,
            blocked: hops.sight.blocked(quad, bit + target_bit(Offset::ZERO)),
        };
        while !runner.fence.is_crossed() && hops.movement[runner.blocked] != Packed::NO_MOVE {
            runner.blocked = runner.least_crowded(hops);
            runner.take_run(hops, cells, visit);
        }
        runner
    }

    /// Takes the lowest free move, and goes on doing so for as long as that is sure to be right.
    #[inline(never)]
    #[target_feature(enable = "bmi2,popcnt")]
    fn take_run(
        &mut self,
        hops: &Hops,
        cells: &mut OverlappingCells,
        visit: &mut impl FnMut(Point),
    ) {
        let mut runner = *self;
        let (mut corner, mut blocked_next) = runner.look(hops, runner.blocked);
        loop {
            runner.cursor.take(hops.movement[runner.blocked]);
            runner.fence = runner.fence.after(hops.fence[runner.blocked]);
            let change = hops.quad[corner as usize % 64];
            runner.first_cell = runner.first_cell.wrapping_add_signed(change);
            runner.bit = centre_bit(corner);
            runner.blocked = blocked_next;
            runner.quad = cells.mark(runner.first_cell, runner.bit);
            visit(OverlappingCells::CORNER + runner.cursor.at.local());
            (corner, blocked_next) = runner.look(hops, runner.blocked);
            if runner.fence.is_crossed() || !hops.is_plain[blocked_next] {
                break;
            }
        }
        *self = runner;
    }

    /// The view's corner and the blocked targets, after the lowest move that `blocked` leaves.
    #[inline]
    #[target_feature(enable = "bmi2")]
    fn look(&self, hops: &Hops, blocked: usize) -> (u32, usize) {
        let corner = self.bit + u32::from(hops.target_bit[blocked]);
        (corner, hops.sight.blocked(self.quad, corner))
    }

    /// Goes through the free moves from the lowest number up, and gives a set of blocked targets
    /// that leaves the best by rank as the lowest.
    #[inline]
    #[target_feature(enable = "bmi2,popcnt")]
    fn least_crowded(&self, hops: &Hops) -> usize {
        let mut best = (u8::MAX, self.blocked);
        let mut blocked = self.blocked;
        while best.0 > 0 && hops.movement[blocked] != Packed::NO_MOVE {
            let rank = hops.sight.rank(self.look(hops, blocked).1);
            best = if rank < best.0 { (rank, blocked) } else { best };
            blocked = hops.without[blocked].into();
        }
        best.1
    }
}
