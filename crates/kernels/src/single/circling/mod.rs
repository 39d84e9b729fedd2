//! The circling kernel.
//!
//! **It takes** over from the rows kernel for a piece with up to 8 moves that reach 2 squares and
//! one visit to a square, once the walk has circled the origin for 2^14 steps.
//!
//! **Its idea** is that one walk is as fast as the chain from one choice to the next is short. Each
//! square is kept in four [`OverlappingCells`]. Marking a square leaves those four in registers,
//! and one of them already shows the targets of whichever square comes next. So the next choice is
//! picked out of a register, and only its look-up has to wait for memory.
//!
//! **It hands back** near ring 1400, where the cells end, and wherever the rows kernel would.
#![allow(unsafe_code)]

mod hops;
mod runner;
mod sight;

use hops::{Fence, Hops};
use runner::Runner;
use sight::{Sight, target_bit};
use trapped_knight_numbering::{Number, Numbering, Offset, Point};
use trapped_knight_visited::Visited;
use trapped_knight_visited::dense::{OverlappingCells, Quad};

use super::Sprint;
use super::corner::best_by_number;
use super::sector::Sectors;
use crate::Game;
use crate::cpu::Cpu;
use crate::crowding::Ranks;
use crate::five_by_five::REACH;

/// A shorter walk would not repay the cells.
const FIRST_STEP: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Circling {
    _cpu: Cpu,
    moves: Vec<Offset>,
    sight: Sight,
    /// For each sector, once there have been cells.
    hops: Vec<Hops>,
    /// Cells may next be made at this step. It doubles, since they take time to fill.
    due: u64,
}

impl Circling {
    /// For a game that the rows kernel takes.
    pub(super) fn new(game: &Game, crowding: Option<Ranks>) -> Option<Self> {
        let piece = game.rule.piece();
        let sight = Sight::new(piece, crowding.unwrap_or([0; _])).filter(|_| game.visits == 1)?;
        let moves = piece.moves().to_vec();
        Some(Self { _cpu: Cpu::detect()?, moves, sight, hops: Vec::new(), due: FIRST_STEP })
    }

    /// Moves the visited squares into cells, if they are due at step `now` and the walk is circling.
    #[inline]
    pub(super) fn prepare(&mut self, sectors: &Sectors, visited: &mut Visited, now: u64) {
        if now >= self.due && visited.try_cells() {
            self.due = now.saturating_mul(2);
            self.hops = sectors.all.iter().map(|sector| Hops::new(sector, &self.sight)).collect();
        }
    }

    /// Takes up to `max_steps` steps from a square that the cells surround: in its sector if it
    /// has one, and else a single step. `None` if it can take none.
    #[inline]
    pub(super) fn run(
        &self,
        sectors: &Sectors,
        cells: &mut OverlappingCells,
        from: Point,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let in_sector = |side: usize| Some((&sectors.all[side], self.hops.get(side)?));
        let Some((sector, hops)) = sectors.side_of(from).and_then(in_sector) else {
            // SAFETY: `self._cpu` proves the features.
            let (last_move, largest) =
                unsafe { self.best_at_corner(&sectors.numbering, cells.set(from), from) }?;
            cells.set(from + last_move);
            visit(from + last_move);
            return Some(Sprint { steps: 1, end: from + last_move, last_move, largest });
        };
        // The last square's view must be inside too.
        let inside = (OverlappingCells::room_round(from) - REACH) / REACH;
        let allowed = max_steps.min(inside as u64).min(sector.steps_below_ceiling(from));
        let allowed = allowed.min(Fence::MAX_STEPS);
        let fence = Fence::new(sector.room_round(from), allowed);
        // SAFETY: `self._cpu` proves the features.
        let Runner { cursor, fence, .. } = unsafe { Runner::run(hops, cells, from, fence, visit) };
        cursor.sprint(allowed - fence.steps_left(), OverlappingCells::CORNER, &sectors.numbering)
    }

    #[target_feature(enable = "bmi2,popcnt")]
    fn best_at_corner(
        &self,
        numbering: &Numbering,
        quad: Quad,
        from: Point,
    ) -> Option<(Offset, Number)> {
        let blocked =
            |offset| self.sight.blocked(quad, OverlappingCells::bit_of(from) + target_bit(offset));
        let own = blocked(Offset::ZERO);
        let free =
            self.moves.iter().copied().filter(|&offset| own & self.sight.set_of(offset) == 0);
        best_by_number(numbering, from, free, |offset| self.sight.rank(blocked(offset)))
    }
}
