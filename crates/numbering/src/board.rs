use std::fmt;
use std::str::FromStr;

use trapped_knight_spiral::{Index, Offset, Point, Spiral};

use crate::sector::Sector;

/// A square lies so far out that its number does not fit in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("overflow: the number of the square at {point} does not fit in 64 bits")]
#[non_exhaustive]
pub struct TooFar {
    /// Where the square is.
    pub point: Point,
}

/// No board has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no board is called `{0:.60}`")]
pub struct UnknownBoard(String);

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Grid {
    /// Squares.
    #[default]
    Square,
    /// Hexagons, in axial coordinates.
    Hex,
}

/// An endless region of the plane, with an order of its cells that goes shell by shell from the
/// origin. [`Spiral`] has pictures of the five spirals. These are the others, by index, with x to
/// the right and y up:
///
/// ```
/// # use trapped_knight_numbering::{Board::{self, *}, Point};
/// # let at = |board: Board, x, y| board.index(Point::new(x, y)).unwrap().unwrap().0;
/// # let corner = |board| [2, 1, 0].map(|y| [0, 1, 2].map(|x| at(board, x, y)));
/// # let edge = |board| [2, 1, 0].map(|y| [-2, -1, 0, 1, 2].map(|x| at(board, x, y)));
/// assert_eq!(corner(QuadrantAntidiagonal), [[5, 8, 12],
///                                           [2, 4,  7],
///                                           [0, 1,  3]]);
/// assert_eq!(corner(QuadrantZigzag), [[5, 7, 12],
///                                     [1, 4,  8],
///                                     [0, 2,  3]]);
/// assert_eq!(corner(QuadrantShells), [[8, 7, 6],
///                                     [3, 2, 5],
///                                     [0, 1, 4]]);
/// assert_eq!(corner(QuadrantSpiral), [[4, 5, 6],
///                                     [3, 2, 7],
///                                     [0, 1, 8]]);
/// assert_eq!(edge(HalfplaneArches), [[12, 11, 10, 9, 8],
///                                    [13,  4,  3, 2, 7],
///                                    [14,  5,  0, 1, 6]]);
/// assert_eq!(edge(HalfplaneZigzag), [[18, 13, 6, 11, 22],
///                                    [14,  5, 2,  7, 10],
///                                    [ 4,  3, 0,  1,  8]]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Board {
    /// [`Spiral::SQUARE`].
    #[default]
    SquareSpiral,
    /// [`Spiral::DIAMOND`].
    DiamondSpiral,
    /// [`Spiral::HEX`].
    HexSpiral,
    /// [`Spiral::TWO_ARM`].
    TwoArmSpiral,
    /// [`Spiral::FOUR_ARM`].
    FourArmSpiral,
    /// x, y ≥ 0 by antidiagonals, each from the x axis.
    QuadrantAntidiagonal,
    /// x, y ≥ 0 by antidiagonals, back and forth.
    QuadrantZigzag,
    /// x, y ≥ 0 by square shells, each from the x axis.
    QuadrantShells,
    /// x, y ≥ 0 by square shells, back and forth.
    QuadrantSpiral,
    /// y ≥ 0 by square arches, each from the right.
    HalfplaneArches,
    /// y ≥ 0 by half diamonds, back and forth.
    HalfplaneZigzag,
}

enum Shape {
    Spiral(Spiral),
    Sector { sector: Sector, reversed: Reversed },
}

/// The shells of a sector that run clockwise.
#[derive(Clone, Copy)]
enum Reversed {
    Never,
    Even,
    Odd,
}

impl Reversed {
    /// Converts between a place counted counterclockwise and one counted in the board's order.
    #[inline]
    fn apply(self, sector: Sector, shell: u64, place: u64) -> u64 {
        match (self, shell % 2) {
            (Self::Even, 0) | (Self::Odd, 1) => sector.last_place(shell) - place,
            _ => place,
        }
    }
}

impl Board {
    /// Every board that has a name in flags and rule files.
    pub const ALL: &[Self] = &[
        Self::SquareSpiral,
        Self::DiamondSpiral,
        Self::HexSpiral,
        Self::TwoArmSpiral,
        Self::FourArmSpiral,
        Self::QuadrantAntidiagonal,
        Self::QuadrantZigzag,
        Self::QuadrantShells,
        Self::QuadrantSpiral,
        Self::HalfplaneArches,
        Self::HalfplaneZigzag,
    ];

