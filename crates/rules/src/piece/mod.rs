//! What a piece can reach.

mod names;
#[cfg(feature = "parse")]
mod parse;
mod pattern;

pub use pattern::PiecePattern;
use trapped_knight_numbering::{Grid, Offset};

use crate::EvalError;

/// A piece cannot be made.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PieceError {
    /// The leap is `(0,0)`.
    #[error("the leaper (0,0) does not move")]
    NoMove,
    /// The leap is longer than [`Piece::MAX_LEAP`].
    #[error("a leap may be at most {} squares long", Piece::MAX_LEAP)]
    TooLong,
    /// The piece has more than [`Piece::MAX_MOVES`] moves.
    #[error("a piece may have at most {} moves", Piece::MAX_MOVES)]
    TooManyMoves,
    /// No piece has this name.
    #[error("no piece is called `{0}`")]
    UnknownName(String),
    /// This name belongs to a piece for square cells.
    #[error(
        "`{0}` has no meaning on the hex board; use `knight`, a leaper `(a,b)` or `rider(a,b)`"
    )]
    NotHexagonal(String),
    /// A piece for squares was joined to one for hexagons.
    #[error("pieces for square and hexagonal cells cannot be joined")]
    MixedGrids,
    /// The length of a leap could not be computed.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// The radius is not from 1 to [`Piece::MAX_BLOCK`].
    #[error(
        "a block's radius must be from 1 to {}; for a larger one, give `anywhere` a reach",
        Piece::MAX_BLOCK
    )]
    Block,
    /// The text is not a piece, for this reason.
    #[error("{0}")]
    Malformed(String),
}

/// The same as its display, so that it is readable when `main` returns it.
impl std::fmt::Debug for PieceError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// Leaps, lines to ride along, or every square at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    grid: Grid,
    moves: Vec<Offset>,
    lines: Vec<Offset>,
    goes_anywhere: bool,
    /// The radius of a block that is among the moves, if it was asked for as one; otherwise 0.
    block: i64,
    // These two are worked out once from the fields above, since they are asked for often.
    longest_leap: i64,
    is_symmetric: bool,
}

/// A move and its images under the grid's symmetries, with repeats.
fn images(grid: Grid, Offset { dx, dy }: Offset) -> impl Iterator<Item = Offset> {
    let rotate = move |&Offset { dx, dy }: &Offset| {
        Some(Offset::new(-dy, if grid == Grid::Hex { dx + dy } else { dx }))
    };
    let turns = move |first| std::iter::successors(Some(first), rotate).take(6);
    turns(Offset::new(dx, dy)).chain(turns(Offset::new(dy, dx)))
}

fn checked(offset: Offset) -> Result<Offset, PieceError> {
    match offset.dx.unsigned_abs().max(offset.dy.unsigned_abs()) {
        0 => Err(PieceError::NoMove),
        length if length > Piece::MAX_LEAP as u64 => Err(PieceError::TooLong),
        _ => Ok(offset),
    }
}

impl Piece {
    /// The longest leap along one axis.
    pub const MAX_LEAP: i64 = 1_000_000_000;
    /// The most moves and lines that a piece may have.
    pub const MAX_MOVES: usize = 4096;
    /// The greatest radius of a [`block`](Self::block).
    pub const MAX_BLOCK: i64 = 31;

    /// The chess knight.
    pub fn knight() -> Self {
        Self::leaper(Grid::Square, 1, 2).expect("the knight's leap is valid")
    }

    /// The leaper `(a, b)` with all the grid's symmetries: 8 on squares and 12 on hexagons.
    pub fn leaper(grid: Grid, a: i64, b: i64) -> Result<Self, PieceError> {
        let moves = images(grid, checked(Offset::new(a, b))?).collect();
        Self { moves, ..Self::motionless(grid) }.tidied()
    }

    /// The piece that repeats the leap `(a, b)` along a line, in each of the leaper's directions.
    pub fn rider(grid: Grid, a: i64, b: i64) -> Result<Self, PieceError> {
        Self { lines: Self::leaper(grid, a, b)?.moves, ..Self::motionless(grid) }.tidied()
    }

