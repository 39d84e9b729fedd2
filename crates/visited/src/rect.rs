//! Where a window lies.

use trapped_knight_spiral::Point;

use crate::tiles::TileKey;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TileRect {
    pub(crate) corner: TileKey,
    pub(crate) across: usize,
    pub(crate) up: usize,
}

impl TileRect {
    /// A square, with `centre` as near its middle as can be.
    pub(crate) fn round(centre: Point, side: usize) -> Self {
        let corner = |centre: i64| ((centre + 32 - 32 * side as i64) >> 6) as i32;
        Self { corner: (corner(centre.x), corner(centre.y)), across: side, up: side }
    }

    /// Lengthened along one axis to the stretch of `tiles` that has `point`, and a tile more at
    /// each end. The stretches are fixed, so a walker meets the same ones on every lap.
    pub(crate) fn lengthened(self, point: Point, is_upright: bool, tiles: usize) -> Self {
        let first = |at: i64| ((at >> 6) - (at >> 6).rem_euclid(tiles as i64) - 1) as i32;
        match is_upright {
            true => Self { corner: (self.corner.0, first(point.y)), up: tiles + 2, ..self },
            false => Self { corner: (first(point.x), self.corner.1), across: tiles + 2, ..self },
        }
    }

    /// The tiles that it shares with another; there may be none.
    #[inline]
    pub(crate) fn overlap(self, other: Self) -> Self {
        let shared = |(a, a_len): (i32, usize), (b, b_len): (i32, usize)| {
            let end = (a + a_len as i32).min(b + b_len as i32);
            (a.max(b), (end - a.max(b)).max(0) as usize)
        };
        let (x, across) = shared((self.corner.0, self.across), (other.corner.0, other.across));
        let (y, up) = shared((self.corner.1, self.up), (other.corner.1, other.up));
        Self { corner: (x, y), across, up: if across == 0 { 0 } else { up } }
    }

    #[inline]
    pub(crate) fn has(self, key: TileKey) -> bool {
        ((key.0 - self.corner.0) as usize) < self.across
            && ((key.1 - self.corner.1) as usize) < self.up
    }

    #[inline]
    pub(crate) fn for_each_tile(self, mut visit: impl FnMut(TileKey)) {
        for row in 0..self.up as i32 {
            for column in 0..self.across as i32 {
                visit((self.corner.0 + column, self.corner.1 + row));
            }
        }
    }
}
