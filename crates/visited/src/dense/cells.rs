use trapped_knight_spiral::{Offset, Point};

use crate::tiles::Tiles;

/// They stand in for the tiles from `-RADIUS` up to but not including `RADIUS`.
const RADIUS: i64 = 22 * 64;
/// A spare cell on each side completes the quads.
const ACROSS: usize = RADIUS as usize / 2 + 2;
const LEN: usize = ACROSS * ACROSS;

/// The bottom left and right cells, then the top left and right.
pub type Quad = [u64; 4];

/// The blocked points round the origin, in 8×8 cells that begin every 4 points. It takes up to 4 MB.
///
/// So a point is in four cells, its *quad*. One of those has all 5×5 points round any point up to 2
/// away from it.
#[derive(Clone, Debug)]
pub struct OverlappingCells(Box<[u64; LEN]>);

fn tile_corners() -> impl Iterator<Item = Point> {
    let along = || (-RADIUS..RADIUS).step_by(64);
    along().flat_map(move |y| along().map(move |x| Point::new(x, y)))
}

/// The bottom left square of the block at a position in a tile, or of the bit in a block.
fn grid(position: usize, spacing: i64) -> Offset {
    Offset::new(position as i64 % 8 * spacing, position as i64 / 8 * spacing)
}

impl OverlappingCells {
    /// The bottom left point.
    pub const CORNER: Point = Point::new(-RADIUS, -RADIUS);
    /// The room that a walker needs for its targets' targets.
    pub(crate) const MARGIN: i64 = 4;
    pub(crate) const BYTES: usize = size_of::<[u64; LEN]>();

    /// Writes only where there are squares, so the rest is never given memory.
    pub(crate) fn read(tiles: &Tiles) -> Self {
        let mut cells = Self(vec![0; LEN].try_into().expect("it has that length"));
        for corner in tile_corners() {
            let Some(tile) = tiles.get(Tiles::locate(corner).0) else { continue };
            for (position, mut block) in tile.unpack().into_iter().enumerate() {
                while block != 0 {
                    cells
                        .set(corner + grid(position, 8) + grid(block.trailing_zeros() as usize, 1));
                    block &= block - 1;
                }
            }
        }
        cells
    }

    pub(crate) fn flush(&self, tiles: &mut Tiles) {
        for corner in tile_corners() {
            let blocks = std::array::from_fn(|position| self.block(corner + grid(position, 8)));
            tiles.put(Tiles::locate(corner).0, &blocks);
        }
    }

    /// How many squares lie between a point and the nearest edge; negative outside.
    #[inline]
    pub fn room_round(Point { x, y }: Point) -> i64 {
        RADIUS - 1 - x.max(!x).max(y.max(!y))
    }

    /// The first cell of the quad of a point inside.
    #[inline]
    pub fn quad_of(point: Point) -> usize {
        let Offset { dx, dy } = point - Self::CORNER;
        dy as usize / 4 * ACROSS + dx as usize / 4
    }

    /// A point's bit in the last cell of its quad.
    #[inline]
    pub fn bit_of(Point { x, y }: Point) -> u32 {
        ((y & 3) * 8 + (x & 3)) as u32
    }

    /// The block of a point inside, which is one of its cells.
    #[inline]
    pub(crate) fn block(&self, Point { x, y }: Point) -> u64 {
        self.0[Self::quad_of(Point::new(x & !7, y & !7)) + ACROSS + 1]
    }

    /// Blocks a point inside, and gives its quad.
    #[inline]
    pub fn set(&mut self, point: Point) -> Quad {
        self.mark(Self::quad_of(point), Self::bit_of(point))
    }

    /// The same, from [`Self::quad_of`] and [`Self::bit_of`].
    #[inline(always)]
    pub fn mark(&mut self, quad: usize, bit: u32) -> Quad {
        assert!(quad < LEN - ACROSS - 1);
        let bit = 1u64 << bit;
        let mut mark = |cell: usize, shift: u32| {
            self.0[quad + cell] |= bit.rotate_left(shift);
            self.0[quad + cell]
        };
        [mark(0, 36), mark(1, 32), mark(ACROSS, 4), mark(ACROSS + 1, 0)]
    }
}
