use std::fmt;

use trapped_knight_spiral::{Index, Offset, Point, Spiral};

use crate::{Board, CustomBoard, Functions, Grid, TooFar};

/// Any board: a named one, or one that has no name in flags and rule files.
///
/// Make one with `into` from a [`Board`], a [`Spiral`] or a `&'static` [`CustomBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One of [`Board::ALL`].
    Named(Board),
    /// A spiral that winds or sets out another way.
    #[non_exhaustive]
    Turned(Spiral),
    /// A board of your own.
    Custom(&'static CustomBoard<dyn Functions>),
}

impl Layout {
    /// The named board, if it is one.
    #[inline]
    pub const fn named(self) -> Option<Board> {
        if let Self::Named(board) = self { Some(board) } else { None }
    }

    /// What stored files know it by: its name, and for a custom board a fingerprint of its squares.
    pub fn identity(self) -> String {
        match self {
            Self::Named(board) => board.name().to_owned(),
            Self::Turned(spiral) => spiral.to_string(),
            Self::Custom(custom) => format!("{} #{:016x}", custom.name, custom.fingerprint()),
        }
    }

    /// The shape of the cells.
    pub const fn grid(self) -> Grid {
        match self {
            Self::Named(board) => board.grid(),
            Self::Turned(spiral) if spiral.is_hexagonal() => Grid::Hex,
            Self::Turned(_) => Grid::Square,
            Self::Custom(custom) => custom.grid,
        }
    }

    /// As [`Board::point`].
    #[inline]
    pub fn point(self, index: Index) -> Point {
        match self {
            Self::Named(board) => board.point(index),
            Self::Turned(spiral) => spiral.point(index),
            Self::Custom(custom) => custom.point(index),
        }
    }

    /// As [`Board::index`].
    #[inline(always)]
    pub fn index(&self, point: Point) -> Result<Option<Index>, TooFar> {
        match self {
            Self::Named(board) => board.index(point),
            _ => self.unnamed_index(point),
        }
    }

    #[inline(never)]
    fn unnamed_index(&self, point: Point) -> Result<Option<Index>, TooFar> {
        match self {
            Self::Named(board) => board.index(point),
            Self::Turned(spiral) => spiral.index(point).map(Some).ok_or(TooFar { point }),
            Self::Custom(custom) => custom.index(point),
        }
    }

    /// As [`Board::shell`]. On a custom board, each square is a shell of its own.
    pub fn shell(self, index: Index) -> u64 {
        match self {
            Self::Named(board) => board.shell(index),
            _ => self.shell_of(self.point(index)).unwrap_or(index.0),
        }
    }

    /// As [`Board::shell_of`]. A custom board gives `None`.
    #[inline]
    pub fn shell_of(self, point: Point) -> Option<u64> {
        match self {
            Self::Named(board) => board.shell_of(point),
            Self::Turned(spiral) => spiral.ring_of(point),
            Self::Custom(_) => None,
        }
    }

    /// As [`Board::outline`]. Only a named board has one.
    pub fn outline(self) -> Option<&'static [Offset]> {
        self.named()?.outline()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(board) => board.fmt(f),
            Self::Turned(spiral) => f.pad(&spiral.to_string()),
            Self::Custom(custom) => f.pad(&custom.to_string()),
        }
    }
}

impl From<Board> for Layout {
    fn from(board: Board) -> Self {
        Self::Named(board)
    }
}

impl From<Spiral> for Layout {
    fn from(spiral: Spiral) -> Self {
        let named = Board::ALL.iter().copied().find(|board| board.spiral() == Some(spiral));
        named.map_or(Self::Turned(spiral), Self::Named)
    }
}

impl From<&'static CustomBoard> for Layout {
    fn from(custom: &'static CustomBoard) -> Self {
        Self::Custom(custom)
    }
}
