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
        Self { within, near: low.max(-high).max(0), far: high.max(-low) }
    }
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
            return self.search_ring(front, sieve, Ring { reach, inner: 0, outer: i64::MAX });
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

    fn search_ring(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        ring: Ring,
    ) -> Result<(), SearchError> {
        let from = front.from();
        for y in ((from.y - ring.reach) & !7..=from.y + ring.reach).step_by(8) {
            let rows = Span::new(y - from.y, ring.reach);
            let row_bytes = (u64::MAX << (8 * rows.within.trailing_zeros()))
                & (u64::MAX >> (8 * (7 - rows.within.ilog2())));
            let mut x = (from.x - ring.reach) & !7;
            while x <= from.x + ring.reach {
                let corner = Point::new(x, y);
                let columns = Span::new(x - from.x, ring.reach);
                x += 8;
                if distance(Offset::new(columns.far, rows.far)) <= ring.inner {
                    // So are the blocks as far as this one's mirror image.
                    x = x.max((from.x + columns.far + 1) & !7);
                } else if distance(Offset::new(columns.near, rows.near)) <= ring.outer {
                    let within = row_bytes & (columns.within * 0x0101_0101_0101_0101);
                    let open = within & !front.visited.block(corner);
                    self.search_block(front, sieve, ring, corner, open)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn search_block(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        ring: Ring,
        corner: Point,
        mut open: u64,
    ) -> Result<(), SearchError> {
        front.spend(64);
        if open != 0 && !sieve.passes_all() {
            open &= self.sieved(front, sieve, corner);
        }
        while open != 0 {
            let point = corner + in_block(open.trailing_zeros());
            open &= open - 1;
            if (ring.inner + 1..=ring.outer).contains(&distance(point - front.from()))
                && let Some(square) = front.numbering.square_at(point)?
            {
                front.try_open(square)?;
            }
        }
        Ok(())
    }

    /// The squares of a block that pass the sieve, or that are too far out to tell.
    fn sieved(&mut self, front: &Front, sieve: &Sieve, corner: Point) -> u64 {
        let unknown = || Box::new(Tile { known: 0, passed: [0; 64] });
        let tile = self.tiles.entry((corner.x >> 6, corner.y >> 6)).or_insert_with(unknown);
        let position = ((corner.y & 56) + (corner.x >> 3 & 7)) as usize;
        if tile.known >> position & 1 == 0 {
            let passes = |bit| match front.numbering.square_at(corner + in_block(bit)) {
                Ok(square) => square.is_some_and(|square| sieve.passes(front.turn, &square)),
                Err(_) => true,
            };
            tile.passed[position] =
                (0..64).fold(0, |passed, bit| passed | u64::from(passes(bit)) << bit);
            tile.known |= 1 << position;
        }
        tile.passed[position]
    }

    pub(crate) fn memory(&self) -> usize {
        self.tiles.len() * size_of::<Tile>() + 3 * self.tiles.capacity() * size_of::<[i64; 4]>()
    }
}

#[inline]
fn in_block(bit: u32) -> Offset {
    Offset::new((bit % 8).into(), (bit / 8).into())
}
