//! The search along a rider's lines.

use trapped_knight_numbering::{Layout, Number, Offset, Point};
use trapped_knight_rules::Slide;

use crate::SearchError;
use crate::front::{Front, Order, distance};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// The lines still to be followed, each with the shell of its latest square, if that is known.
    open: Vec<(Offset, Option<u64>)>,
    /// The blocked squares that closed lines in the latest search.
    pub(crate) closers: Vec<Point>,
}

impl Lines {
    /// Follows all the lines together, so that a good square on one soon closes the others. No
    /// square of the board has a coordinate beyond `extent`.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        reach: i64,
        extent: i64,
    ) -> Result<(), SearchError> {
        let (board, from) = (front.numbering.layout(), front.from());
        let has_shells = !matches!(board, Layout::Custom(_));
        self.open.clear();
        self.open
            .extend(front.rule.piece().lines().iter().map(|&line| (line, board.shell_of(from))));
        // The bound that was last looked up, and the shell of the square with that number.
        let mut bounding = (i64::MAX, u64::MAX);
        for leaps in 1..=reach + 1 {
            if front.order == Some(Order::Number) && bounding.0 != front.bound {
                let square = front.numbering.square(Number(front.bound));
                bounding =
                    (front.bound, square.map_or(u64::MAX, |square| board.shell(square.index)));
            }
            let mut at = 0;
            while let Some(&(line, before)) = self.open.get(at) {
                let (point, offset) = (from + line * leaps, line * leaps);
                let shell = board.shell_of(point);
                // A named board's region is convex, so a line that has left it never returns.
                let is_spent = point.x.abs().max(point.y.abs()) > extent
                    || has_shells
                        && shell.is_none()
                        && front.numbering.square_at(point) == Ok(None)
                    || shell >= before && shell > Some(bounding.1)
                    || front.order == Some(Order::Distance) && distance(offset) > front.bound;
                front.is_cut |= !is_spent && leaps > reach;
                if is_spent || leaps > reach || self.closes(front, point)? {
                    self.open.remove(at);
                } else {
                    self.open[at].1 = shell;
                    at += 1;
                }
            }
            if self.open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Tries a point of a line, and says whether the line ends there.
    #[inline]
    fn closes(&mut self, front: &mut Front, point: Point) -> Result<bool, SearchError> {
        if front.rule.slide() == Slide::Over {
            return front.try_point(point).map(|()| false);
        } else if front.visited.is_blocked(point) {
            self.closers.push(point);
            return Ok(true);
        }
        match front.numbering.square_at(point)? {
            Some(square) if front.rule.allows(front.turn, &square)? => {
                front.take(square);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
