use std::cmp::Ordering;
use std::fmt;

use trapped_knight_spiral::{Index, Point, Spiral};

use crate::custom::AnyBoard;
use crate::{Board, CustomBoard, Layout, Squares, TooFar};

/// The number written on a square: its [`Index`] plus the board's first number.
///
/// It is signed so that rules can compute with it; no square has a negative number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Number(pub i64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A square of a [`Numbering`]. Squares are ordered by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// Where it is.
    pub point: Point,
    /// Its place in the board's order, from 0.
    pub index: Index,
    /// The number written on it.
    pub number: Number,
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.number, self.index, self.point).cmp(&(other.number, other.index, other.point))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} at {}", self.number, self.point))
    }
}

/// A board with numbers on it, from any first number, endless or up to a last number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbering {
    layout: Layout,
    first: Number,
    /// The number that it was told to end at.
    end: Option<Number>,
    /// The highest number that a square may have: the least of `end`, the number of the board's own last
    /// square, and what 64 bits can hold.
    highest: Number,
}

impl Numbering {
    /// The whole board, numbered from 1. It takes a [`Board`], a [`Spiral`] or a [`CustomBoard`].
    pub fn new(board: impl Into<Layout>) -> Self {
        Self { layout: board.into(), first: Number(1), end: None, highest: Number(i64::MAX) }
            .with_its_last()
    }

    /// A board of your own, numbered from 1, from two closures that undo each other. `index` gives
    /// `None` for a point that is not on the board.
    ///
    /// If the board is finite, say where it ends with [`ending_at`](Self::ending_at), and `point` will
    /// never be asked for a later square. The closures and what they own are kept until the process
    /// ends, so make each board once. A checkpoint resumes only on this very board; one that must
    /// outlast the process needs a [`CustomBoard`].
    pub fn from_fns(
        name: &str,
        point: impl Fn(Index) -> Point + Send + Sync + 'static,
        index: impl Fn(Point) -> Option<Index> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Layout::Custom(AnyBoard::of_closures(name, point, index)))
    }

    /// The same board, numbered from 0.
    #[must_use]
    pub const fn counting_from_zero(self) -> Self {
        Self { first: Number(0), ..self }.with_its_last()
    }

    /// The same board, numbered from `first`. `None` if that is negative.
    pub const fn counting_from(self, first: Number) -> Option<Self> {
        if first.0 < 0 { None } else { Some(Self { first, ..self }.with_its_last()) }
    }

    /// The same board without the squares above `last`.
    #[must_use]
    pub const fn ending_at(self, last: Number) -> Self {
        Self { end: Some(last), ..self }.with_its_last()
    }

    const fn with_its_last(self) -> Self {
        let own = match self.own_len() {
            Some(len) => (self.first.0 - 1).saturating_add_unsigned(len),
            None => i64::MAX,
        };
        match self.end {
            Some(end) if end.0 < own => Self { highest: end, ..self },
            _ => Self { highest: Number(own), ..self },
        }
    }

    /// How many squares a board of the user's own says that it has.
    const fn own_len(&self) -> Option<u64> {
        if let Layout::Custom(custom) = self.layout { custom.len } else { None }
    }

    /// The board, whether or not it has a name.
    #[inline]
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// The number of the first square, which on the named boards is the origin.
    #[inline]
    pub const fn first(&self) -> Number {
        self.first
    }

    /// The highest number that exists, unless the board is endless.
    #[inline]
    pub const fn last(&self) -> Option<Number> {
        if self.end.is_some() || self.own_len().is_some() { Some(self.highest) } else { None }
    }

    #[inline]
    fn has(&self, number: Number) -> bool {
        number >= self.first && number <= self.highest
    }

    /// The square with this number, if there is one.
    #[inline]
    pub fn square(&self, number: Number) -> Option<Square> {
        let index = self.has(number).then(|| Index((number.0 - self.first.0) as u64))?;
        let point = self.layout.point(index);
        CustomBoard::is_near(point).then_some(Square { point, index, number })
    }

    /// The square at this point, if there is one.
    #[inline(always)]
    pub fn square_at(&self, point: Point) -> Result<Option<Square>, TooFar> {
        let index = match self.layout.index(point) {
            Ok(Some(index)) => index,
            Ok(None) => return Ok(None),
            Err(TooFar { .. }) => Index(u64::MAX),
        };
        match self.first().0.checked_add_unsigned(index.0).map(Number) {
            Some(number) => Ok(self.has(number).then_some(Square { point, index, number })),
            None if self.last().is_some() => Ok(None),
            None => Err(TooFar { point }),
        }
    }

    /// Every square, in order of number.
    pub fn squares(&self) -> Squares {
        Squares::of(*self)
    }
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new(Board::default())
    }
}

impl From<Board> for Numbering {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl From<Spiral> for Numbering {
    fn from(spiral: Spiral) -> Self {
        Self::new(spiral)
    }
}

impl From<&'static CustomBoard> for Numbering {
    fn from(custom: &'static CustomBoard) -> Self {
        Self::new(custom)
    }
}
