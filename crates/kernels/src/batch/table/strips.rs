//! The lanes' visited squares, in vertical strips of 4 columns with one byte to a row.
//!
//! A square's bit is its column modulo 8, so neighboring strips use different halves of their bytes.
//! The 5×5 squares round any square lie in two such strips, and one `or` joins them.

use trapped_knight_numbering::{Offset, Point};

use crate::Bounds;
use crate::five_by_five::REACH;

/// Strips are cleared in cells of one cache line.
const CELL: usize = 64;
const PAGE: usize = 4096;

/// Gives each square a *place*: `(strip * height + row) * 4 + column`, with the column within the
/// strip. A quarter of a place is the square's byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places {
    /// It covers the coordinates from `-radius` up to but not including `radius`.
    pub(super) radius: i64,
}

impl Places {
    /// A move must change a place by less than 2^15.
    pub(super) const LARGEST: Self = Self { radius: 4000 };
    /// Layouts up to this one share one [`Self::stride`], so that a step can have it as a constant.
    pub(super) const SMALL: Self = Self { radius: 992 };

    /// A strip gets an odd number of cells. That keeps its neighbors out of its cache sets, and puts
    /// the origin, round which most walks end, in the middle of a cell.
    pub(super) fn about(radius: i64) -> Self {
        const HALF: i64 = CELL as i64 / 2;
        Self { radius: (((radius / HALF) | 1) * HALF).min(Self::LARGEST.radius) }
    }

    pub(super) const fn height(self) -> usize {
        2 * self.radius as usize
    }

    /// For each column of a strip, the way to the other strip that has its targets. It is not part of
    /// a choice, so that a step's loads need not wait for one.
    pub(super) fn besides(self) -> [isize; 4] {
        [-1, -1, 1, 1].map(|side| side * self.height() as isize)
    }

    pub(super) const fn places(self) -> usize {
        self.height().pow(2)
    }

    /// From one seat's strips to the next one's. Each begins elsewhere in a page, or all would
    /// compete for the same cache sets.
    pub(super) const fn stride(self) -> usize {
        let larger = if self.radius < Self::SMALL.radius { Self::SMALL } else { self };
        (larger.places() / 4).next_multiple_of(PAGE) + 7 * CELL
    }

    pub(super) fn place(self, point: Point) -> usize {
        let column = (point.x + self.radius) as usize;
        let row = (point.y + self.radius) as usize;
        (column / 4 * self.height() + row) * 4 + column % 4
    }

    /// A place's column modulo 8. The radius is a multiple of 8, and places fit in 32 bits.
    pub(super) fn column(self, place: usize) -> usize {
        (place as u32 / (4 * self.height() as u32) % 2 * 4) as usize + place % 4
    }

    pub(super) fn point(self, place: usize) -> Point {
        let strip = place / 4 / self.height();
        let row = place / 4 % self.height();
        Point::new((strip * 4 + place % 4) as i64 - self.radius, row as i64 - self.radius)
    }
}

#[derive(Debug)]
pub(super) struct Strips {
    layout: Places,
    /// The strips are a part of this, from `first`.
    storage: Vec<u8>,
    first: usize,
    dirty_cells: Vec<usize>,
}

impl Strips {
    pub(super) fn new(layout: Places, seats: usize) -> Self {
        let storage = vec![0; seats * layout.stride() + CELL];
        let first = storage.as_ptr().addr().wrapping_neg() % CELL;
        Self { layout, storage, first, dirty_cells: Vec::new() }
    }

    /// The strips of every seat, a stride apart.
    pub(super) fn bytes(&mut self) -> &mut [u8] {
        &mut self.storage[self.first..]
    }

    /// Clears the walk that began at `start`, and never marked the outermost strips. The cells of
    /// two squares a move apart touch, so nothing had to track them. Its squares go into `bounds`.
    #[inline(always)]
    pub(super) fn clear(&mut self, seat: usize, start: usize, mut bounds: Option<&mut Bounds>) {
        const EDGE: usize = REACH as usize;
        let per_strip = self.layout.height() / CELL;
        let (cells, _) = self.storage[self.first..].as_chunks_mut::<CELL>();
        self.dirty_cells.push((seat * self.layout.stride() + start / 4) / CELL);
        while let Some(first) = self.dirty_cells.pop() {
            if cells[first] == [0; CELL] {
                continue;
            }
            for (mut cell, way) in [(first, 1), (first - per_strip, -1)] {
                while cells[cell] != [0; CELL] {
                    let rows = std::mem::replace(&mut cells[cell], [0; CELL]);
                    if let Some(bounds) = &mut bounds {
                        let place = 4 * (cell * CELL - seat * self.layout.stride());
                        include(bounds, self.layout.point(place), &rows);
                    }
                    let three = |middle| [middle - per_strip, middle, middle + per_strip];
                    if rows[..EDGE] != [0; EDGE] {
                        let touches = |&below: &usize| cells[below][CELL - EDGE..] != [0; EDGE];
                        self.dirty_cells.extend(three(cell - 1).into_iter().filter(touches));
                    }
                    if rows[CELL - EDGE..] != [0; EDGE] {
                        let touches = |&above: &usize| cells[above][..EDGE] != [0; EDGE];
                        self.dirty_cells.extend(three(cell + 1).into_iter().filter(touches));
                    }
                    cell = cell.wrapping_add_signed(way * per_strip as isize);
                }
            }
        }
    }
}

/// Widens `bounds` to the squares of a cell that is not empty, whose bottom left square is `corner`.
#[inline(always)]
fn include(bounds: &mut Bounds, corner: Point, rows: &[u8; CELL]) {
    let columns = rows.iter().fold(0, |columns, row| columns | row) >> (corner.x & 4);
    let used = rows.iter().rev().fold(0u64, |used, &row| 2 * used + u64::from(row != 0));
    bounds.include(
        corner + Offset::new(columns.trailing_zeros().into(), used.trailing_zeros().into()),
    );
    bounds.include(corner + Offset::new(columns.ilog2().into(), used.ilog2().into()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_follows_a_walk_across_the_corners_of_cells() {
        let layout = Places::about(300);
        let mut strips = Strips::new(layout, 2);
        for (dx, dy) in [(1, 2), (-2, 1), (2, -2), (-1, -1), (-2, 2), (1, -2)] {
            for start in (0..8).map(|at| Point::new(at / 2, at % 2)) {
                for step in 0..130 {
                    let point = Point::new(start.x + step * dx, start.y + step * dy);
                    strips.bytes()[layout.stride() + layout.place(point) / 4] = 1;
                }
                strips.clear(1, layout.place(start), None);
                assert!(strips.bytes().iter().all(|&byte| byte == 0), "{start:?}, {dx}, {dy}");
            }
        }
    }
}
