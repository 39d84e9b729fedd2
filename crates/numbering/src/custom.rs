use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use trapped_knight_spiral::{Index, Point};

use crate::{Grid, TooFar};

/// How many of the first squares go into a fingerprint, beside a sample of later ones.
const FINGERPRINTED: u64 = 4096;

/// A board of your own: two functions that undo each other. Keep it in a `static`, and make a
/// [`Numbering`](crate::Numbering) or a [`Layout`](crate::Layout) from it. For closures that own data,
/// use [`Numbering::from_fns`](crate::Numbering::from_fns).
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
pub struct CustomBoard<F: ?Sized = Pair<fn(Index) -> Point, fn(Point) -> Option<Index>>> {
    pub(crate) name: &'static str,
    pub(crate) grid: Grid,
    pub(crate) len: Option<u64>,
    /// A random number that stands for a board of closures, in place of its fingerprint. Such a board
    /// may not be asked for squares that it lacks, and nothing else tells two closures apart.
    token: Option<u64>,
    functions: F,
}

/// The two functions of a [`CustomBoard`], of any type.
pub trait Functions: Send + Sync {
    /// The point at an index.
    fn point(&self, index: Index) -> Point;
    /// The index of a point, if it is on the board.
    fn index(&self, point: Point) -> Option<Index>;
}

/// A function from an index to a point, and one back.
#[derive(Debug)]
pub struct Pair<P, I> {
    point: P,
    index: I,
}

impl<P, I> Functions for Pair<P, I>
where
    P: Fn(Index) -> Point + Send + Sync,
    I: Fn(Point) -> Option<Index> + Send + Sync,
{
    fn point(&self, index: Index) -> Point {
        (self.point)(index)
    }

    fn index(&self, point: Point) -> Option<Index> {
        (self.index)(point)
    }
}

/// A board of your own, whatever its functions are.
pub(crate) type AnyBoard = CustomBoard<dyn Functions>;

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
        Self { name, grid: Grid::Square, len: None, token: None, functions: Pair { point, index } }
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
}

impl AnyBoard {
    /// It is never freed, which lets a [`Numbering`](crate::Numbering) be `Copy`.
    pub(crate) fn of_closures(
        name: &str,
        point: impl Fn(Index) -> Point + Send + Sync + 'static,
        index: impl Fn(Point) -> Option<Index> + Send + Sync + 'static,
    ) -> &'static Self {
        Box::leak(Box::new(CustomBoard {
            name: name.to_owned().leak(),
            grid: Grid::Square,
            len: None,
            token: Some(RandomState::new().hash_one(())),
            functions: Pair { point, index },
        }))
    }

    pub(crate) fn point(&self, index: Index) -> Point {
        self.functions.point(index)
    }

    pub(crate) fn index(&self, point: Point) -> Result<Option<Index>, TooFar> {
        if CustomBoard::is_near(point) {
            Ok(self.functions.index(point))
        } else {
            Err(TooFar { point })
        }
    }

    /// A hash of where some of its squares are. Stored files depend on it, so it never changes.
    pub(crate) fn fingerprint(&self) -> u64 {
        if let Some(token) = self.token {
            return token;
        }
        let later = (12..32).flat_map(|bits| (0..16).map(move |at| ((16 + at) << (bits - 4)) + at));
        let indices = (0..FINGERPRINTED).chain(later);
        let indices = indices.take_while(|&index| self.len.is_none_or(|len| index < len));
        let points = indices.map(|index| self.point(Index(index)));
        let shape = [self.len.unwrap_or(u64::MAX), (self.grid == Grid::Hex).into()];
        let words = points.flat_map(|point| [point.x as u64, point.y as u64]).chain(shape);
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
            (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(29)
        })
    }
}

impl PartialEq for AnyBoard {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
            || self.name == other.name && self.fingerprint() == other.fingerprint()
    }
}

impl Eq for AnyBoard {}

impl Hash for AnyBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<F: ?Sized> fmt::Debug for CustomBoard<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomBoard").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<F: ?Sized> fmt::Display for CustomBoard<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
