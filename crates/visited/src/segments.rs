//! Straight moves, filed by where they pass.

use foldhash::HashMap;
use trapped_knight_spiral::Point;

use crate::map_bytes;

/// Each grid has cells that are 2 to this power times as wide as those of the one before.
const COARSENING: u32 = 6;

/// A straight move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

/// The straight moves of a path. Asking whether another crosses them looks only at those near it.
/// Coordinates must be within [`Visited::COORDINATE_BOUND`](crate::Visited::COORDINATE_BOUND).
#[derive(Clone, Debug)]
pub struct Segments {
    all: Vec<Segment>,
    /// From the finest to the coarsest. A segment is filed in the first where it spans few cells,
    /// so that it takes little memory however long it is.
    grids: Vec<Grid>,
}

#[derive(Clone, Debug)]
struct Grid {
    /// A cell's side is 2 to this power.
    shift: u32,
    /// For each cell that a segment passes through, the latest link of its list.
    latest: HashMap<Point, usize>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// A position in `Segments::all`.
    segment: usize,
    /// The link before this one in its cell's list, or [`NO_LINK`].
    before: usize,
}

const NO_LINK: usize = usize::MAX;

impl Segments {
    /// No segments yet. It works best if most are up to `usual_length` long in x and in y.
    pub fn new(usual_length: u64) -> Self {
        let shift = usual_length.clamp(2, 1 << 32).next_power_of_two().ilog2() + 1;
        Self { all: Vec::new(), grids: vec![Grid::new(shift)] }
    }

    /// Adds a segment.
    pub fn push(&mut self, from: Point, to: Point) {
        let segment = Segment { from, to };
        let mut level = 0;
        while self.grids[level].cells_along(segment) > 1 << COARSENING {
            if level + 1 == self.grids.len() {
                self.grids.push(Grid::new(self.grids[level].shift + COARSENING));
            }
            level += 1;
        }
        self.grids[level].file(segment, self.all.len());
        self.all.push(segment);
    }

    /// Every segment, in the order added.
    pub fn as_slice(&self) -> &[Segment] {
        &self.all
    }

    /// Whether this segment meets any other, anywhere but at an end of both.
    pub fn crosses(&self, from: Point, to: Point) -> bool {
        self.crosses_first(self.all.len(), from, to)
    }

    /// The same, among only the first `count` segments.
    pub fn crosses_first(&self, count: usize, from: Point, to: Point) -> bool {
        let segment = Segment { from, to };
        let is_crossed = |other: usize| other < count && segment.crosses(self.all[other]);
        from != to && self.grids.iter().any(|grid| grid.has_near(segment, is_crossed))
    }

    /// An estimate, on the high side, of the bytes that it holds.
    pub fn memory(&self) -> usize {
        let of_grid = |grid: &Grid| map_bytes(&grid.latest) + 2 * size_of_val(&grid.links[..]);
        2 * size_of_val(&self.all[..]) + self.grids.iter().map(of_grid).sum::<usize>()
    }
}

impl Grid {
    fn new(shift: u32) -> Self {
        Self { shift, latest: HashMap::default(), links: Vec::new() }
    }

    fn file(&mut self, segment: Segment, position: usize) {
        for cell in cells(segment, self.shift) {
            let before = self.latest.insert(cell, self.links.len()).unwrap_or(NO_LINK);
            self.links.push(Link { segment: position, before });
        }
    }

    /// About how many cells a segment passes through.
    fn cells_along(&self, Segment { from, to }: Segment) -> u64 {
        from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) >> self.shift
    }

    /// Whether `test` holds for the position of any segment that may meet this one.
    fn has_near(&self, segment: Segment, test: impl Fn(usize) -> bool) -> bool {
        if self.cells_along(segment) >= self.links.len() as u64 {
            return self.links.iter().any(|link| test(link.segment));
        }
        cells(segment, self.shift).any(|cell| {
            let latest = self.latest.get(&cell).map(|&link| &self.links[link]);
            let mut list = std::iter::successors(latest, |link| self.links.get(link.before));
            list.any(|link| test(link.segment))
        })
    }
}

/// The cells that a segment passes through, and perhaps a few beside them.
fn cells(Segment { from, to }: Segment, shift: u32) -> impl Iterator<Item = Point> {
    let left = from.min(to);
    let right = from.max(to);
    let is_narrow = (right.x - left.x) >> shift == 0;
    let height_at = move |x: i64| {
        let rise = i128::from(x.clamp(left.x, right.x) - left.x) * i128::from(right.y - left.y);
        left.y + rise.div_euclid(i128::from(right.x - left.x)) as i64
    };
    (left.x >> shift..=right.x >> shift).flat_map(move |column| {
        let enters = if is_narrow { left.y } else { height_at(column << shift) };
        let leaves = if is_narrow { right.y } else { height_at((column + 1) << shift) };
        let rows = enters.min(leaves) >> shift..=enters.max(leaves) >> shift;
        rows.map(move |row| Point::new(column, row))
    })
}

impl Segment {
    /// 1 if the point is to its left, -1 if to its right, and 0 if on its line.
    #[inline]
    fn side_of(self, point: Point) -> i128 {
        let along = self.to - self.from;
        let out = point - self.from;
        (i128::from(along.dx) * i128::from(out.dy) - i128::from(along.dy) * i128::from(out.dx))
            .signum()
    }

    #[inline]
    fn crosses(self, other: Self) -> bool {
        let sides = [self.side_of(other.from), self.side_of(other.to)];
        if sides == [0, 0] {
            // On one line, points are in the order of their coordinates.
            return self.from.min(self.to) < other.from.max(other.to)
                && other.from.min(other.to) < self.from.max(self.to);
        }
        // The lines meet once, so an end that they share is their only common point.
        let shares_an_end =
            || [other.from, other.to].iter().any(|&end| end == self.from || end == self.to);
        sides[0] != sides[1]
            && other.side_of(self.from) != other.side_of(self.to)
            && !shares_an_end()
    }
}
