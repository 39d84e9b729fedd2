//! The points near a walker, cut out once for a rule that asks about the neighbors of each target.

use trapped_knight_spiral::Point;

use crate::Visited;
use crate::dense::SHORT_LEAP;

/// Two short moves.
const RADIUS: i64 = 2 * SHORT_LEAP;

/// Which points are blocked within [`RADIUS`] of a centre.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    centre: Point,
    /// A byte for each row, of the 8 columns from `RADIUS` left of the centre, and of the next 8.
    halves: [[u8; 24]; 2],
    /// The row that is `RADIUS` below the centre.
    bottom: usize,
}

/// The 8 columns from `column` on, of two blocks side by side.
#[inline(always)]
pub(crate) fn columns_from(column: u32, left: u64, right: u64) -> u64 {
    let from_left = (0xff >> column) * 0x0101_0101_0101_0101;
    left >> column & from_left | right << (8 - column) & !from_left
}

impl Sight {
    /// The 8×8 points from 3 below and left of `point`, if that is a short move from the centre.
    #[inline(always)]
    pub(crate) fn view(&self, point: Point) -> Option<u64> {
        let place = |at: i64, centre: i64| at.wrapping_sub(centre).wrapping_add(SHORT_LEAP) as u64;
        let column = place(point.x, self.centre.x);
        let row = place(point.y, self.centre.y);
        (column.max(row) <= RADIUS as u64).then(|| {
            let first = self.bottom % 8 + row as usize % 8;
            let rows =
                |half: &[u8; 24]| u64::from_le_bytes(*half[first..].first_chunk().expect("8 rows"));
            columns_from(column as u32, rows(&self.halves[0]), rows(&self.halves[1]))
        })
    }
}

impl Visited {
    /// Makes counting quick round each point that is a short move from `centre`, until the next
    /// change. It never changes an answer.
    #[inline]
    pub fn look_round(&mut self, centre: Point) {
        let bitmap = &self.window.bitmap;
        let (x, y) = bitmap.local(centre);
        // A block beyond the bitmap's last column or row is read, but none of its points is used.
        let is_of_use = self.window.reach <= SHORT_LEAP && bitmap.surrounds(centre, 8);
        self.sight = is_of_use.then(|| {
            let x = (x - RADIUS) as usize;
            let y = (y - RADIUS) as usize;
            let stride = bitmap.stride();
            let mut halves = [[0; 24]; 2];
            for row in 0..3 {
                let blocks = &bitmap.blocks[(y / 8 + row) * stride + x / 8..][..3];
                for (half, pair) in halves.iter_mut().zip(blocks.windows(2)) {
                    let columns = columns_from(x as u32 % 8, pair[0], pair[1]);
                    half[8 * row..][..8].copy_from_slice(&columns.to_le_bytes());
                }
            }
            Sight { centre, halves, bottom: y % 8 }
        });
    }
}
