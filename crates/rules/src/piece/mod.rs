use std::fmt;

use trapped_knight_numbering::{Grid, Offset};

use crate::{EvalError, Expr};

type Leap = (i64, i64);

const KNIGHT: Leap = (1, 2);

pub(crate) const NAMED: [(&str, &[Leap]); 9] = [
    ("knight", &[KNIGHT]),
    ("king", &[(0, 1), (1, 1)]),
    ("wazir", &[(0, 1)]),
    ("ferz", &[(1, 1)]),
    ("dabbaba", &[(0, 2)]),
    ("alfil", &[(2, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
];

/// A piece cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("`{0}` has no meaning on the hex board; use `knight` or a leaper `(a,b)`")]
    NotHexagonal(String),
    /// A piece for squares was joined to one for hexagons.
    #[error("pieces for square and hexagonal cells cannot be joined")]
    MixedGrids,
    /// The length of a leap could not be computed.
    #[error(transparent)]
    Eval(#[from] EvalError),
}

/// A set of leaps, each taken in every direction that the grid's symmetries give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    grid: Grid,
    leaps: Vec<Leap>,
    moves: Vec<Offset>,
}

impl Piece {
    /// The longest leap along one axis.
    pub const MAX_LEAP: i64 = 1_000_000_000;
    /// The most moves that a piece may have.
    pub const MAX_MOVES: usize = 4096;

    /// The chess knight.
    pub fn knight() -> Self {
        Self::leaper(Grid::Square, KNIGHT.0, KNIGHT.1).expect("the knight's leap is valid")
    }

    /// The leaper `(a, b)` with all the grid's symmetries: 8 on squares and 12 on hexagons.
    pub fn leaper(grid: Grid, a: i64, b: i64) -> Result<Self, PieceError> {
        match a.unsigned_abs().max(b.unsigned_abs()) {
            0 => return Err(PieceError::NoMove),
            length if length > Self::MAX_LEAP as u64 => return Err(PieceError::TooLong),
            _ => {}
        }
        let rotate = |&Offset { dx, dy }: &Offset| {
            Some(Offset::new(-dy, if grid == Grid::Hex { dx + dy } else { dx }))
        };
        let turns = |first| std::iter::successors(Some(first), rotate).take(6);
        let mut moves: Vec<Offset> =
            turns(Offset::new(a, b)).chain(turns(Offset::new(b, a))).collect();
        moves.sort_unstable();
        moves.dedup();
        let leaps =
            moves.iter().filter(|m| 0 <= m.dx && m.dx <= m.dy).map(|m| (m.dx, m.dy)).collect();
        Ok(Self { grid, leaps, moves })
    }

    /// The `knight`, `king`, `wazir`, `ferz`, `dabbaba`, `alfil`, `camel`, `zebra` or `giraffe`.
    /// Only the knight exists on hexagons.
    pub fn named(grid: Grid, name: &str) -> Result<Self, PieceError> {
        let Some(&(_, leaps)) = NAMED.iter().find(|(known, _)| *known == name) else {
            return Err(PieceError::UnknownName(name.to_owned()));
        };
        if grid == Grid::Hex && leaps != [KNIGHT] {
            return Err(PieceError::NotHexagonal(name.to_owned()));
        }
        Self::join(leaps.iter().map(|&(a, b)| Self::leaper(grid, a, b)))
    }

    /// The piece that moves as either of these two.
    pub fn union(mut self, other: &Self) -> Result<Self, PieceError> {
        if self.grid != other.grid {
            return Err(PieceError::MixedGrids);
        }
        fn merge<T: Ord + Copy>(into: &mut Vec<T>, from: &[T]) {
            into.extend(from);
            into.sort();
            into.dedup();
        }
        merge(&mut self.leaps, &other.leaps);
        merge(&mut self.moves, &other.moves);
        if self.moves.len() > Self::MAX_MOVES { Err(PieceError::TooManyMoves) } else { Ok(self) }
    }

    fn join(mut parts: impl Iterator<Item = Result<Self, PieceError>>) -> Result<Self, PieceError> {
        let first = parts.next().ok_or(PieceError::NoMove)??;
        parts.try_fold(first, |piece, part| piece.union(&part?))
    }

    /// The cells that it moves on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its moves, in order of dx and then dy.
    #[inline]
    pub fn moves(&self) -> &[Offset] {
        &self.moves
    }

    /// The most that one move changes x or y.
    #[inline]
    pub fn reach(&self) -> i64 {
        // The moves are symmetric and sorted, so the last has the largest coordinate of all.
        self.moves.last().map_or(0, |last| last.dx)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |leaps: &[Leap]| {
            let named = NAMED.iter().find(|(_, known)| *known == leaps);
            named.filter(|_| self.grid == Grid::Square || leaps == [KNIGHT]).map(|(name, _)| *name)
        };
        let part =
            |&(a, b): &Leap| name(&[(a, b)]).map_or_else(|| format!("({a},{b})"), str::to_owned);
        match name(&self.leaps) {
            Some(name) => f.write_str(name),
            None => f.write_str(&self.leaps.iter().map(part).collect::<Vec<_>>().join("+")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Named(&'static str),
    Leaper(Expr, Expr),
}

/// A piece whose leaps may depend on parameters, such as `(k,k+1)+knight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PiecePattern(pub(crate) Vec<Part>);

impl PiecePattern {
    /// The leaper `(a, b)`.
    pub fn leaper(a: Expr, b: Expr) -> Self {
        Self(vec![Part::Leaper(a, b)])
    }

    /// The pattern that moves as either of these two.
    #[must_use]
    pub fn union(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The piece on this grid for these values of the parameters.
    pub fn build(&self, grid: Grid, parameters: &[i64]) -> Result<Piece, PieceError> {
        Piece::join(self.0.iter().map(|part| match part {
            Part::Named(name) => Piece::named(grid, name),
            Part::Leaper(a, b) => Piece::leaper(grid, a.value(parameters)?, b.value(parameters)?),
        }))
    }

    /// Whether a leap depends on the parameter in this slot.
    pub fn uses_parameter(&self, slot: usize) -> bool {
        self.0.iter().any(|part| match part {
            Part::Named(_) => false,
            Part::Leaper(a, b) => a.uses_parameter(slot) || b.uses_parameter(slot),
        })
    }
}

impl Default for PiecePattern {
    /// The knight.
    fn default() -> Self {
        Self(vec![Part::Named(NAMED[0].0)])
    }
}
