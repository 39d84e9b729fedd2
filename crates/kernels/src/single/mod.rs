//! The kernel for one walk with short moves that prefers low numbers.
//!
//! Away from the corners of a board's shells, the order of a piece's targets is the same on every
//! square of a [`Sector`]. There a step is "take the first free move", with no numbers computed.
//! Near a corner, and on boards without such sectors, the free targets are compared by number.

mod corner;
mod packed;
mod rows;
mod sector;

use rows::{Answers, Rows};
use sector::Sectors;
use trapped_knight_numbering::{Point, Square};
use trapped_knight_rules::Reads;
use trapped_knight_visited::Visited;
use trapped_knight_visited::dense::SHORT_LEAP;

use crate::crowding::rank_counts;
use crate::game::Plain;
use crate::{Game, Kernel, Sprint};

/// The rows kernel, with the sectors of its board.
#[derive(Clone, Debug)]
pub(crate) struct ShortMoves {
    sectors: Sectors,
    rows: Rows,
}

impl ShortMoves {
    /// `None` if no kernel takes this game. `start` is any square of its board.
    pub(crate) fn new(game: &Game, start: Square) -> Option<Self> {
        let piece = game.rule.piece();
        if !game.is_of_leapers()
            || piece.longest_leap() > SHORT_LEAP
            || game.rule.filter().is_some()
        {
            return None;
        }
        if game.left_out == Some(Kernel::Rows) {
            return None;
        }
        let sectors = Sectors::new(game.numbering, piece.moves());
        let (crowding, answers) = match game.plain(Reads::NEIGHBORS) {
            Some(Plain { keys: [], .. }) => (None, None),
            _ if game.visits > 1 => return None,
            Some(Plain { moves, keys }) => (Some(rank_counts(keys, moves.len(), start)?), None),
            None => (None, Some(Answers::new(game)?)),
        };
        Some(Self { rows: Rows::new(piece, sectors.all.len(), crowding, answers), sectors })
    }

    /// Like [`Sprinter::run`](crate::Sprinter::run), but all in one sector or all outside them.
    #[inline]
    pub(crate) fn run_leg(
        &mut self,
        visited: &mut Visited,
        from: Point,
        now: u64,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        match visited.bitmap_round(from, now)? {
            (bitmap, None) => self.rows.run(&self.sectors, bitmap, from, max_steps, |point| {
                visit(point);
                true
            }),
            (bitmap, Some(counts)) => {
                self.rows.run(&self.sectors, bitmap, from, max_steps, |point| {
                    visit(point);
                    counts.visit(point)
                })
            }
        }
    }
}
