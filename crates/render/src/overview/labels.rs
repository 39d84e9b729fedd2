//! What is written on the squares, and which of them are tinted.

use std::collections::HashSet;

use trapped_knight_numbering::{Point, Square};
use trapped_knight_walker::Walk;

use crate::{RenderError, Style};

#[derive(Debug)]
pub(crate) struct Labels {
    /// The first walk, after the steps that are drawn.
    pub(super) walk: Walk,
    /// The marked squares, if the mark asks about choices.
    pub(super) marked: Option<HashSet<Point>>,
}

impl Labels {
    /// The same for another walk's board.
    pub(crate) fn on_the_board_of(&self, walk: Walk) -> Self {
        Self { walk, marked: self.marked.clone() }
    }

    pub(crate) fn square_at(&self, point: Point) -> Option<Square> {
        self.walk.setup().numbering().square_at(point).ok().flatten()
    }

    pub(crate) fn has_visited(&self, point: Point) -> bool {
        self.walk.has_visited(point)
    }

    pub(crate) fn label(&self, style: &Style, square: Square) -> Result<i64, RenderError> {
        Ok(style
            .label
            .as_ref()
            .map_or(Ok(square.number.0), |label| self.walk.evaluate_at(label, square))?)
    }

    pub(crate) fn is_marked(&self, style: &Style, square: Square) -> Result<bool, RenderError> {
        match (&self.marked, &style.mark) {
            (Some(marked), _) => Ok(marked.contains(&square.point)),
            (None, Some(mark)) => Ok(self.walk.holds_at(mark, square)?),
            (None, None) => Ok(false),
        }
    }
}
