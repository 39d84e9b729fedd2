//! What a rule may ask about the walk so far.

use trapped_knight_rules::{Neighbors, Turn};
use trapped_knight_visited::Segment;

use super::Walk;
use crate::{Numbering, Point};

impl Walk {
    /// The points that are one leap from `point`.
    fn neighbors(&self, point: Point) -> impl Iterator<Item = Point> {
        self.setup.rule.piece().moves().iter().filter_map(move |&leap| point.checked_add(leap))
    }
}

impl Neighbors for Walk {
    fn visited_neighbors(&self, point: Point) -> u32 {
        self.neighbors(point).filter(|&neighbor| self.has_visited(neighbor)).count() as u32
    }

    fn unvisited_neighbors(&self, point: Point) -> Option<u32> {
        let is_on_board = |point| self.setup.numbering.square_at(point) != Ok(None);
        let unvisited = self.neighbors(point).filter(|&neighbor| !self.has_visited(neighbor));
        Some(unvisited.filter(|&neighbor| is_on_board(neighbor)).count() as u32)
    }

    fn is_visited(&self, point: Point) -> Option<bool> {
        Some(self.has_visited(point))
    }

    fn crosses(&self, turn: &Turn, to: Point) -> Option<bool> {
        let segments = self.segments.as_ref()?;
        let from = turn.from.point;
        // A step that has just been taken does not cross itself.
        let is_taken =
            turn.step <= self.steps && segments.as_slice().last() == Some(&Segment { from, to });
        let earlier = segments.as_slice().len() - usize::from(is_taken);
        Some(segments.crosses_first(earlier, from, to))
    }

    fn numbering(&self) -> Option<Numbering> {
        Some(self.setup.numbering)
    }
}
