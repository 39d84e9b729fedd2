//! Straight moves, filed by where they pass.

use foldhash::HashMap;
use trapped_knight_spiral::Point;

use crate::map_bytes;

type Segment = (Point, Point);

/// The straight moves of a path. Asking whether another crosses them looks only at those near it.
/// Coordinates must be within [`Visited::COORDINATE_BOUND`](crate::Visited::COORDINATE_BOUND).
#[derive(Clone, Debug)]
pub struct Segments {
    all: Vec<Segment>,
    /// A cell's side is 2 to this power.
    shift: u32,
    /// For each cell that a segment passes through, the latest link of its list.
    latest: HashMap<(i64, i64), usize>,
    /// A segment's position in `all`, and the link before this one in its list, if there is one.
    links: Vec<(usize, usize)>,
}

const NO_LINK: usize = usize::MAX;

impl Segments {
    /// No segments yet. It works best if most are up to `usual_length` long in x and in y.
    pub fn new(usual_length: u64) -> Self {
        let shift = usual_length.clamp(2, 1 << 32).next_power_of_two().ilog2() + 1;
        Self { all: Vec::new(), shift, latest: HashMap::default(), links: Vec::new() }
    }

    /// Adds a segment.
    pub fn push(&mut self, from: Point, to: Point) {
        for cell in cells((from, to), self.shift) {
            let before = self.latest.insert(cell, self.links.len()).unwrap_or(NO_LINK);
            self.links.push((self.all.len(), before));
        }
        self.all.push((from, to));
    }

    /// Every segment, in the order added.
    pub fn as_slice(&self) -> &[(Point, Point)] {
        &self.all
    }

    /// Whether this segment meets any other, anywhere but at an end of both.
    pub fn crosses(&self, from: Point, to: Point) -> bool {
        self.crosses_first(self.all.len(), from, to)
    }

    /// The same, among only the first `count` segments.
    pub fn crosses_first(&self, count: usize, from: Point, to: Point) -> bool {
        let in_cell = |cell| {
            let latest = self.latest.get(&cell).map(|&link| self.links[link]);
            std::iter::successors(latest, |&(_, before)| self.links.get(before).copied())
        };
        let mut near = cells((from, to), self.shift).flat_map(in_cell);
        from != to && near.any(|(other, _)| other < count && cross((from, to), self.all[other]))
    }

    /// An estimate, on the high side, of the bytes that it holds.
    pub fn memory(&self) -> usize {
        map_bytes(&self.latest) + 2 * (size_of_val(&self.all[..]) + size_of_val(&self.links[..]))
    }
}

/// The cells that a segment passes through, and perhaps a few beside them.
fn cells((a, b): Segment, shift: u32) -> impl Iterator<Item = (i64, i64)> {
    let (left, right) = (a.min(b), a.max(b));
    let is_narrow = (right.x - left.x) >> shift == 0;
    (left.x >> shift..=right.x >> shift).flat_map(move |column| {
        let height_at = |x: i64| {
            let rise = i128::from(x.clamp(left.x, right.x) - left.x) * i128::from(right.y - left.y);
            left.y + rise.div_euclid(i128::from(right.x - left.x)) as i64
        };
        let (enters, leaves) = match is_narrow {
            true => (left.y, right.y),
            false => (height_at(column << shift), height_at((column + 1) << shift)),
        };
        (enters.min(leaves) >> shift..=enters.max(leaves) >> shift).map(move |row| (column, row))
    })
}

#[inline]
fn cross((a, b): Segment, (c, d): Segment) -> bool {
    let side = |from: Point, to: Point, point: Point| {
        let (along, out) = (to - from, point - from);
        (i128::from(along.dx) * i128::from(out.dy) - i128::from(along.dy) * i128::from(out.dx))
            .signum()
    };
    match (side(a, b, c), side(a, b, d)) {
        // On one line, points are in the order of their coordinates.
        (0, 0) => a.min(b) < c.max(d) && c.min(d) < a.max(b),
        (first, second) if first == second => false,
        // The lines meet once, so an end that they share is their only common point.
        _ => side(c, d, a) != side(c, d, b) && ![c, d].iter().any(|end| [a, b].contains(end)),
    }
}