    /// The piece on squares that reaches every one up to `radius` away in x and in y.
    pub fn block(radius: i64) -> Result<Self, PieceError> {
        if !(1..=Self::MAX_BLOCK).contains(&radius) {
            return Err(PieceError::Block);
        }
        let all = (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)));
        let piece = Self::from_moves(Grid::Square, all.filter(|&offset| offset != (0, 0)))?;
        // The smallest block is the king.
        Ok(Self { block: if radius > 1 { radius } else { 0 }, ..piece })
    }

    /// The piece that reaches every square of the board.
    pub fn anywhere(grid: Grid) -> Self {
        Self { goes_anywhere: true, ..Self::motionless(grid) }
    }

    /// The piece with exactly these moves. No others are added for symmetry.
    pub fn from_moves(
        grid: Grid,
        moves: impl IntoIterator<Item = impl Into<Offset>>,
    ) -> Result<Self, PieceError> {
        let moves = moves.into_iter().map(|offset| checked(offset.into()));
        Self { moves: moves.collect::<Result<_, _>>()?, ..Self::motionless(grid) }.tidied()
    }

    /// The piece that moves as either of these two.
    pub fn union(mut self, other: &Self) -> Result<Self, PieceError> {
        if self.grid != other.grid {
            return Err(PieceError::MixedGrids);
        }
        self.moves.extend(&other.moves);
        self.lines.extend(&other.lines);
        self.goes_anywhere |= other.goes_anywhere;
        self.block = self.block.max(other.block);
        self.tidied()
    }

    fn motionless(grid: Grid) -> Self {
        Self {
            grid,
            moves: Vec::new(),
            lines: Vec::new(),
            goes_anywhere: false,
            block: 0,
            longest_leap: 1,
            is_symmetric: true,
        }
    }

    fn tidied(mut self) -> Result<Self, PieceError> {
        for offsets in [&mut self.moves, &mut self.lines] {
            offsets.sort();
            offsets.dedup();
        }
        if self.moves.len() + self.lines.len() > Self::MAX_MOVES {
            return Err(PieceError::TooManyMoves);
        }
        let lengths = self.moves.iter().chain(&self.lines).map(|m| m.dx.abs().max(m.dy.abs()));
        self.longest_leap =
            lengths.max().or(self.goes_anywhere.then_some(1)).ok_or(PieceError::NoMove)?;
        self.is_symmetric = self.moves.iter().all(|&offset| self.has_images_of(offset));
        Ok(self)
    }

    fn has_images_of(&self, offset: Offset) -> bool {
        images(self.grid, offset).all(|image| self.moves.binary_search(&image).is_ok())
    }

    fn join(mut parts: impl Iterator<Item = Result<Self, PieceError>>) -> Result<Self, PieceError> {
        let first = parts.next().ok_or(PieceError::NoMove)??;
        parts.try_fold(first, |piece, part| piece.union(&part?))
    }

    /// The cells that it moves on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its single leaps, in order of dx and then dy. Its [`lines`](Self::lines) are not among them.
    #[inline]
    pub fn moves(&self) -> &[Offset] {
        &self.moves
    }

    /// The leap that it repeats along each of its lines, in the same order.
    pub fn lines(&self) -> &[Offset] {
        &self.lines
    }

    /// Whether it reaches every square.
    pub fn goes_anywhere(&self) -> bool {
        self.goes_anywhere
    }

    /// Whether it has lines or goes anywhere, and so has no end of targets.
    #[inline]
    pub fn is_endless(&self) -> bool {
        self.goes_anywhere || !self.lines.is_empty()
    }

    /// Whether it is a leaper or several, and nothing else: it has only its [`moves`](Self::moves),
    /// each in every direction that the grid's symmetries give.
    pub fn is_leaper(&self) -> bool {
        // Every field is named, so that a new kind of move cannot be overlooked here.
        let Self {
            grid: _,
            moves: _,
            lines,
            goes_anywhere,
            block: _,
            longest_leap: _,
            is_symmetric,
        } = self;
        lines.is_empty() && !goes_anywhere && *is_symmetric
    }

    /// The radius, if it is a [`block`](Self::block) wider than the king, and nothing else.
    pub fn block_radius(&self) -> Option<i64> {
        Some(self.block).filter(|&radius| radius == self.longest_leap && !self.is_endless())
    }

    /// Whether one move can take it by this offset, if nothing is in the way. A rider may leap at
    /// most `reach` times, and `anywhere` go that far in x and in y.
    pub(crate) fn can_move(&self, offset: Offset, reach: u64) -> bool {
        let is_along = |line: &Offset| {
            let leaps = if line.dx == 0 { offset.dy / line.dy } else { offset.dx / line.dx };
            leaps > 0
                && leaps as u64 <= reach
                && line.dx.checked_mul(leaps) == Some(offset.dx)
                && line.dy.checked_mul(leaps) == Some(offset.dy)
        };
        let length = offset.dx.unsigned_abs().max(offset.dy.unsigned_abs());
        self.goes_anywhere && (1..=reach).contains(&length)
            || self.moves.binary_search(&offset).is_ok()
            || self.lines.iter().any(is_along)
    }

    /// The most that one leap changes x or y. For `anywhere` it is 1.
    #[inline]
    pub fn longest_leap(&self) -> i64 {
        self.longest_leap
    }
}
