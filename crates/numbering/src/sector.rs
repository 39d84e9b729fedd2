//! The shells of the quadrant and the half-plane.
//!
//! Shell `r` has `growth * r + 1` cells, with places from 0 counterclockwise from `(r, 0)`.

use num_integer::Roots;
use trapped_knight_spiral::Point;

/// No cell with a `u64` index has a larger coordinate.
const COORDINATE_BOUND: u64 = 1 << 33;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sector {
    QuarterDiamond,
    QuarterSquare,
    HalfDiamond,
    HalfSquare,
}

impl Sector {
    #[inline]
    const fn growth(self) -> u64 {
        match self {
            Self::QuarterDiamond => 1,
            Self::QuarterSquare | Self::HalfDiamond => 2,
            Self::HalfSquare => 4,
        }
    }

    #[inline]
    pub(crate) fn last_place(self, shell: u64) -> u64 {
        self.growth() * shell
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        point.y >= 0 && (point.x >= 0 || matches!(self, Self::HalfDiamond | Self::HalfSquare))
    }

    #[inline]
    fn first_index(self, shell: u64) -> u128 {
        let shell = u128::from(shell);
        u128::from(self.growth()) * (shell * shell - shell) / 2 + shell
    }

    /// The index that has `before` others on its shell before it.
    #[inline]
    pub(crate) fn index(self, shell: u64, before: u64) -> Option<u64> {
        u64::try_from(self.first_index(shell) + u128::from(before)).ok()
    }

    /// The inverse of [`Self::index`].
    pub(crate) fn split(self, index: u64) -> (u64, u64) {
        // Solves first_index(shell) = index, rounding down.
        let growth = u128::from(self.growth());
        let index = u128::from(index);
        let root = Roots::sqrt(&(growth.abs_diff(2).pow(2) + 8 * growth * index));
        let shell = ((root + growth - 2) / (2 * growth)) as u64;
        (shell, (index - self.first_index(shell)) as u64)
    }

    pub(crate) fn point(self, shell: u64, place: u64) -> Point {
        let r = shell as i64;
        let place = place as i64;
        match self {
            Self::QuarterDiamond | Self::HalfDiamond => {
                Point::new(r - place, r - (r - place).abs())
            }
            Self::QuarterSquare | Self::HalfSquare => {
                Point::new((2 * r - place).clamp(-r, r), place.min(r).min(4 * r - place))
            }
        }
    }

    /// The shell and place of a point in the sector, unless it is too far out.
    #[inline]
    pub(crate) fn locate(self, Point { x, y }: Point) -> Option<(u64, u64)> {
        if x.unsigned_abs().max(y.unsigned_abs()) > COORDINATE_BOUND {
            return None;
        }
        let (shell, place) = match self {
            Self::QuarterDiamond | Self::HalfDiamond => (x.abs() + y, x.abs() + y - x),
            _ if x >= y => (x, y),
            _ if x >= -y => (y, 2 * y - x),
            _ => (-x, -4 * x - y),
        };
        Some((shell as u64, place as u64))
    }
}
