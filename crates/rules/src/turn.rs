use std::fmt;

use trapped_knight_numbering::{Offset, Point, Square};

/// What a rule may learn about the squares visited so far.
pub trait Neighbors {
    /// How many visited squares lie one move of the piece from `point`.
    fn visited_neighbors(&self, point: Point) -> u32;
}

impl<F: Fn(Point) -> u32> Neighbors for F {
    fn visited_neighbors(&self, point: Point) -> u32 {
        self(point)
    }
}

/// The situation in which a piece moves.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The square being left.
    pub from: Square,
    /// The piece's move before this one; zero before its first.
    pub previous: Offset,
    /// This step's number, from 1.
    pub step: u64,
    /// The visited squares, the one being left included.
    pub neighbors: &'a dyn Neighbors,
}

impl<'a> Turn<'a> {
    /// A turn with these fields.
    #[inline]
    pub fn new(from: Square, previous: Offset, step: u64, neighbors: &'a dyn Neighbors) -> Self {
        Self { from, previous, step, neighbors }
    }
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("from", &self.from)
            .field("previous", &self.previous)
            .field("step", &self.step)
            .finish_non_exhaustive()
    }
}
