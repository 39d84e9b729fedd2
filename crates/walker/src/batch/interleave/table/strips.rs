//! A lane's visited squares, in vertical strips of 4 columns with one byte to a row.
//!
//! A square's bit is its column modulo 8, so neighboring strips use different halves of their bytes.
//! The 5×5 squares round any square lie in two such strips, and one `or` joins them.

use trapped_knight_numbering::Point;

/// Strips are cleared in cells of one cache line.
const CELL: usize = 64;
const CELLS_IN_A_PAGE: usize = 64;

/// Gives each square a *place*: `(strip * height + row) * 4 + column`, with the column within the
/// strip. A quarter of a place is the square's byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// It covers the coordinates from `-radius` up to but not including `radius`.
    pub(super) radius: i64,
}

impl Layout {
    /// A move must change a place by less than 2^15.
    pub(super) const LARGEST: Self = Self { radius: 4000 };

    /// A strip gets an odd number of cells. That keeps its neighbors out of its cache sets, and puts
    /// the origin, round which most walks end, in the middle of a cell.
    pub(super) fn about(radius: i64) -> Self {
        const HALF: i64 = CELL as i64 / 2;
        Self { radius: (((radius / HALF) | 1) * HALF).min(Self::LARGEST.radius) }
    }

    pub(super) fn height(self) -> usize {
        2 * self.radius as usize
    }

    /// For each column of a strip, the way to the other strip that has its targets.
    pub(super) fn besides(self) -> [isize; 4] {
        [-1, -1, 1, 1].map(|side| side * self.height() as isize)
    }

    pub(super) fn places(self) -> usize {
        self.height().pow(2)
    }

    pub(super) fn place(self, point: Point) -> usize {
        let (column, row) = ((point.x + self.radius) as usize, (point.y + self.radius) as usize);
        (column / 4 * self.height() + row) * 4 + column % 4
    }

    pub(super) fn point(self, place: usize) -> Point {
        let (strip, row) = (place / 4 / self.height(), place / 4 % self.height());
        Point::new((strip * 4 + place % 4) as i64 - self.radius, row as i64 - self.radius)
    }
}

#[derive(Debug)]
pub(super) struct Strips {
    layout: Layout,
    /// The strips are a part of this, from `first`.
    storage: Vec<u8>,
    first: usize,
    dirty_cells: Vec<usize>,
}

impl Strips {
    /// Each `lane` begins elsewhere in a page, or all would compete for the same cache sets.
    pub(super) fn new(layout: Layout, lane: usize) -> Self {
        let page = CELLS_IN_A_PAGE * CELL;
        let storage = vec![0; layout.places() / 4 + page];
        let first = (lane * 7 * CELL).wrapping_sub(storage.as_ptr().addr()) % page;
        Self { layout, storage, first, dirty_cells: Vec::new() }
    }

    pub(super) fn bytes(&mut self) -> &mut [u8] {
        &mut self.storage[self.first..]
    }

    /// Clears the walk that began at `start`, and never marked the outermost strips. The cells of
    /// two squares a move apart touch, so nothing had to track them.
    #[inline(always)]
    pub(super) fn clear(&mut self, start: usize) {
        let per_strip = self.layout.height() / CELL;
        let (cells, _) = self.storage[self.first..].as_chunks_mut::<CELL>();
        cells[start / 4 / CELL] = [0; CELL];
        self.dirty_cells.push(start / 4 / CELL);
        while let Some(cell) = self.dirty_cells.pop() {
            for middle in [cell - per_strip, cell, cell + per_strip] {
                for (near, bytes) in (middle - 1..).zip(&mut cells[middle - 1..][..3]) {
                    if near != cell && *bytes != [0; CELL] {
                        *bytes = [0; CELL];
                        self.dirty_cells.push(near);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_follows_a_walk_across_the_corners_of_cells() {
        let layout = Layout::about(300);
        for (dx, dy) in [(1, 2), (-2, 1), (2, -2), (-1, -1)] {
            let mut strips = Strips::new(layout, 3);
            for step in 0..130 {
                strips.bytes()[layout.place(Point::new(step * dx, step * dy)) / 4] = 1;
            }
            strips.clear(layout.place(Point::ORIGIN));
            assert!(strips.bytes().iter().all(|&byte| byte == 0), "{dx}, {dy}");
        }
    }
}
