//! A dense copy of the tiles round the walker, so that a probe needs no look-up.

use trapped_knight_numbering::Point;

use super::cover::Cover;
use super::{Tile, TileKey, Tiles};

/// The side in tiles of the window that follows a compact piece, and of the largest (under 1 MB)
/// that holds its whole walk.
const SMALLEST: usize = 2;
const LARGEST_WHOLE: usize = 43;
const MAX_REACH: i64 = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// Rows of blocks from the bottom left, and one spare row and block for kernels to overrun.
    pub(crate) blocks: Vec<u64>,
    /// The smallest window moves often, so it keeps its old blocks to use again.
    spare: Vec<u64>,
    /// The bottom left square, which is also that of a tile.
    pub(crate) origin: Point,
    /// In squares; 0 until the window is first placed.
    pub(crate) side: u64,
    /// How far from the edge the walker must be for the window to serve it.
    pub(crate) margin: u64,
    reach: i64,
    /// The step from which a large window has been paid for. Copying a tile costs about as much as
    /// a step without the window, and waiting keeps a walker that runs straight out of one from
    /// paying for it at every step.
    large_from: u64,
}

impl Window {
    /// Pieces up to this reach have a margin of one block, which covers their targets' targets.
    pub(crate) const COMPACT_REACH: i64 = 3;

    pub(super) fn new(reach: i64) -> Self {
        let margin = if reach <= Self::COMPACT_REACH { 8 } else { reach as u64 };
        let large_from =
            if reach <= MAX_REACH { tiles_for_wide(reach).pow(2) as u64 } else { u64::MAX };
        Self {
            blocks: Vec::new(),
            spare: Vec::new(),
            origin: Point::ORIGIN,
            side: 0,
            margin,
            reach,
            large_from,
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

    /// Whether it lies round the origin, to hold a compact piece's whole walk.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.side > 64 * SMALLEST as u64
    }

    /// Comes to `point` if that is worth it, and says whether it is there. `now` counts steps.
    #[inline]
    pub(super) fn focus(&mut self, point: Point, now: u64, tiles: &mut Tiles) -> bool {
        if !self.surrounds(point) {
            self.follow(point, now, tiles);
        }
        self.surrounds(point)
    }

    fn follow(&mut self, point: Point, now: u64, tiles: &mut Tiles) {
        let radius = point.x.unsigned_abs().max(point.y.unsigned_abs());
        let whole = ((radius as usize * 3 / 64 + 2) | 1).min(LARGEST_WHOLE);
        // A walk that has filled much of the board round the origin goes on circling it.
        let is_circling = radius + 64 < 32 * whole as u64 && now >= radius * radius / 2;
        let (centre, across, cost) =
            match (self.reach <= Self::COMPACT_REACH, now >= self.large_from) {
                (true, true) if is_circling => (Point::ORIGIN, whole, 64 * whole.pow(2)),
                (true, _) => return self.move_to(point, SMALLEST, tiles),
                (false, true) => {
                    (point, tiles_for_wide(self.reach), tiles_for_wide(self.reach).pow(2))
                }
                (false, false) => return,
            };
        self.large_from = now.saturating_add(cost as u64);
        self.move_to(centre, across, tiles);
    }

    /// Tiles that stay in the window are copied across, and never go through `tiles`.
    fn move_to(&mut self, centre: Point, across: usize, tiles: &mut Tiles) {
        let (old, stride) = (self.cover(), 8 * across);
        self.side = 64 * across as u64;
        let corner = |centre: i64| (centre + 32 - self.side as i64 / 2) & !63;
        self.origin = Point::new(corner(centre.x), corner(centre.y));
        let (new, is_zeroed) = (self.cover(), across != SMALLEST || self.spare.is_empty());
        let mut blocks = if is_zeroed {
            vec![0; stride * stride + stride + 1]
        } else {
            std::mem::take(&mut self.spare)
        };
        for (key, first) in new.tiles() {
            match old.first_block(key) {
                Some(old_first) => {
                    new.copy(&self.blocks[old_first..], 8 * old.across, &mut blocks[first..])
                }
                None => match tiles.get(key) {
                    Some(Tile::Mixed(tile)) => new.copy(&tile[..], 8, &mut blocks[first..]),
                    Some(&Tile::Uniform(block)) => new.copy(&[block; 8], 0, &mut blocks[first..]),
                    Some(tile) => new.copy(&tile.unpack(), 8, &mut blocks[first..]),
                    None if is_zeroed => {}
                    None => new.copy(&[0; 8], 0, &mut blocks[first..]),
                },
            }
        }
        self.write_back(old, old.tiles().filter(|&(key, _)| new.first_block(key).is_none()), tiles);
        let old_blocks = std::mem::replace(&mut self.blocks, blocks);
        if old.across == SMALLEST {
            self.spare = old_blocks;
        }
    }

    /// Puts its squares back in the tiles, and lies nowhere until it is next focused.
    pub(super) fn lift(&mut self, tiles: &mut Tiles) {
        self.flush(tiles);
        (self.blocks, self.side) = (Vec::new(), 0);
    }

    pub(super) fn flush(&self, tiles: &mut Tiles) {
        self.write_back(self.cover(), self.cover().tiles(), tiles);
    }

    fn write_back(
        &self,
        cover: Cover,
        places: impl Iterator<Item = (TileKey, usize)>,
        tiles: &mut Tiles,
    ) {
        for (key, first) in places {
            let row = |row: usize| {
                *self.blocks[first + row * 8 * cover.across..]
                    .first_chunk()
                    .expect("a tile is inside")
            };
            let rows: [[u64; 8]; 8] =
                [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)];
            tiles.put(key, rows.as_flattened().try_into().expect("8 × 8 blocks"));
        }
    }

    fn cover(&self) -> Cover {
        Cover { corner: Tiles::locate(self.origin).0, across: self.side as usize / 64 }
    }
}

/// The side in tiles for a wide piece. An odd width keeps a column of blocks from sharing one
/// cache set.
fn tiles_for_wide(reach: i64) -> usize {
    (reach as usize * 3 / 8).clamp(3, 255) | 1
}
