use std::fmt;
use std::hash::{Hash, Hasher};

use trapped_knight_spiral::{Index, Point};

use crate::{Grid, TooFar};

/// How many of the first squares go into a fingerprint, beside a sample of later ones.
const FINGERPRINTED: u64 = 4096;

/// A board of your own: two functions that undo each other. Keep it in a `static`, and make a
/// [`Numbering`](crate::Numbering) or a [`Layout`](crate::Layout) from it.
///
/// ```
/// use trapped_knight_numbering::{CustomBoard, Index, Number, Numbering, Point};
///
/// /// Eight squares wide and endlessly high, numbered row by row.
/// static STRIP: CustomBoard = CustomBoard::new(
///     "strip",
///     |Index(index)| Point::new((index % 8) as i64, (index / 8) as i64),
///     |Point { x, y }| ((0..8).contains(&x) && y >= 0).then(|| Index((8 * y + x) as u64)),
/// );
///
/// let numbering = Numbering::from(&STRIP);
/// assert_eq!(numbering.square(Number(11)).unwrap().point, Point::new(2, 1));
/// ```
///
/// Checkpoints and journals know it by its name and a fingerprint of where it puts its first 4096
/// squares and a sample of later ones. So give it a new name if you change it only further out.
#[derive(Debug)]
pub struct CustomBoard {
    pub(crate) name: &'static str,
    pub(crate) grid: Grid,
    pub(crate) len: Option<u64>,
    pub(crate) point: fn(Index) -> Point,
    index: fn(Point) -> Option<Index>,
}

impl CustomBoard {
    /// The greatest coordinate, either way. A square beyond it is too far out, as one is whose
    /// number overflows.
    pub const MAX_COORDINATE: u64 = 1 << 33;

    /// An endless board of squares. `index` gives `None` for a point that is not on it.
    pub const fn new(
        name: &'static str,
        point: fn(Index) -> Point,
        index: fn(Point) -> Option<Index>,
    ) -> Self {
        Self { name, grid: Grid::Square, len: None, point, index }
    }

    /// The same board with only this many squares. A [`Numbering`](crate::Numbering) never asks
    /// for the point of a later one.
    #[must_use]
    pub const fn with_len(self, len: u64) -> Self {
        Self { len: Some(len), ..self }
    }

    /// The same board with cells of this shape.
    #[must_use]
    pub const fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    pub(crate) fn is_near(point: Point) -> bool {
        point.x.unsigned_abs().max(point.y.unsigned_abs()) <= Self::MAX_COORDINATE
    }

    pub(crate) fn index(&self, point: Point) -> Result<Option<Index>, TooFar> {
        if Self::is_near(point) { Ok((self.index)(point)) } else { Err(TooFar { point }) }
    }

    /// FNV-1a, by words. Stored files depend on it, so it never changes.
    pub(crate) fn fingerprint(&self) -> u64 {
        let later = (12..32).flat_map(|bits| (0..16).map(move |at| ((16 + at) << (bits - 4)) + at));
        let indices = (0..FINGERPRINTED).chain(later);
        let indices = indices.take_while(|&index| self.len.is_none_or(|len| index < len));
        let points = indices.map(|index| (self.point)(Index(index)));
        let shape = [self.len.unwrap_or(u64::MAX), (self.grid == Grid::Hex).into()];
        let words = points.flat_map(|point| [point.x as u64, point.y as u64]).chain(shape);
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
            (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(29)
        })
    }
}

impl PartialEq for CustomBoard {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.name == other.name && self.fingerprint() == other.fingerprint()
    }
}

impl Eq for CustomBoard {}

impl Hash for CustomBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Display for CustomBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
