use std::fmt;

use trapped_knight_numbering::Grid;

use super::{Piece, PieceError};
use crate::Expr;

/// What a pair of integers stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) enum Form {
    Leaper,
    Rider,
    Move,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) enum Part {
    Named(&'static str),
    Pair(Form, Expr, Expr),
    Block(Expr),
    Fixed(Piece),
}

/// A piece whose leaps may depend on parameters, such as `(k,k+1)+knight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PiecePattern(pub(crate) Vec<Part>);

impl PiecePattern {
    /// The leaper `(a, b)`.
    pub fn leaper(a: Expr, b: Expr) -> Self {
        Self(vec![Part::Pair(Form::Leaper, a, b)])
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
            Part::Pair(form, a, b) => match (form, a.value(parameters)?, b.value(parameters)?) {
                (Form::Leaper, a, b) => Piece::leaper(grid, a, b),
                (Form::Rider, a, b) => Piece::rider(grid, a, b),
                (Form::Move, a, b) => Piece::from_moves(grid, [(a, b)]),
            },
            Part::Block(_) if grid != Grid::Square => Err(PieceError::NotHexagonal("block".into())),
            Part::Block(radius) => Piece::block(radius.value(parameters)?),
            Part::Fixed(piece) => Ok(piece.clone()),
        }))
    }

    /// The expressions in it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_part = self.0.iter().flat_map(|part| match part {
            Part::Named(_) | Part::Fixed(_) => [None, None],
            Part::Pair(_, a, b) => [Some(a), Some(b)],
            Part::Block(radius) => [Some(radius), None],
        });
        of_part.flatten()
    }

    /// Whether one of its parts is a block.
    pub fn has_a_block(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Block(_)))
    }
}

impl Default for PiecePattern {
    /// The knight.
    fn default() -> Self {
        Self(vec![Part::Named("knight")])
    }
}

impl From<Piece> for PiecePattern {
    fn from(piece: Piece) -> Self {
        Self(vec![Part::Fixed(piece)])
    }
}

impl fmt::Display for PiecePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.0.iter().map(|part| match part {
            Part::Named(name) => (*name).to_owned(),
            Part::Pair(Form::Leaper, a, b) => format!("({a},{b})"),
            Part::Pair(Form::Rider, a, b) => format!("rider({a},{b})"),
            Part::Pair(Form::Move, a, b) => format!("move({a},{b})"),
            Part::Block(radius) => format!("block({radius})"),
            Part::Fixed(piece) => piece.to_string(),
        });
        f.write_str(&parts.collect::<Vec<_>>().join("+"))
    }
}
