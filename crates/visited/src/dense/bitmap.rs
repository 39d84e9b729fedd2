use trapped_knight_spiral::Point;

use super::block_bit;
use crate::rect::TileRect;
use crate::tiles::{Tile, TileKey, Tiles};

/// The blocked points of a rectangle, in which a probe needs no look-up.
#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    pub(crate) blocks: Vec<u64>,
    pub(crate) rect: TileRect,
    /// The rectangle again, in squares, since every probe needs it.
    origin: Point,
    size: (i64, i64),
}

impl Bitmap {
    /// Copies what it can from `newer`, and the rest from `tiles`. It reuses the `spare` blocks,
    /// unless there are none: fresh ones get memory only where there are squares.
    pub(crate) fn load(rect: TileRect, newer: &Self, tiles: &Tiles, mut spare: Vec<u64>) -> Self {
        let len = (8 * rect.up + 1) * 8 * rect.across + 1;
        let is_zeroed = spare.is_empty();
        match is_zeroed {
            true => spare = vec![0; len],
            false => spare.resize(len, 0),
        }
        let origin = Point::new(i64::from(rect.corner.0) * 64, i64::from(rect.corner.1) * 64);
        let size = (64 * rect.across as i64, 64 * rect.up as i64);
        let mut bitmap = Self { blocks: spare, rect, origin, size };
        rect.for_each_tile(|key| match newer.rect.has(key) {
            true => bitmap.copy_tile(key, newer),
            false => match tiles.get(key) {
                Some(Tile::Mixed(tile)) => bitmap.set_tile(key, &tile[..], 8),
                Some(&Tile::Uniform(block)) => bitmap.set_tile(key, &[block; 8], 0),
                Some(tile) => bitmap.set_tile(key, &tile.unpack(), 8),
                None if is_zeroed => {}
                None => bitmap.set_tile(key, &[0; 8], 0),
            },
        });
        bitmap
    }

    /// Copies the tiles that it shares with `newer`.
    #[inline]
    pub(crate) fn update(&mut self, newer: &Self) {
        self.rect.overlap(newer.rect).for_each_tile(|key| self.copy_tile(key, newer));
    }

    /// Puts its tiles back, except those that lie in `kept`.
    pub(crate) fn write_back(&self, tiles: &mut Tiles, kept: TileRect) {
        self.rect.for_each_tile(|key| {
            if !kept.has(key) {
                let blocks = &self.blocks[self.first_block(key)..];
                let row = |row: usize| {
                    *blocks[row * self.stride()..].first_chunk().expect("a tile is inside")
                };
                let rows: [[u64; 8]; 8] =
                    [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)];
                tiles.put(key, rows.as_flattened().try_into().expect("8 × 8 blocks"));
            }
        });
    }

    /// Rows of blocks from the bottom left, and then one spare row and block that may be read.
    #[inline]
    pub fn blocks_mut(&mut self) -> &mut [u64] {
        &mut self.blocks
    }

    /// The bottom left point.
    #[inline]
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The width and the height, in squares.
    #[inline]
    pub fn size(&self) -> (i64, i64) {
        self.size
    }

    /// The blocks in a row.
    #[inline]
    pub fn stride(&self) -> usize {
        8 * self.rect.across
    }

    /// Whether `point` is inside by `margin`.
    #[inline]
    pub fn surrounds(&self, point: Point, margin: i64) -> bool {
        let (x, y) = self.local(point);
        let (width, height) = self.size();
        (x.min(y) >= margin) && x < width - margin && y < height - margin
    }

    /// A point's coordinates from the bottom left. One that wraps round is still far outside.
    #[inline]
    pub(crate) fn local(&self, point: Point) -> (i64, i64) {
        (point.x.wrapping_sub(self.origin().x), point.y.wrapping_sub(self.origin().y))
    }

    #[inline]
    fn block_index(&self, point: Point) -> Option<usize> {
        let (x, y) = self.local(point);
        let (width, height) = self.size();
        let is_inside = (x as u64) < width as u64 && (y as u64) < height as u64;
        is_inside.then(|| y as usize / 8 * self.stride() + x as usize / 8)
    }

    /// Blocks a point, and says whether it is inside.
    #[inline]
    pub(crate) fn set(&mut self, point: Point) -> bool {
        self.set_block(point, block_bit(point.x, point.y))
    }

    /// Adds bits to the block of a point, and says whether it is inside.
    #[inline]
    pub(crate) fn set_block(&mut self, point: Point, bits: u64) -> bool {
        self.block_index(point).inspect(|&index| self.blocks[index] |= bits).is_some()
    }

    #[inline]
    pub(crate) fn block(&self, point: Point) -> Option<u64> {
        self.block_index(point).map(|index| self.blocks[index])
    }

    #[inline]
    fn first_block(&self, key: TileKey) -> usize {
        let column = key.0 - self.rect.corner.0;
        let row = key.1 - self.rect.corner.1;
        8 * (row as usize * self.stride() + column as usize)
    }

    #[inline]
    fn copy_tile(&mut self, key: TileKey, from: &Self) {
        self.set_tile(key, &from.blocks[from.first_block(key)..], from.stride());
    }

    /// The tile's rows are `stride` apart.
    #[inline(always)]
    fn set_tile(&mut self, key: TileKey, tile: &[u64], stride: usize) {
        let first = self.first_block(key);
        let own_stride = self.stride();
        for row in 0..8 {
            self.blocks[first + row * own_stride..][..8]
                .copy_from_slice(&tile[row * stride..][..8]);
        }
    }
}
