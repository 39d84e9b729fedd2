//! A dense copy of the tiles round the walker, so that a probe needs no look-up.

use trapped_knight_numbering::Point;

use super::{TileKey, Tiles};

#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// Rows of blocks from the bottom left, and one spare row and block for kernels to overrun.
    pub(crate) blocks: Vec<u64>,
    /// The bottom left square, which is also that of a tile.
    pub(crate) origin: Point,
    /// In squares; 0 until the window is first placed.
    pub(crate) side: u64,
    /// How far from the edge the walker must be for the window to serve it.
    pub(crate) margin: u64,
    /// The side in tiles once placed; 0 if the piece leaps too far for any window.
    tiles_across: usize,
    /// The step from which the next move of the window has been paid for.
    movable_from: u64,
}

impl Window {
    /// Pieces up to this reach get the smallest window: 2×2 tiles with a margin of one block.
    pub(crate) const COMPACT_REACH: i64 = 3;
    const MAX_REACH: i64 = 2000;

    pub(super) fn new(reach: i64) -> Self {
        let (tiles_across, margin) = match reach {
            _ if reach <= Self::COMPACT_REACH => (2, 8),
            // An odd width keeps a column of blocks from sharing one cache set.
            _ if reach <= Self::MAX_REACH => {
                ((reach as usize * 3 / 8).clamp(3, 255) | 1, reach as u64)
            }
            _ => (0, 0),
        };
        let mut window = Self {
            blocks: Vec::new(),
            origin: Point::ORIGIN,
            side: 0,
            margin,
            tiles_across,
            movable_from: 0,
        };
        window.movable_from = window.cost_in_steps();
        window
    }

    /// Copying a tile costs about as much as a step without the window. Waiting this long between
    /// moves keeps a walker that runs straight out of a large window from paying at every step.
    fn cost_in_steps(&self) -> u64 {
        match self.tiles_across {
            0 => u64::MAX,
            2 => 0,
            across => (across * across) as u64,
        }
    }

    #[inline]
    fn local(&self, point: Point) -> (u64, u64) {
        (point.x.wrapping_sub(self.origin.x) as u64, point.y.wrapping_sub(self.origin.y) as u64)
    }

    #[inline]
    pub(super) fn block_index(&self, point: Point) -> Option<usize> {
        let (x, y) = self.local(point);
        (x.max(y) < self.side).then(|| (y / 8 * (self.side / 8) + x / 8) as usize)
    }

    /// Whether `point` is inside by the margin.
    #[inline]
    pub(crate) fn surrounds(&self, point: Point) -> bool {
        let (x, y) = self.local(point);
        x.min(y) >= self.margin && x.max(y) < self.side.saturating_sub(self.margin)
    }

    pub(super) fn move_to(&mut self, point: Point, now: u64, tiles: &mut Tiles) {
        if now < self.movable_from {
            return;
        }
        self.movable_from = now.saturating_add(self.cost_in_steps());
        self.write_back(tiles);
        self.side = 64 * self.tiles_across as u64;
        let corner = |centre: i64| (centre + 32 - self.side as i64 / 2) & !63;
        self.origin = Point::new(corner(point.x), corner(point.y));
        let stride = 8 * self.tiles_across;
        self.blocks = vec![0; stride * stride + stride + 1];
        for (key, first) in self.tile_places() {
            let Some(tile) = tiles.get(key) else { continue };
            for (row, blocks) in tile.unpack().chunks_exact(8).enumerate() {
                self.blocks[first + row * stride..][..8].copy_from_slice(blocks);
            }
        }
    }

    pub(super) fn write_back(&self, tiles: &mut Tiles) {
        let stride = 8 * self.tiles_across;
        for (key, first) in self.tile_places() {
            let mut tile = [0; 64];
            for (row, blocks) in tile.chunks_exact_mut(8).enumerate() {
                blocks.copy_from_slice(&self.blocks[first + row * stride..][..8]);
            }
            if tile != [0; 64] {
                tiles.put(key, &tile);
            }
        }
    }

    /// Each covered tile, with the index of its first block.
    fn tile_places(&self) -> impl Iterator<Item = (TileKey, usize)> + use<> {
        let ((left, bottom), _) = Tiles::locate(self.origin);
        let across = self.side as usize / 64;
        (0..across).flat_map(move |row| {
            (0..across).map(move |column| {
                ((left + column as i32, bottom + row as i32), row * 64 * across + column * 8)
            })
        })
    }
}
