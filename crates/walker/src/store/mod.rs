//! Which squares a walk has used.
//!
//! A square is *blocked* once it has had all its visits. Blocked squares are bits in 8×8 blocks:
//! in a dense [`Window`] near the walker or in [`Cells`] round the origin, and in sparse [`Tiles`]
//! everywhere else.

mod cells;
mod cover;
mod sheet;
mod tally;
mod tiles;
mod window;

pub(crate) use cells::{Cells, Quad};
use sheet::Sheet;
pub(crate) use tally::{Counts, Tally};
use tiles::Tile;
pub(crate) use tiles::{TileKey, Tiles};
use trapped_knight_numbering::Point;
pub(crate) use window::Window;

/// A square's bit within its block: rows of 8 bits, from the bottom left.
#[inline]
pub(crate) fn block_bit(x: i64, y: i64) -> u64 {
    1 << ((y & 7) * 8 + (x & 7))
}

/// A generous count of the bytes that a hash map may soon hold: while one grows, its old table
/// and the new one of twice the size are both alive.
fn map_bytes<K, V>(map: &foldhash::HashMap<K, V>) -> usize {
    let table = map.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1);
    if map.len() > map.capacity() / 8 * 7 { 3 * table } else { table }
}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// Out of date wherever the window or the cells lie.
    pub(crate) tiles: Tiles,
    pub(crate) window: Window,
    /// While there are cells, the window lies nowhere.
    cells: Option<Cells>,
    /// Present when a square may be visited more than once.
    pub(crate) tally: Option<Tally>,
}

impl Store {
    pub(crate) fn new(reach: i64, visits: u8) -> Self {
        let tally = (visits > 1).then(|| Tally::new(visits));
        Self { tiles: Tiles::default(), window: Window::new(reach), cells: None, tally }
    }

    /// Brings the window to `point` if that is worth it, and says whether it is there. `now`
    /// counts steps.
    #[inline]
    pub(crate) fn focus(&mut self, point: Point, now: u64) -> bool {
        self.cells_round(point).is_none() && self.window.focus(point, now, &mut self.tiles)
    }

    /// Replaces the window with cells.
    pub(crate) fn use_cells(&mut self) {
        self.window.lift(&mut self.tiles);
        self.cells = Some(Cells::read(&self.tiles));
    }

    /// The cells, if there are any. They are given up once `point` is near their edge.
    #[inline]
    pub(crate) fn cells_round(&mut self, point: Point) -> Option<&mut Cells> {
        if let Some(cells) = self.cells.take_if(|_| Cells::room_round(point) < Cells::MARGIN) {
            cells.flush(&mut self.tiles);
        }
        self.cells.as_mut()
    }

    #[inline]
    pub(crate) fn is_blocked(&self, point: Point) -> bool {
        let block = self.window.sheet.block(point).unwrap_or_else(|| match &self.cells {
            Some(cells) if Cells::room_round(point) >= 0 => cells.block(point),
            _ => self.window.parked_block(point).unwrap_or_else(|| self.tiles.block(point)),
        });
        block & block_bit(point.x, point.y) != 0
    }

    #[inline]
    pub(crate) fn is_visited(&self, point: Point) -> bool {
        self.is_blocked(point) || self.tally.as_ref().is_some_and(|tally| tally.has(point))
    }

    /// Records a visit to a square that is not blocked. If the window has ever been focused, it
    /// must have been on the square that the move came from, so that no parked band misses it.
    #[inline]
    pub(crate) fn visit(&mut self, point: Point) {
        if self.tally.as_mut().is_none_or(|tally| tally.visit(point)) {
            match self.window.sheet.block_index(point) {
                Some(index) => self.window.sheet.blocks[index] |= block_bit(point.x, point.y),
                None => match &mut self.cells {
                    Some(cells) if Cells::room_round(point) >= 0 => _ = cells.set(point),
                    _ => self.tiles.set(point),
                },
            }
        }
    }

    /// Brings the tiles up to date.
    pub(crate) fn flush(&mut self) {
        self.window.flush(&mut self.tiles);
        self.cells.iter().for_each(|cells| cells.flush(&mut self.tiles));
    }

    pub(crate) fn bytes(&self) -> usize {
        let tally = self.tally.as_ref().map_or(0, Tally::bytes);
        let cells = self.cells.as_ref().map_or(0, |_| Cells::BYTES);
        self.tiles.bytes() + self.window.bytes() + cells + tally
    }
}
