//! The search along a rider's lines.

use trapped_knight_numbering::{Layout, Number, Offset, Point};
use trapped_knight_rules::Slide;

use crate::SearchError;
use crate::front::{Front, Order, distance};

#[derive(Clone, Copy, Debug)]
struct Line {
    leap: Offset,
    /// The shell of its latest square, if that is known.
    shell: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// The lines still to be followed.
    open: Vec<Line>,
    /// The blocked squares that closed lines in the latest search.
    pub(crate) closers: Vec<Point>,
}

impl Lines {
    /// Follows all the lines together, so that a good square on one soon closes the others. No
    /// square of the board has a coordinate beyond `extent`.
    pub(crate) fn search(&mut self, front: &mut Front, extent: i64) -> Result<(), SearchError> {
        let board = front.numbering.layout();
        let from = front.from();
        let is_convex = !matches!(board, Layout::Custom(_));
        let lines = front.rule.piece().lines().iter();
        self.open.clear();
        self.open.extend(lines.map(|&leap| Line { leap, shell: board.shell_of(from) }));
        // No square beyond this shell has a number that is wanted.
        let mut last_shell = u64::MAX;
        let mut bound_of_last_shell = i64::MAX;
        for leaps in 1..=front.rule.reach().map_or(i64::MAX, |reach| reach as i64) {
            if self.open.is_empty() || front.must_give_up() {
                break;
            }
            if front.order == Some(Order::Number) && bound_of_last_shell != front.bound {
                let square = front.numbering.square(Number(front.bound));
                last_shell = square.map_or(u64::MAX, |square| board.shell(square.index));
                bound_of_last_shell = front.bound;
            }
            let mut position = 0;
            while let Some(&line) = self.open.get(position) {
                let offset = line.leap * leaps;
                let point = from + offset;
                let shell = board.shell_of(point);
                // A line that has left a convex region never returns.
                let has_left = point.x.abs().max(point.y.abs()) > extent
                    || is_convex && shell.is_none() && front.numbering.square_at(point) == Ok(None);
                let cannot_win = shell >= line.shell && shell > Some(last_shell)
                    || front.order == Some(Order::Distance) && distance(offset) > front.bound;
                if has_left || cannot_win || self.closes(front, point)? {
                    self.open.remove(position);
                } else {
                    self.open[position].shell = shell;
                    position += 1;
                }
            }
        }
        Ok(())
    }

    /// Tries a point of a line, and says whether the line ends there.
    #[inline]
    fn closes(&mut self, front: &mut Front, point: Point) -> Result<bool, SearchError> {
        front.spend(1);
        let slide = front.rule.slide();
        if slide != Slide::Over && front.visited.is_blocked(point) {
            self.closers.push(point);
            return Ok(true);
        }
        if slide != Slide::ToFirst {
            front.try_point(point)?;
            return Ok(false);
        }
        match front.numbering.square_at(point)? {
            Some(square) if front.allows(&square)? => {
                front.take(square);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
