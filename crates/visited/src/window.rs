//! Keeps a [`Bitmap`] under the walker, in one of four shapes.
//!
//! A walker with long moves gets a square to match. One with short moves gets a small square that follows
//! it, a large one that holds its whole walk round the origin, or else, once that walk is too large,
//! *bands* along its rim. A band is parked between laps, so its tiles are seldom copied.

use trapped_knight_spiral::{Offset, Point};

use crate::dense::{Bitmap, SHORT_LEAP};
use crate::rect::TileRect;
use crate::tiles::Tiles;

/// The side in tiles of the small square, and of the largest (under 1 MB) that holds a whole walk.
const SMALLEST: usize = 2;
const LARGEST_WHOLE: usize = 43;
const MAX_REACH: i64 = 2000;
/// A band is as thick as the small square, and serves this many tiles of the rim.
const BAND_LENGTH: usize = 64;
/// A rim runs along an axis if the small square moves straight along it so many times in a row.
const MOVES_BEFORE_BAND: u32 = 4;
/// About 18 MB, and enough for a rim 250,000 squares across.
const MAX_PARKED: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// Empty while the window lies nowhere.
    pub(crate) bitmap: Bitmap,
    /// Bands, the least recently used first. They are out of date only where `bitmap` lies.
    parked: Vec<Bitmap>,
    /// The small square moves often, so it keeps its old blocks to use again.
    spare: Vec<u64>,
    /// How far from the edge the walker must be for the window to serve it.
    pub(crate) margin: i64,
    /// What is that far inside.
    inner: Area,
    pub(crate) reach: i64,
    trend: Trend,
    /// The step from which a large bitmap has been paid for. Copying a tile costs about as much as
    /// a step without the window, and waiting keeps a walker that runs straight out of one from
    /// paying for it at every step.
    large_from: u64,
    /// The latest step at which it served the walker.
    served_at: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Area {
    corner: Point,
    width: u64,
    height: u64,
}

/// How the small square has been moving.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    /// Its last move, in tiles.
    shift: (i32, i32),
    /// How many times in a row it has made that move.
    moves: u32,
}

fn is_band(rect: TileRect) -> bool {
    rect.across != rect.up
}

impl Window {
    pub(crate) fn new(reach: i64) -> Self {
        // No walk begins with a large bitmap.
        let large_from = if reach <= MAX_REACH { 1 } else { u64::MAX };
        Self {
            bitmap: Bitmap::default(),
            parked: Vec::new(),
            spare: Vec::new(),
            margin: if reach <= SHORT_LEAP { 8 } else { reach },
            inner: Default::default(),
            reach,
            trend: Default::default(),
            large_from,
            served_at: 0,
        }
    }

    /// Whether `point` is inside by the margin.
    #[inline(always)]
    pub(crate) fn surrounds(&self, point: Point) -> bool {
        let Area { corner, width, height } = self.inner;
        (point.x.wrapping_sub(corner.x) as u64) < width
            && (point.y.wrapping_sub(corner.y) as u64) < height
    }

    /// The same, for the walker. `now` counts steps.
    #[inline(always)]
    pub(crate) fn serves(&mut self, point: Point, now: u64) -> bool {
        let serves = self.surrounds(point);
        if serves {
            self.served_at = now;
        }
        serves
    }

    /// The block of a point in a parked band.
    pub(crate) fn parked_block(&self, point: Point) -> Option<u64> {
        self.parked.iter().find_map(|band| band.block(point))
    }

    /// Keeps the parked bands up to date with a point that the bitmap does not have.
    pub(crate) fn set_in_parked(&mut self, point: Point) {
        self.parked.iter_mut().for_each(|band| _ = band.set(point));
    }

    /// Comes to `point` if that is worth it, and says whether it is there. `now` counts steps.
    #[inline]
    pub(crate) fn focus(&mut self, point: Point, now: u64, tiles: &mut Tiles) -> bool {
        self.serves(point, now) || self.follow(point, now, tiles)
    }

