//! Quick answers to what a rule asks about the visited squares.

use trapped_knight_numbering::{Numbering, Point};
use trapped_knight_rules::{Neighbors, Turn};
use trapped_knight_visited::{Stencil, Visited};

use crate::Game;

pub(super) struct Surroundings<'a> {
    pub(super) game: &'a Game,
    pub(super) visited: &'a Visited,
    /// The piece's moves.
    pub(super) stencils: &'a [Stencil],
}

impl Neighbors for Surroundings<'_> {
    #[inline]
    fn visited_neighbors(&self, point: Point) -> u32 {
        match self.stencils {
            [only] => self.visited.count_round(point, only),
            all => self.visited.count_round_all(point, all),
        }
    }

    fn unvisited_neighbors(&self, point: Point) -> Option<u32> {
        let moves = self.game.rule.piece().moves().iter();
        let is_open = |&at: &Point| {
            !self.visited.is_visited(at) && self.game.numbering.square_at(at) != Ok(None)
        };
        Some(moves.filter_map(|&leap| point.checked_add(leap)).filter(is_open).count() as u32)
    }

    fn is_visited(&self, point: Point) -> Option<bool> {
        Some(self.visited.is_visited(point))
    }

    fn crosses(&self, _: &Turn, _: Point) -> Option<bool> {
        None
    }

    fn numbering(&self) -> Option<Numbering> {
        Some(self.game.numbering)
    }
}
