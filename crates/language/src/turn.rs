use std::fmt;

use trapped_knight_numbering::{Numbering, Offset, Point, Square};

use crate::{Auditor, Choice, Work};

/// What a rule may learn about the board and the walk so far.
///
/// A walker answers everything. A closure that counts visited neighbors will do for an expression
/// that asks no more, and gives `None` for the rest.
pub trait Neighbors {
    /// How many visited squares lie one move of the piece from `point`.
    fn visited_neighbors(&self, point: Point) -> u32;

    /// How many unvisited squares of the board lie one move of the piece from `point`.
    fn unvisited_neighbors(&self, point: Point) -> Option<u32>;

    /// Whether any walker has stood on `point`.
    fn is_visited(&self, point: Point) -> Option<bool>;

    /// Whether this turn's move to `to` meets an earlier move anywhere but at an end of both. A
    /// walker knows only if it keeps its moves, as it does when its keys or filter use `crosses`.
    fn crosses(&self, turn: &Turn, to: Point) -> Option<bool>;

    /// The board, which gives the square at any point.
    fn numbering(&self) -> Option<Numbering>;
}

impl<F: Fn(Point) -> u32> Neighbors for F {
    fn visited_neighbors(&self, point: Point) -> u32 {
        self(point)
    }

    fn unvisited_neighbors(&self, _: Point) -> Option<u32> {
        None
    }

    fn is_visited(&self, _: Point) -> Option<bool> {
        None
    }

    fn crosses(&self, _: &Turn, _: Point) -> Option<bool> {
        None
    }

    fn numbering(&self) -> Option<Numbering> {
        None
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
    /// For a move already made, the choice that was then made on the square that it reached.
    pub choice: Option<Choice>,
    /// Whoever bounds the work that expressions do in this turn.
    pub auditor: Option<&'a dyn Auditor>,
}

impl<'a> Turn<'a> {
    /// A turn with these fields, and no `choice` or `auditor`.
    #[inline]
    pub fn new(from: Square, previous: Offset, step: u64, neighbors: &'a dyn Neighbors) -> Self {
        Self { from, previous, step, neighbors, choice: None, auditor: None }
    }

    #[inline]
    pub(crate) fn note(&self, work: Work) {
        if let Some(auditor) = self.auditor {
            auditor.note(work);
        }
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
