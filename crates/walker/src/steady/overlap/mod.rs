//! Steps for a piece with up to 8 moves that reach 2 squares, while it circles the origin.
//!
//! One walk is as fast as the chain from one choice to the next is short. Here that chain has a
//! single load. Marking a square leaves its four [`Cells`] in registers, one of them shows the
//! targets of whichever square comes next, and those bits look up the move after that.
#![allow(unsafe_code)]

mod hops;
mod runner;
mod sight;

use hops::{Fence, Hops};
use runner::Runner;
use sight::{Sight, target_bit};
use trapped_knight_numbering::{Number, Numbering, Offset, Point};

use super::Sprint;
use super::compact::Ranks;
use super::sector::Sector;
use crate::Setup;
use crate::cpu::Cpu;
use crate::small::REACH;
use crate::store::{Cells, Quad, Store};

/// A shorter walk would not repay the cells.
const FIRST_STEP: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Overlap {
    _cpu: Cpu,
    numbering: Numbering,
    moves: Vec<Offset>,
    sight: Sight,
    /// For each sector, once there have been cells.
    hops: Vec<Hops>,
    /// Cells may next be made at this step. It doubles, since they take time to fill.
    due: u64,
}

impl Overlap {
    pub(super) fn new(setup: &Setup, crowding: Option<Ranks>) -> Option<Self> {
        let piece = setup.rule().piece();
        let sight = Sight::new(piece, crowding.unwrap_or([0; _])).filter(|_| setup.visits == 1)?;
        let (numbering, moves) = (setup.numbering, piece.moves().to_vec());
        Some(Self { _cpu: Cpu::detect()?, numbering, moves, sight, hops: vec![], due: FIRST_STEP })
    }

    /// Moves the store into cells, if they are due at step `now` and the walk is circling.
    #[inline]
    pub(super) fn prepare(&mut self, sectors: &[Sector], store: &mut Store, now: u64) {
        if now >= self.due && store.window.is_large_square() {
            self.due = now.saturating_mul(2);
            self.hops = sectors.iter().map(|sector| Hops::new(sector, &self.sight)).collect();
            store.use_cells();
        }
    }

    /// Takes up to `max_steps` steps from a square that the cells surround: in its sector if it
    /// has one, and else a single step. `None` if it can take none.
    #[inline]
    pub(super) fn run(
        &self,
        sector: Option<(usize, &Sector)>,
        cells: &mut Cells,
        from: Point,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let Some((side, sector)) = sector else {
            // SAFETY: `self._cpu` proves the features.
            let (largest, last_move) = unsafe { self.best_by_number(cells.set(from), from) }?;
            cells.set(from + last_move);
            visit(from + last_move);
            return Some(Sprint { steps: 1, end: from + last_move, last_move, largest });
        };
        // The last square's view must be inside too.
        let inside = (Cells::room_round(from) - REACH) / REACH;
        let allowed = max_steps.min(inside as u64).min(sector.steps_below_ceiling(from));
        let allowed = allowed.min(Fence::MAX_STEPS);
        let fence = Fence::new(sector.room_round(from), allowed);
        // SAFETY: `self._cpu` proves the features.
        let Runner { cursor, fence, .. } =
            unsafe { Runner::run(&self.hops[side], cells, from, fence, visit) };
        cursor.sprint(allowed - fence.steps_left(), Cells::CORNER, &self.numbering)
    }

    /// `None` if there is no move, or if a target's number overflows.
    #[target_feature(enable = "bmi2,popcnt")]
    fn best_by_number(&self, quad: Quad, from: Point) -> Option<(Number, Offset)> {
        let blocked = |offset| self.sight.blocked(quad, Cells::bit_of(from) + target_bit(offset));
        let (own, mut best) = (blocked(Offset::ZERO), None);
        for &offset in self.moves.iter().filter(|&&offset| own & self.sight.set_of(offset) == 0) {
            if let Some(square) = self.numbering.square_at(from + offset).ok()? {
                let candidate = (self.sight.rank(blocked(offset)), square.number, offset);
                best = Some(best.map_or(candidate, |best| candidate.min(best)));
            }
        }
        best.map(|(_, number, offset)| (number, offset))
    }
}
