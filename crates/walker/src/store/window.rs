//! Keeps a [`Sheet`] under the walker, in one of four shapes.
//!
//! A wide piece gets a square to match its reach. A compact piece gets a small square that follows
//! it, a large one that holds its whole walk round the origin, or else, once that walk is too large,
//! *bands* along its rim. A band is parked between laps, so its tiles are seldom copied.

use trapped_knight_numbering::Point;

use super::cover::Cover;
use super::{Sheet, Tiles};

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
    pub(crate) sheet: Sheet,
    /// Bands, the least recently used first. They are out of date only where `sheet` lies.
    parked: Vec<Sheet>,
    /// The small square moves often, so it keeps its old blocks to use again.
    spare: Vec<u64>,
    /// How far from the edge the walker must be for the window to serve it.
    margin: i64,
    reach: i64,
    /// The small square's last move, in tiles, and how many times in a row it has made it.
    trend: ((i32, i32), u32),
    /// The step from which a large sheet has been paid for. Copying a tile costs about as much as
    /// a step without the window, and waiting keeps a walker that runs straight out of one from
    /// paying for it at every step.
    large_from: u64,
}

fn is_band(cover: Cover) -> bool {
    cover.across != cover.up
}

impl Window {
    /// Pieces up to this reach have a margin of one block, which covers their targets' targets.
    pub(crate) const COMPACT_REACH: i64 = 3;

    pub(super) fn new(reach: i64) -> Self {
        let large_from =
            if reach <= MAX_REACH { tiles_for_wide(reach).pow(2) as u64 } else { u64::MAX };
        Self {
            sheet: Sheet::default(),
            parked: Vec::new(),
            spare: Vec::new(),
            margin: if reach <= Self::COMPACT_REACH { 8 } else { reach },
            reach,
            trend: Default::default(),
            large_from,
        }
    }

    /// Whether `point` is inside by the margin.
    #[inline]
    pub(crate) fn surrounds(&self, point: Point) -> bool {
        self.sheet.surrounds(point, self.margin)
    }

    /// For a compact piece, whether it holds the whole walk.
    #[inline]
    pub(crate) fn is_large_square(&self) -> bool {
        self.sheet.cover.across.min(self.sheet.cover.up) > SMALLEST
    }

    /// The block of a point in a parked band.
    pub(super) fn parked_block(&self, point: Point) -> Option<u64> {
        self.parked.iter().find_map(|band| band.block(point))
    }

    /// Comes to `point` if that is worth it, and says whether it is there. `now` counts steps.
    #[inline]
    pub(super) fn focus(&mut self, point: Point, now: u64, tiles: &mut Tiles) -> bool {
        self.surrounds(point) || self.follow(point, now, tiles)
    }

    /// Tiles that stay in the window are copied across, and never go through `tiles`.
    fn follow(&mut self, point: Point, now: u64, tiles: &mut Tiles) -> bool {
        self.update_parked();
        let new = match self.parked.iter().position(|band| band.surrounds(point, self.margin)) {
            Some(found) => self.parked.remove(found),
            None => match self.next_cover(point, now) {
                Some(cover) => self.load(cover, point, tiles),
                None => return false,
            },
        };
        let old = std::mem::replace(&mut self.sheet, new);
        if is_band(old.cover) {
            self.parked.push(old);
        } else {
            old.write_back(tiles, self.sheet.cover);
            if old.cover.across == SMALLEST {
                self.spare = old.blocks;
            }
        }
        self.surrounds(point)
    }

    fn next_cover(&mut self, point: Point, now: u64) -> Option<Cover> {
        let radius = point.x.unsigned_abs().max(point.y.unsigned_abs());
        let whole = ((radius as usize * 3 / 64 + 2) | 1).min(LARGEST_WHOLE);
        // A walk that has filled much of the board round the origin goes on circling it.
        let is_circling = now >= radius.saturating_mul(radius) / 2;
        let (small, old) = (Cover::round(point, SMALLEST), self.sheet.cover.corner);
        let shift @ (dx, dy) = (small.corner.0 - old.0, small.corner.1 - old.1);
        let moves = if shift == self.trend.0 { self.trend.1.saturating_add(1) } else { 1 };
        self.trend = (shift, moves);
        let (cover, steps_per_tile) =
            match (self.reach <= Self::COMPACT_REACH, now >= self.large_from) {
                (true, true) if is_circling && radius + 64 < 32 * whole as u64 => {
                    (Cover::round(Point::ORIGIN, whole), 64)
                }
                (true, true)
                    if is_circling && moves >= MOVES_BEFORE_BAND && (dx == 0 || dy == 0) =>
                {
                    (small.lengthened(point, dx == 0, BAND_LENGTH), 4)
                }
                (true, _) => return Some(small),
                (false, true) => (Cover::round(point, tiles_for_wide(self.reach)), 1),
                (false, false) => return None,
            };
        self.large_from = now.saturating_add((steps_per_tile * cover.across * cover.up) as u64);
        Some(cover)
    }

    fn load(&mut self, cover: Cover, point: Point, tiles: &mut Tiles) -> Sheet {
        if is_band(cover) {
            // The rim has moved out of a band that lies the same way, for good.
            let is_left =
                |band: &mut Sheet| band.cover.up == cover.up && band.surrounds(point, -64);
            let mut dropped: Vec<Sheet> = self.parked.extract_if(.., is_left).collect();
            dropped.extend(self.parked.drain(..self.parked.len().saturating_sub(MAX_PARKED)));
            dropped.iter().for_each(|band| band.write_back(tiles, Cover::default()));
        }
        let is_small = cover.across.max(cover.up) == SMALLEST;
        let spare = if is_small { std::mem::take(&mut self.spare) } else { Vec::new() };
        let mut sheet = Sheet::load(cover, &self.sheet, tiles, spare);
        self.parked.iter().for_each(|band| sheet.update(band));
        sheet
    }

    fn update_parked(&mut self) {
        self.parked.iter_mut().for_each(|band| band.update(&self.sheet));
    }

    /// Brings the tiles up to date.
    pub(super) fn flush(&mut self, tiles: &mut Tiles) {
        self.update_parked();
        for sheet in self.parked.iter().chain([&self.sheet]) {
            sheet.write_back(tiles, Cover::default());
        }
    }

    /// Puts all its squares back in the tiles, and lies nowhere until it is next focused.
    pub(super) fn lift(&mut self, tiles: &mut Tiles) {
        self.flush(tiles);
        (self.sheet, self.parked) = Default::default();
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |sheet: &Sheet| size_of_val(&sheet.blocks[..]);
        // While the window moves, its old and new sheets are both alive.
        2 * bytes(&self.sheet) + self.parked.iter().map(bytes).sum::<usize>()
    }
}

/// The side in tiles for a wide piece. An odd width keeps a column of blocks from sharing one
/// cache set.
fn tiles_for_wide(reach: i64) -> usize {
    (reach as usize * 3 / 8).clamp(3, 255) | 1
}
