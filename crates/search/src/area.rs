//! The search of the squares round the walker, a block of 8×8 at a time.

use foldhash::HashMap;
use trapped_knight_numbering::{Offset, Point};

use crate::SearchError;
use crate::front::{Front, Order, distance};
use crate::sieve::Sieve;

/// Rings double in radius until they are this wide.
const MAX_RING_WIDTH: i64 = 32;

/// For 8×8 blocks, which have been sieved, and which of their squares passed.
#[derive(Clone, Debug)]
struct Tile {
    known: u64,
    passed: [u64; 64],
}

/// The squares within `reach` in x and y whose squared distance is over `inner` and at most `outer`.
#[derive(Clone, Copy)]
struct Ring {
    reach: i64,
    inner: i64,
    outer: i64,
}

/// The 8 columns or rows of a block, as the walker sees them.
struct Span {
    /// A bit for each that is within reach.
    within: u64,
    /// The least and the greatest distance to one.
    near: i64,
    far: i64,
}

impl Span {
    /// `low` is the first of them, counted from the walker's.
    #[inline]
    fn new(low: i64, reach: i64) -> Self {
        let high = low + 7;
        let within = (0xffu64 << (-reach - low).max(0)) & (0xff >> (high - reach).max(0));
        Self { within, near: nearest_to_zero(low), far: high.max(-low) }
    }

    /// The squares of a block that are within reach, if these are its columns.
    #[inline]
    fn across(&self, rows: &Self) -> u64 {
        let from_the_lowest = u64::MAX << (8 * rows.within.trailing_zeros());
        let to_the_highest = u64::MAX >> (8 * (7 - rows.within.ilog2()));
        from_the_lowest & to_the_highest & (self.within * 0x0101_0101_0101_0101)
    }
}

/// The least absolute value among the 8 integers from `low` on.
#[inline]
fn nearest_to_zero(low: i64) -> i64 {
    low.max(-low - 7).max(0)
}

/// Where each block begins that is within `reach` of `middle`, from the side of the origin on.
#[inline]
fn blocks_outwards(middle: i64, reach: i64) -> impl Iterator<Item = i64> {
    let first = (middle - reach) & !7;
    let last = (middle + reach) & !7;
    let count = (last - first) / 8 + 1;
    (0..count).map(move |block| if middle < 0 { last - 8 * block } else { first + 8 * block })
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Area {
    tiles: HashMap<(i64, i64), Box<Tile>>,
}

impl Area {
    /// Tries every open square within `reach` in x and y that could be wanted.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        reach: i64,
    ) -> Result<(), SearchError> {
        if front.order != Some(Order::Distance) {
            return self.search_square(front, sieve, reach);
        }
        let farthest = distance(Offset::new(reach, reach));
        let mut inner = 0;
        let mut radius = 1;
        while inner < front.bound.min(farthest) && !front.must_give_up() {
            let outer = (radius + 1) * (radius + 1) - 1;
            self.search_ring(front, sieve, Ring { reach: radius.min(reach), inner, outer })?;
            inner = outer;
            radius += radius.min(MAX_RING_WIDTH);
        }
        Ok(())
    }

    /// It begins on the side of the origin, where the low numbers are, so that a search by number
    /// can leave out most of the other side.
    fn search_square(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        reach: i64,
    ) -> Result<(), SearchError> {
        let from = front.from();
        let mut extent = front.extent_of_wanted();
        for y in blocks_outwards(from.y, reach) {
            let rows = Span::new(y - from.y, reach);
            for x in blocks_outwards(from.x, reach) {
                if nearest_to_zero(x).max(nearest_to_zero(y)) > extent {
                    continue;
                }
                if front.is_cut_off() {
                    return Ok(());
                }
                let bound = front.bound;
                let within = Span::new(x - from.x, reach).across(&rows);
                self.search_block(front, sieve, Point::new(x, y), within, |to| to != from)?;
                if front.bound < bound {
                    extent = front.extent_of_wanted();
                }
            }
        }
        Ok(())
    }

    fn search_ring(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        ring: Ring,
    ) -> Result<(), SearchError> {
        let from = front.from();
        let is_in_ring = |to: Point| (ring.inner + 1..=ring.outer).contains(&distance(to - from));
        for y in ((from.y - ring.reach) & !7..=from.y + ring.reach).step_by(8) {
            let rows = Span::new(y - from.y, ring.reach);
            let mut x = (from.x - ring.reach) & !7;
            while x <= from.x + ring.reach && !front.is_cut_off() {
                let corner = Point::new(x, y);
                let columns = Span::new(x - from.x, ring.reach);
                x += 8;
                if distance(Offset::new(columns.far, rows.far)) <= ring.inner {
                    // So are the blocks as far as this one's mirror image.
                    x = x.max((from.x + columns.far + 1) & !7);
                } else if distance(Offset::new(columns.near, rows.near)) <= ring.outer {
                    self.search_block(front, sieve, corner, columns.across(&rows), is_in_ring)?;
                }
            }
        }
        Ok(())
    }

    /// Tries each open square of a block that has a bit in `within` and `is_candidate`.
    #[inline]
    fn search_block(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        corner: Point,
        within: u64,
        is_candidate: impl Fn(Point) -> bool,
    ) -> Result<(), SearchError> {
        front.spend(64);
        let mut open = within & !front.visited.block(corner);
        if open != 0 && !sieve.passes_all() {
            open &= self.sieved(front, sieve, corner);
        }
        while open != 0 {
            let point = corner + in_block(open.trailing_zeros());
            open &= open - 1;
            if is_candidate(point)
                && let Some(square) = front.numbering.square_at(point)?
            {
                front.try_open(square)?;
            }
        }
        Ok(())
    }

    /// What [`sift`] gives for a block, which is worked out once.
    #[inline]
    fn sieved(&mut self, front: &Front, sieve: &Sieve, corner: Point) -> u64 {
        let unknown = || Box::new(Tile { known: 0, passed: [0; 64] });
        let tile = self.tiles.entry((corner.x >> 6, corner.y >> 6)).or_insert_with(unknown);
        let position = ((corner.y & 56) + (corner.x >> 3 & 7)) as usize;
        if tile.known >> position & 1 == 0 {
            tile.passed[position] = sift(front, sieve, corner);
            tile.known |= 1 << position;
        }
        tile.passed[position]
    }

    pub(crate) fn memory(&self) -> usize {
        self.tiles.len() * size_of::<Tile>() + 3 * self.tiles.capacity() * size_of::<[i64; 4]>()
    }
}

/// The squares of a block that pass the sieve, or that are too far out to tell.
#[inline(never)]
fn sift(front: &Front, sieve: &Sieve, corner: Point) -> u64 {
    let mut passed = 0;
    for bit in 0..64 {
        let passes = match front.numbering.square_at(corner + in_block(bit)) {
            Ok(Some(square)) => sieve.passes(front, &square),
            Ok(None) => false,
            Err(_) => true,
        };
        passed |= u64::from(passes) << bit;
    }
    passed
}

#[inline]
fn in_block(bit: u32) -> Offset {
    Offset::new((bit % 8).into(), (bit / 8).into())
}
