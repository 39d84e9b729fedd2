use std::fmt;

use trapped_knight_spiral::{Index, Point};

use crate::{Board, TooFar};

/// The number written on a square: its [`Index`] plus the board's first number.
///
/// It is signed so that rules can compute with it; no square has a negative number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub i64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A square of a [`Numbering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Square {
    /// Where it is.
    pub point: Point,
    /// Its place in the board's order, from 0.
    pub index: Index,
    /// The number written on it.
    pub number: Number,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.number, self.point)
    }
}

/// A board with numbers on it, from 1 or 0, endless or up to a last number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbering {
    board: Board,
    from_zero: bool,
    last: Option<Number>,
}

impl Numbering {
    /// The whole board, numbered from 1.
    pub const fn new(board: Board) -> Self {
        Self { board, from_zero: false, last: None }
    }

    /// The same board, numbered from 0.
    #[must_use]
    pub const fn counting_from_zero(self) -> Self {
        Self { from_zero: true, ..self }
    }

    /// The same board without the squares above `last`.
    #[must_use]
    pub const fn ending_at(self, last: Number) -> Self {
        Self { last: Some(last), ..self }
    }

    /// The board.
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The number of the origin.
    #[inline]
    pub const fn first(&self) -> Number {
        Number(!self.from_zero as i64)
    }

    /// The highest number that exists, unless the board is endless.
    pub const fn last(&self) -> Option<Number> {
        self.last
    }

    #[inline]
    fn has(&self, number: Number) -> bool {
        number >= self.first() && self.last.is_none_or(|last| number <= last)
    }

    /// The square with this number, if there is one.
    pub fn square(&self, number: Number) -> Option<Square> {
        self.has(number).then(|| {
            let index = Index((number.0 - self.first().0) as u64);
            Square { point: self.board.point(index), index, number }
        })
    }

    /// The square at this point, if there is one.
    #[inline(always)]
    pub fn square_at(&self, point: Point) -> Result<Option<Square>, TooFar> {
        let index = match self.board.index(point) {
            Ok(Some(index)) => index,
            Ok(None) => return Ok(None),
            Err(TooFar { .. }) => Index(u64::MAX),
        };
        match self.first().0.checked_add_unsigned(index.0).map(Number) {
            Some(number) => Ok(self.has(number).then_some(Square { point, index, number })),
            None if self.last.is_some() => Ok(None),
            None => Err(TooFar { point }),
        }
    }

    /// Every square, in order of number.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let numbering = *self;
        (self.first().0..=i64::MAX).map_while(move |number| numbering.square(Number(number)))
    }
}
