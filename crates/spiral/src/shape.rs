//! The polygons that rings follow, in the default orientation.
//!
//! Ring `r` is a polygon scaled by `r`. Its cells have places from 0, counterclockwise, beginning
//! just after the first corner and ending on that corner.

use core::hint::select_unpredictable;

use num_integer::Roots;

use crate::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Square,
    Diamond,
    Hexagon,
}

impl Shape {
    #[inline]
    const fn corners(self) -> &'static [(i64, i64)] {
        match self {
            Self::Square => &[(1, -1), (1, 1), (-1, 1), (-1, -1)],
            Self::Diamond => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            Self::Hexagon => &[(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)],
        }
    }

    #[inline]
    pub(crate) const fn sides(self) -> u8 {
        self.corners().len() as u8
    }

    /// Ring `r` has this many cells times `r`.
    #[inline]
    pub(crate) const fn growth(self) -> u64 {
        match self {
            Self::Square => 8,
            Self::Diamond => 4,
            Self::Hexagon => 6,
        }
    }

    /// The first index on a ring other than 0.
    #[inline]
    pub(crate) fn first_index(self, ring: u64) -> Option<u64> {
        ring.checked_mul(ring - 1)?.checked_mul(self.growth() / 2)?.checked_add(1)
    }

    /// The ring of an index other than 0, and how many indices on that ring come before it.
    #[inline]
    pub(crate) fn split(self, index: u64) -> (u64, u64) {
        // The ring is the greatest r with r(r - 1) <= bound.
        let bound = (index - 1) / (self.growth() / 2);
        let root = Roots::sqrt(&bound);
        let ring = root + u64::from(root * (root + 1) <= bound);
        (ring, index - 1 - ring * (ring - 1) * (self.growth() / 2))
    }

    /// The cell at a place on a ring other than 0.
    #[inline]
    pub(crate) fn point(self, ring: u64, place: u64) -> Point {
        let corners = self.corners();
        let stretch = self.growth() / corners.len() as u64;
        let side = (place / (ring * stretch)) as usize;
        let along = (place % (ring * stretch)) as i64 + 1;
        let from = corners[side];
        let to = corners[(side + 1) % corners.len()];
        let coordinate = |from, to| from * ring as i64 + (to - from) / stretch as i64 * along;
        Point::new(coordinate(from.0, to.0), coordinate(from.1, to.1))
    }

    /// The ring of a point, and its place there. The origin has no meaningful place.
    #[inline(always)]
    pub(crate) fn locate(self, Point { x, y }: Point) -> (u64, u64) {
        let (ring, place) = match self {
            Self::Square if x > y && x > -y => (x, x + y),
            Self::Square if x > y => (-y, -7 * y + x),
            Self::Square if x >= -y => (y, 3 * y - x),
            Self::Square => (-x, -5 * x - y),
            Self::Diamond => {
                let r = x.abs() + y.abs();
                (r, if x > 0 { r + y } else { 3 * r - y })
            }
            Self::Hexagon => match x.abs().max(y.abs()).max((x + y).abs()) {
                r if y == -r => (r, 5 * r + x),
                r if x == r || x + y == r => (r, r + y),
                r if y == r => (r, 2 * r - x),
                r => (r, 4 * r - y),
            },
        };
        (ring as u64, (place - 1) as u64)
    }

    /// Turns a point counterclockwise by one side.
    #[inline]
    pub(crate) fn rotate(self, Point { x, y }: Point) -> Point {
        Point::new(-y, if self == Self::Hexagon { x + y } else { x })
    }

    /// Reflects a point in the x axis.
    #[inline]
    pub(crate) fn mirror(self, Point { x, y }: Point) -> Point {
        Point::new(if self == Self::Hexagon { x + y } else { x }, -y)
    }
}

/// A quicker way to the index of a point on a square spiral with one arm. `None` if the point is so
/// far out that this could overflow. It has no branch for the side of the ring, which is hard to foresee.
#[inline(always)]
pub(crate) fn near_square_index(Point { x, y }: Point) -> Option<u64> {
    const NEAR: i64 = 1 << 30;
    let is_near = (x.wrapping_add(NEAR) | y.wrapping_add(NEAR)) as u64 >> 31 == 0;
    is_near.then(|| {
        // The coordinate that is as large as the ring, with its sign.
        let outer = select_unpredictable(x + y > 0, x.max(y), x.min(y));
        (4 * outer * outer + select_unpredictable(x > y, x + y - 4 * outer, -x - y)) as u64
    })
}
