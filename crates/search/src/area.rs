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
            return self.search_ring(front, sieve, reach, 0, i64::MAX);
        }
        let (mut inner, mut radius) = (0, 1);
        while inner < front.bound.min(2 * reach * reach) {
            let outer = (radius + 1) * (radius + 1) - 1;
            self.search_ring(front, sieve, radius.min(reach), inner, outer)?;
            (inner, radius) = (outer, radius + radius.min(MAX_RING_WIDTH));
        }
        Ok(())
    }

    /// Tries the squares within `reach` whose squared distance is over `inner` and at most `outer`.
    fn search_ring(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        reach: i64,
        inner: i64,
        outer: i64,
    ) -> Result<(), SearchError> {
        let from = front.from();
        // For the 8 coordinates from `first`: a bit for each within reach, and their least and
        // greatest distance from the walker's.
        let span = |first: i64, own: i64| {
            let (low, high) = (first - own, first + 7 - own);
            let within = (0xffu64 << (-reach - low).max(0)) & (0xff >> (high - reach).max(0));
            (within, low.max(-high).max(0), high.max(-low))
        };
        for y in ((from.y - reach) & !7..=from.y + reach).step_by(8) {
            let (rows, near_y, far_y) = span(y, from.y);
            let rows =
                (u64::MAX << (8 * rows.trailing_zeros())) & (u64::MAX >> (8 * (7 - rows.ilog2())));
            let mut x = (from.x - reach) & !7;
            while x <= from.x + reach {
                let (corner, (columns, near_x, far_x)) = (Point::new(x, y), span(x, from.x));
                x += 8;
                if distance(Offset::new(far_x, far_y)) <= inner {
                    // So are the blocks as far as this one's mirror image.
                    x = x.max((from.x + far_x + 1) & !7);
                } else if distance(Offset::new(near_x, near_y)) <= outer {
                    let open =
                        !front.visited.block(corner) & rows & (columns * 0x0101_0101_0101_0101);
                    self.search_block(front, sieve, corner, open, (inner, outer))?;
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
        corner: Point,
        mut open: u64,
        (inner, outer): (i64, i64),
    ) -> Result<(), SearchError> {
        front.spend();
        if open != 0 && !sieve.passes_all() {
            open &= self.sieved(front, sieve, corner);
        }
        while open != 0 {
            let point = corner + in_block(open.trailing_zeros());
            open &= open - 1;
            if (inner + 1..=outer).contains(&distance(point - front.from()))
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