    /// Tiles that stay in the window are copied across, and never go through `tiles`.
    fn follow(&mut self, point: Point, now: u64, tiles: &mut Tiles) -> bool {
        self.update_parked();
        let new = match self.parked.iter().position(|band| band.surrounds(point, self.margin)) {
            Some(found) => self.parked.remove(found),
            None => match self.next_rect(point, now) {
                Some(rect) => self.load(rect, point, tiles),
                None => return false,
            },
        };
        let (width, height) = new.size();
        let margin = self.margin;
        let inside = |side: i64| (side - 2 * margin).max(0) as u64;
        let corner = new.origin() + Offset::new(margin, margin);
        self.inner = Area { corner, width: inside(width), height: inside(height) };
        let old = std::mem::replace(&mut self.bitmap, new);
        if is_band(old.rect) {
            self.parked.push(old);
        } else {
            old.write_back(tiles, self.bitmap.rect);
            if old.rect.across == SMALLEST {
                self.spare = old.blocks;
            }
        }
        self.serves(point, now)
    }

    fn next_rect(&mut self, point: Point, now: u64) -> Option<TileRect> {
        let radius = point.x.unsigned_abs().max(point.y.unsigned_abs());
        let whole = ((radius as usize * 3 / 64 + 2) | 1).min(LARGEST_WHOLE);
        // A walk that has filled much of the board round the origin goes on circling it.
        let is_circling = now >= radius.saturating_mul(radius) / 2;
        let small = TileRect::round(point, SMALLEST);
        let old = self.bitmap.rect.corner;
        let shift @ (dx, dy) = (small.corner.0 - old.0, small.corner.1 - old.1);
        let moves = if shift == self.trend.shift { self.trend.moves.saturating_add(1) } else { 1 };
        self.trend = Trend { shift, moves };
        let wide = tiles_for_wide(self.reach);
        let (rect, steps_per_tile) = match (self.reach <= SHORT_LEAP, now >= self.large_from) {
            (true, true) if is_circling && radius + 64 < 32 * whole as u64 => {
                (TileRect::round(Point::ORIGIN, whole), 64)
            }
            (true, true) if is_circling && moves >= MOVES_BEFORE_BAND && (dx == 0 || dy == 0) => {
                (small.lengthened(point, dx == 0, BAND_LENGTH), 4)
            }
            (true, _) => return Some(small),
            // A walker that strays for a few steps is often back before the move could pay.
            (false, true) if now.abs_diff(self.served_at) >= (wide * wide / 4) as u64 => {
                (TileRect::round(point, wide), 1)
            }
            (false, _) => return None,
        };
        self.large_from = now.saturating_add((steps_per_tile * rect.across * rect.up) as u64);
        Some(rect)
    }

    fn load(&mut self, rect: TileRect, point: Point, tiles: &mut Tiles) -> Bitmap {
        if is_band(rect) {
            // The rim has moved out of a band that lies the same way, for good.
            let is_left = |band: &mut Bitmap| band.rect.up == rect.up && band.surrounds(point, -64);
            let mut dropped: Vec<Bitmap> = self.parked.extract_if(.., is_left).collect();
            dropped.extend(self.parked.drain(..self.parked.len().saturating_sub(MAX_PARKED)));
            dropped.iter().for_each(|band| band.write_back(tiles, TileRect::default()));
        }
        let is_small = rect.across.max(rect.up) == SMALLEST;
        let spare = if is_small { std::mem::take(&mut self.spare) } else { Vec::new() };
        let mut bitmap = Bitmap::load(rect, &self.bitmap, tiles, spare);
        self.parked.iter().for_each(|band| bitmap.update(band));
        bitmap
    }

    fn update_parked(&mut self) {
        self.parked.iter_mut().for_each(|band| band.update(&self.bitmap));
    }

    /// Brings the tiles up to date.
    pub(crate) fn flush(&mut self, tiles: &mut Tiles) {
        self.update_parked();
        for bitmap in self.parked.iter().chain([&self.bitmap]) {
            bitmap.write_back(tiles, TileRect::default());
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |bitmap: &Bitmap| size_of_val(&bitmap.blocks[..]);
        // While the window moves, its old and new bitmaps are both alive.
        2 * bytes(&self.bitmap) + self.parked.iter().map(bytes).sum::<usize>()
    }
}

/// The side in tiles for long moves. An odd width keeps a column of blocks from sharing one
/// cache set.
fn tiles_for_wide(reach: i64) -> usize {
    (reach as usize * 3 / 8).clamp(3, 255) | 1
}
