use trapped_knight_spiral::Point;

use crate::dense::{Bitmap, VisitCounts, block_bit};
use crate::sight::Sight;
use crate::tiles::Tiles;
use crate::window::Window;

/// The visited points of an endless grid. A point is *blocked* once it has had all its visits.
#[derive(Clone, Debug)]
pub struct Visited {
    /// Out of date wherever the window lies.
    pub(crate) tiles: Tiles,
    pub(crate) window: Window,
    /// Present when a point may be visited more than once.
    pub(crate) counts: Option<VisitCounts>,
    /// Forgotten whenever a point may have been visited.
    pub(crate) sight: Option<Sight>,
}

#[inline]
fn is_in_range(Point { x, y }: Point) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) < Visited::COORDINATE_BOUND
}

impl Visited {
    /// A point can be visited only if both its coordinates are nearer to 0 than this.
    pub const COORDINATE_BOUND: u64 = 1 << 34;

    /// No point is visited yet, and each allows this many visits, or one if that is 0.
    pub fn new(visits: u8) -> Self {
        Self::for_moves_up_to(1, visits)
    }

    /// The same, where [`focus`](Self::focus) serves a walker whose moves are up to `reach` long.
    pub fn for_moves_up_to(reach: i64, visits: u8) -> Self {
        let counts = (visits > 1).then(|| VisitCounts::new(visits));
        Self { tiles: Tiles::default(), window: Window::new(reach), counts, sight: None }
    }

    /// Whether a point has had all its visits.
    #[inline]
    pub fn is_blocked(&self, point: Point) -> bool {
        self.block(point) & block_bit(point.x, point.y) != 0
    }

    /// Whether a point has had any visit.
    #[inline]
    pub fn is_visited(&self, point: Point) -> bool {
        self.is_blocked(point)
            || self.counts.as_ref().is_some_and(|counts| is_in_range(point) && counts.has(point))
    }

    /// Which are blocked among the 8×8 points that `point` is one of, whose bottom left corner has
    /// coordinates that are multiples of 8. Each has its [`block_bit`].
    #[inline]
    pub fn block(&self, point: Point) -> u64 {
        self.window.bitmap.block(point).unwrap_or_else(|| self.distant_block(point))
    }

    fn distant_block(&self, point: Point) -> u64 {
        if !is_in_range(point) {
            return 0;
        }
        self.window.parked_block(point).unwrap_or_else(|| self.tiles.block(point))
    }

    /// Records a visit. It does nothing to a point that is already blocked.
    ///
    /// # Panics
    /// If the point is not within [`Self::COORDINATE_BOUND`].
    #[inline]
    pub fn visit(&mut self, point: Point) {
        self.sight = None;
        if self.counts.is_some() || !self.window.bitmap.set(point) {
            self.visit_anywhere(point);
        }
    }

    /// Records a [`visit`](Self::visit) to each point with a bit in the [`block`](Self::block) of
    /// `point`.
    #[inline]
    pub fn visit_block(&mut self, point: Point, bits: u64) {
        self.sight = None;
        if bits == 0 || self.counts.is_none() && self.window.bitmap.set_block(point, bits) {
            return;
        }
        let new = bits & !self.block(point);
        for bit in (0..64).filter(|bit| new >> bit & 1 == 1) {
            self.visit_anywhere(Point::new((point.x & !7) + bit % 8, (point.y & !7) + bit / 8));
        }
    }

    fn visit_anywhere(&mut self, point: Point) {
        assert!(is_in_range(point), "{point} is too far out to be visited");
        let is_last = !self.is_blocked(point)
            && self.counts.as_mut().is_none_or(|counts| counts.visit(point));
        if !is_last {
            return;
        }
        let is_in_window = self.window.bitmap.set(point);
        if !is_in_window {
            self.window.set_in_parked(point);
            self.tiles.set(point);
        }
    }

    /// Says that a walker is at `point` after `steps` steps, which makes the points round it quick
    /// to reach. It never changes an answer.
    #[inline(always)]
    pub fn focus(&mut self, point: Point, steps: u64) {
        if !self.window.serves(point, steps) {
            self.bitmap_round(point, steps);
        }
    }

    /// Like [`focus`](Self::focus), and lends the bitmap if there is one round the walker. Where a
    /// point may have several visits, count each one before setting a bit for the last.
    #[inline]
    pub fn bitmap_round(
        &mut self,
        point: Point,
        steps: u64,
    ) -> Option<(&mut Bitmap, Option<&mut VisitCounts>)> {
        self.sight = None;
        let is_there = is_in_range(point) && self.window.focus(point, steps, &mut self.tiles);
        is_there.then_some((&mut self.window.bitmap, self.counts.as_mut()))
    }

    /// Brings the tiles up to date.
    pub(crate) fn flush(&mut self) {
        self.window.flush(&mut self.tiles);
    }

    /// Forgets every visit.
    pub(crate) fn clear(&mut self) {
        let visits = self.counts.as_ref().map_or(1, VisitCounts::allowed);
        *self = Self::for_moves_up_to(self.window.reach, visits);
    }

    /// An estimate, on the high side, of the bytes that it holds.
    pub fn memory(&self) -> usize {
        let counts = self.counts.as_ref().map_or(0, VisitCounts::bytes);
        self.tiles.bytes() + self.window.bytes() + counts
    }
}

impl Default for Visited {
    fn default() -> Self {
        Self::new(1)
    }
}
