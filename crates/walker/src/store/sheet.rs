//! A dense copy of a rectangle of tiles, in which a probe needs no look-up.

use trapped_knight_numbering::Point;

use super::cover::Cover;
use super::{Tile, TileKey, Tiles};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// Rows of blocks from the bottom left, and one spare row and block for kernels to overrun.
    pub(crate) blocks: Vec<u64>,
    pub(super) cover: Cover,
}

impl Sheet {
    /// Copies what it can from `newer`, and the rest from `tiles`. It reuses the `spare` blocks,
    /// unless there are none: fresh ones get memory only where there are squares.
    pub(super) fn load(cover: Cover, newer: &Self, tiles: &Tiles, mut spare: Vec<u64>) -> Self {
        let (len, is_zeroed) = ((8 * cover.up + 1) * 8 * cover.across + 1, spare.is_empty());
        match is_zeroed {
            true => spare = vec![0; len],
            false => spare.resize(len, 0),
        }
        let mut sheet = Self { blocks: spare, cover };
        cover.for_each_tile(|key| match newer.cover.has(key) {
            true => sheet.copy_tile(key, newer),
            false => match tiles.get(key) {
                Some(Tile::Mixed(tile)) => sheet.set_tile(key, &tile[..], 8),
                Some(&Tile::Uniform(block)) => sheet.set_tile(key, &[block; 8], 0),
                Some(tile) => sheet.set_tile(key, &tile.unpack(), 8),
                None if is_zeroed => {}
                None => sheet.set_tile(key, &[0; 8], 0),
            },
        });
        sheet
    }

    /// Copies the tiles that it shares with `newer`.
    #[inline]
    pub(super) fn update(&mut self, newer: &Self) {
        self.cover.overlap(newer.cover).for_each_tile(|key| self.copy_tile(key, newer));
    }

    /// Puts its tiles back, except those that lie in `kept`.
    pub(super) fn write_back(&self, tiles: &mut Tiles, kept: Cover) {
        self.cover.for_each_tile(|key| {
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

    /// The bottom left square.
    #[inline]
    pub(crate) fn origin(&self) -> Point {
        Point::new(i64::from(self.cover.corner.0) * 64, i64::from(self.cover.corner.1) * 64)
    }

    /// The width and the height, in squares.
    #[inline]
    pub(crate) fn size(&self) -> (i64, i64) {
        (64 * self.cover.across as i64, 64 * self.cover.up as i64)
    }

    /// The blocks in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        8 * self.cover.across
    }

    /// Whether `point` is inside by `margin`.
    #[inline]
    pub(crate) fn surrounds(&self, point: Point, margin: i64) -> bool {
        let (local, (width, height)) = (point - self.origin(), self.size());
        (margin..width - margin).contains(&local.dx)
            && (margin..height - margin).contains(&local.dy)
    }

    #[inline]
    pub(super) fn block_index(&self, point: Point) -> Option<usize> {
        let (local, (width, height)) = (point - self.origin(), self.size());
        let (x, y) = (local.dx as usize, local.dy as usize);
        (x < width as usize && y < height as usize).then(|| y / 8 * self.stride() + x / 8)
    }

    #[inline]
    pub(super) fn block(&self, point: Point) -> Option<u64> {
        self.block_index(point).map(|index| self.blocks[index])
    }

    #[inline]
    fn first_block(&self, key: TileKey) -> usize {
        let (column, row) = (key.0 - self.cover.corner.0, key.1 - self.cover.corner.1);
        8 * (row as usize * self.stride() + column as usize)
    }

    #[inline]
    fn copy_tile(&mut self, key: TileKey, from: &Self) {
        self.set_tile(key, &from.blocks[from.first_block(key)..], from.stride());
    }

    /// The tile's rows are `stride` apart.
    #[inline(always)]
    fn set_tile(&mut self, key: TileKey, tile: &[u64], stride: usize) {
        let (first, own_stride) = (self.first_block(key), self.stride());
        for row in 0..8 {
            self.blocks[first + row * own_stride..][..8]
                .copy_from_slice(&tile[row * stride..][..8]);
        }
    }
}
