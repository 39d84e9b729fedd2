//! What stays the same along a ray of squares `p, p + d, p + 2d, …`.
//!
//! On every named board, the lines x = 0, y = 0, x = y and x = -y part the plane into sectors. Take
//! a ray whose `d` is a multiple of [`STRIDE`], and which runs parallel to each line or else stays
//! more than [`MARGIN`] to one side of it. Then it is wholly on the board or wholly off it, and the
//! number of `p + md` is a polynomial in `m` of degree 2 at most.

use trapped_knight_numbering::{Offset, Point};

/// Zigzags turn round from shell to shell, and a spiral with four arms turns by a quarter.
pub(super) const STRIDE: usize = 4;
/// A board changes its formula on one of the four lines, or right beside it.
const MARGIN: i64 = 2;

pub(super) fn stays_in_sector(Point { x, y }: Point, Offset { dx, dy }: Offset) -> bool {
    [(x, dx), (y, dy), (x + y, dx + dy), (x - y, dx - dy)]
        .into_iter()
        .all(|(side, change)| change == 0 || side * change.signum() > MARGIN)
}

/// Whether polynomials of degree 2 at most, given by their values at 0, 1 and 2, have the same
/// order and the same ties at every whole number from 0 on.
pub(super) fn keep_their_order(mut values: Vec<[i128; 3]>) -> bool {
    values.sort();
    values.windows(2).all(|pair| {
        let [a, b, c] = [0, 1, 2].map(|m| pair[1][m] - pair[0][m]);
        // Their difference at m is a + m(b - a) + m(m - 1)/2 · (c - 2b + a).
        [a, b, c] == [0; 3] || (a > 0 && b >= a && c - b >= b - a)
    })
}

#[cfg(test)]
mod tests {
    use trapped_knight_numbering::Board;

    use super::*;

    #[test]
    fn numbers_are_quadratic_along_every_such_ray() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut rays = 0;
        for &board in Board::ALL.iter().cycle().take(400_000) {
            let size = [6, 20, 1000][random.usize(..3)];
            let from = Point::new(random.i64(-size..=size), random.i64(-size..=size));
            let by = Offset::new(random.i64(-3..=3), random.i64(-3..=3)) * STRIDE as i64;
            if stays_in_sector(from, by) {
                let at = |m: i64| board.index(from + by * m).unwrap().map(|at| i128::from(at.0));
                for m in [3, 4, 5, 6, 7, 1001, 1_000_002] {
                    let predicted = at(0).map(|a| {
                        let b = at(1).unwrap();
                        let c = at(2).unwrap();
                        let m = i128::from(m);
                        a + m * (b - a) + m * (m - 1) / 2 * (c - 2 * b + a)
                    });
                    assert_eq!(at(m), predicted, "{board} from {from} by {by}");
                }
                rays += 1;
            }
        }
        assert!(rays > 20_000, "{rays}");
    }

    #[test]
    fn an_order_that_changes_later_is_not_kept() {
        assert!(keep_their_order(vec![[0, 5, 10], [1, 6, 12], [1, 6, 12]]));
        for overtaken in [[100, 99, 98], [100, 110, 119], [0, 1, 2]] {
            assert!(!keep_their_order(vec![[0, 0, 0], overtaken]));
        }
    }
}