    /// The name used in flags and rule files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::SquareSpiral => "square-spiral",
            Self::DiamondSpiral => "diamond-spiral",
            Self::HexSpiral => "hex-spiral",
            Self::TwoArmSpiral => "two-arm-spiral",
            Self::FourArmSpiral => "four-arm-spiral",
            Self::QuadrantAntidiagonal => "quadrant-antidiagonal",
            Self::QuadrantZigzag => "quadrant-zigzag",
            Self::QuadrantShells => "quadrant-shells",
            Self::QuadrantSpiral => "quadrant-spiral",
            Self::HalfplaneArches => "halfplane-arches",
            Self::HalfplaneZigzag => "halfplane-zigzag",
        }
    }

    /// The board with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|board| board.name() == name)
    }

    /// The shape of the cells.
    pub const fn grid(self) -> Grid {
        match self {
            Self::HexSpiral => Grid::Hex,
            _ => Grid::Square,
        }
    }

    #[inline]
    const fn shape(self) -> Shape {
        let (sector, reversed) = match self {
            Self::SquareSpiral => return Shape::Spiral(Spiral::SQUARE),
            Self::DiamondSpiral => return Shape::Spiral(Spiral::DIAMOND),
            Self::HexSpiral => return Shape::Spiral(Spiral::HEX),
            Self::TwoArmSpiral => return Shape::Spiral(Spiral::TWO_ARM),
            Self::FourArmSpiral => return Shape::Spiral(Spiral::FOUR_ARM),
            Self::QuadrantAntidiagonal => (Sector::QuarterDiamond, Reversed::Never),
            Self::QuadrantZigzag => (Sector::QuarterDiamond, Reversed::Odd),
            Self::QuadrantShells => (Sector::QuarterSquare, Reversed::Never),
            Self::QuadrantSpiral => (Sector::QuarterSquare, Reversed::Even),
            Self::HalfplaneArches => (Sector::HalfSquare, Reversed::Never),
            Self::HalfplaneZigzag => (Sector::HalfDiamond, Reversed::Even),
        };
        Shape::Sector { sector, reversed }
    }

    pub(crate) const fn spiral(self) -> Option<Spiral> {
        if let Shape::Spiral(spiral) = self.shape() { Some(spiral) } else { None }
    }

    /// The point at an index. It is exact for every index.
    pub fn point(self, index: Index) -> Point {
        match self.shape() {
            // Naming the commonest spiral lets the compiler fold its orientation away.
            Shape::Spiral(Spiral::SQUARE) => Spiral::SQUARE.point(index),
            Shape::Spiral(spiral) => spiral.point(index),
            Shape::Sector { sector, reversed } => {
                let (shell, before) = sector.split(index.0);
                sector.point(shell, reversed.apply(sector, shell, before))
            }
        }
    }

    /// The index of a point, or `None` if the point is not on this board.
    #[inline(always)]
    pub fn index(self, point: Point) -> Result<Option<Index>, TooFar> {
        // Naming the commonest board lets the compiler fold its orientation away.
        match self {
            Self::SquareSpiral => Spiral::SQUARE.index(point).map(Some).ok_or(TooFar { point }),
            _ => self.rarer_index(point),
        }
    }

    fn rarer_index(self, point: Point) -> Result<Option<Index>, TooFar> {
        // The quadrant is the second commonest board, and naming it lets the compiler simplify it too.
        match self {
            Self::QuadrantAntidiagonal => Self::QuadrantAntidiagonal.index_by_shape(point),
            _ => self.index_by_shape(point),
        }
    }

    #[inline(always)]
    fn index_by_shape(self, point: Point) -> Result<Option<Index>, TooFar> {
        let index = match self.shape() {
            Shape::Spiral(spiral) => spiral.index(point),
            Shape::Sector { sector, .. } if !sector.contains(point) => return Ok(None),
            Shape::Sector { sector, reversed } => {
                sector.locate(point).and_then(|(shell, place)| {
                    sector.index(shell, reversed.apply(sector, shell, place)).map(Index)
                })
            }
        };
        index.map(Some).ok_or(TooFar { point })
    }

    /// The shell (for a spiral, the ring) that an index lies on. The origin is shell 0.
    pub fn shell(self, index: Index) -> u64 {
        match self.shape() {
            Shape::Spiral(spiral) => {
                spiral.ring_of(spiral.point(index)).expect("a point with an index has a ring")
            }
            Shape::Sector { sector, .. } => sector.split(index.0).0,
        }
    }

    /// The shell of a point, or `None` if the point is off the board or too far out. Once the
    /// shells along a straight line rise, they never fall again.
    #[inline]
    pub fn shell_of(self, point: Point) -> Option<u64> {
        match self.shape() {
            Shape::Spiral(spiral) => spiral.ring_of(point),
            Shape::Sector { sector, .. } if !sector.contains(point) => None,
            Shape::Sector { sector, .. } => sector.locate(point).map(|(shell, _)| shell),
        }
    }

    /// The corners of shell 1 in order, if every shell is that line scaled up and numbered from
    /// end to end in the same direction. A closed shell repeats its first corner.
    ///
    /// Between two rays through neighboring corners, moving two cells by the same offset never
    /// changes which has the lower index.
    ///
    /// The corners run counterclockwise, so a board whose numbers run the other way has none.
    pub fn outline(self) -> Option<&'static [Offset]> {
        let corners = self.corners()?;
        // A closed shell begins just after its first corner, which so has the highest index.
        let is_closed = corners.first() == corners.last();
        let in_order = &corners[usize::from(is_closed)..];
        let indices = in_order.iter().map(|&corner| self.index(Point::ORIGIN + corner).ok());
        indices.is_sorted().then_some(corners)
    }

    const fn corners(self) -> Option<&'static [Offset]> {
        macro_rules! corners {
            ($(($dx:expr, $dy:expr)),*) => { Some(const { &[$(Offset::new($dx, $dy)),*] }) };
        }
        match self {
            Self::SquareSpiral => corners![(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)],
            Self::DiamondSpiral => corners![(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)],
            Self::HexSpiral => {
                corners![(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
            }
            Self::QuadrantAntidiagonal => corners![(1, 0), (0, 1)],
            Self::QuadrantShells => corners![(1, 0), (1, 1), (0, 1)],
            Self::HalfplaneArches => corners![(1, 0), (1, 1), (-1, 1), (-1, 0)],
            _ => None,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads the name of one of [`Board::ALL`], in either case.
impl FromStr for Board {
    type Err = UnknownBoard;

    fn from_str(name: &str) -> Result<Self, UnknownBoard> {
        Self::from_name(&name.trim().to_lowercase()).ok_or_else(|| UnknownBoard(name.to_owned()))
    }
}
