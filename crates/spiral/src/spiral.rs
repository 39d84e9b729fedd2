use core::fmt;

use crate::shape::{self, Shape};
use crate::{Index, Offset, Point, Points, Ring};

/// No point with a `u64` index has a larger coordinate. Refusing the rest early keeps the ring
/// arithmetic within `i64`.
const COORDINATE_BOUND: u64 = 1 << 32;

/// The way that a spiral winds, with y pointing up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn {
    /// From +x towards +y.
    #[default]
    Counterclockwise,
    /// From +x towards -y.
    Clockwise,
}

/// The direction from the origin to index 1.
///
/// On the hexagonal spiral these are axial directions; [`Spiral::rotated`] reaches the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Heading {
    /// Towards `(1, 0)`.
    #[default]
    East,
    /// Towards `(0, 1)`.
    North,
    /// Towards `(-1, 0)`.
    West,
    /// Towards `(0, -1)`.
    South,
}

/// An order of all the cells of the plane, ring by ring from the origin.
///
/// The pictures below show indices, with x to the right and y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spiral {
    shape: Shape,
    arms: u8,
    turn: Turn,
    rotation: u8,
}

impl Spiral {
    /// The square spiral, also called Ulam's.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Point, Spiral};
    /// # let row = |y| [-2, -1, 0, 1, 2].map(|x| Spiral::SQUARE.index(Point::new(x, y)).unwrap().0);
    /// assert_eq!([2, 1, 0, -1, -2].map(row), [
    ///     [16, 15, 14, 13, 12],
    ///     [17,  4,  3,  2, 11],
    ///     [18,  5,  0,  1, 10],
    ///     [19,  6,  7,  8,  9],
    ///     [20, 21, 22, 23, 24],
    /// ]);
    /// ```
    pub const SQUARE: Self = Self::new(Shape::Square, 1);

    /// Two square spirals that take turns, half a turn apart.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Point, Spiral};
    /// # let row = |y| [-2, -1, 0, 1, 2].map(|x| Spiral::TWO_ARM.index(Point::new(x, y)).unwrap().0);
    /// assert_eq!([2, 1, 0, -1, -2].map(row), [
    ///     [24, 22, 20, 18, 16],
    ///     [ 9,  7,  5,  3, 14],
    ///     [11,  2,  0,  1, 12],
    ///     [13,  4,  6,  8, 10],
    ///     [15, 17, 19, 21, 23],
    /// ]);
    /// ```
    pub const TWO_ARM: Self = Self::new(Shape::Square, 2);

    /// Four square spirals that take turns, a quarter turn apart.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Point, Spiral};
    /// # let row = |y| [-2, -1, 0, 1, 2].map(|x| Spiral::FOUR_ARM.index(Point::new(x, y)).unwrap().0);
    /// assert_eq!([2, 1, 0, -1, -2].map(row), [
    ///     [21, 17, 13,  9, 24],
    ///     [10,  6,  2,  5, 20],
    ///     [14,  3,  0,  1, 16],
    ///     [18,  7,  4,  8, 12],
    ///     [22, 11, 15, 19, 23],
    /// ]);
    /// ```
    pub const FOUR_ARM: Self = Self::new(Shape::Square, 4);

    /// The spiral whose rings are diamonds.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Point, Spiral};
    /// # let row = |y| [-2, -1, 0, 1, 2].map(|x| Spiral::DIAMOND.index(Point::new(x, y)).unwrap().0);
    /// assert_eq!([2, 1, 0, -1, -2].map(row), [
    ///     [34, 19,  8, 17, 30],
    ///     [20,  9,  2,  7, 16],
    ///     [10,  3,  0,  1,  6],
    ///     [22, 11,  4,  5, 14],
    ///     [38, 23, 12, 13, 26],
    /// ]);
    /// ```
    pub const DIAMOND: Self = Self::new(Shape::Diamond, 1);

    /// The spiral of hexagonal cells, in axial coordinates: each row lies half a cell to the right
    /// of the row below it.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Point, Spiral};
    /// # let row = |y| [-1, 0, 1].map(|x| Spiral::HEX.index(Point::new(x, y)).unwrap().0);
    /// assert_eq!([1, 0, -1].map(row), [
    ///         [3,  2,  9],
    ///       [4,  0,  1],
    ///     [15, 5,  6],
    /// ]);
    /// ```
    pub const HEX: Self = Self::new(Shape::Hexagon, 1);

    const fn new(shape: Shape, arms: u8) -> Self {
        Self { shape, arms, turn: Turn::Counterclockwise, rotation: 0 }
    }

    /// The same spiral, winding this way. The first heading stays.
    #[must_use]
    pub const fn with_turn(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    /// The same spiral, leaving the origin this way. The turning direction stays.
    #[must_use]
    pub const fn with_heading(self, heading: Heading) -> Self {
        let half_turn = self.shape.sides() / 2;
        let rotation = match heading {
            Heading::East => 0,
            Heading::North => 1,
            Heading::West => half_turn,
            Heading::South => half_turn + 1,
        };
        Self { rotation, ..self }
    }

    /// The same spiral, turned counterclockwise by quarter turns, or by sixths if it is hexagonal.
    #[must_use]
    pub const fn rotated(self, turns: i32) -> Self {
        let rotation = (self.rotation as i64 + turns as i64).rem_euclid(self.shape.sides() as i64);
        Self { rotation: rotation as u8, ..self }
    }

    /// Whether its cells are hexagons.
    pub const fn is_hexagonal(self) -> bool {
        matches!(self.shape, Shape::Hexagon)
    }

    /// The point at an index. It is exact for every index.
    #[inline]
    pub fn point(self, index: Index) -> Point {
        if index.0 == 0 {
            return Point::ORIGIN;
        }
        let (ring, before) = self.shape.split(index.0);
        let arms = u64::from(self.arms);
        // Each arm covers an equal arc of a ring, and takes the next arc on the next ring.
        let arc = (before % arms + ring - 1) % arms;
        let point = self.shape.point(ring, arc * self.arc_len(ring) + before / arms);
        self.rotate(self.wind(point), self.rotation)
    }

    /// The index of a point, or `None` if it would be greater than `u64::MAX`.
    #[inline(always)]
    pub fn index(self, point: Point) -> Option<Index> {
        let point = self.unturned(point)?;
        if self.shape == Shape::Square
            && self.arms == 1
            && let Some(index) = shape::near_square_index(point)
        {
            return Some(Index(index));
        }
        let (ring, place) = self.shape.locate(point);
        if ring == 0 {
            return Some(Index(0));
        }
        let arms = u64::from(self.arms);
        let before = if arms == 1 {
            place
        } else {
            let arm = (place / self.arc_len(ring) + arms - (ring - 1) % arms) % arms;
            place % self.arc_len(ring) * arms + arm
        };
        self.shape.first_index(ring)?.checked_add(before).map(Index)
    }

    /// The ring that a point lies on, or `None` if the point has no [`index`](Self::index).
    #[inline]
    pub fn ring_of(self, point: Point) -> Option<u64> {
        self.index(point)?;
        let (ring, _) = self.shape.locate(self.unturned(point)?);
        Some(ring)
    }

    /// The cells that touch this one, counterclockwise from the one on its right: eight squares, or
    /// six hexagons. Any that lie past index `u64::MAX` are left out.
    ///
    /// ```
    /// # use trapped_knight_spiral::{Index, Spiral};
    /// let around: Vec<u64> = Spiral::SQUARE.neighbors(Index(1)).map(|cell| cell.0).collect();
    /// assert_eq!(around, [10, 11, 2, 3, 0, 7, 8, 9]);
    /// ```
    pub fn neighbors(self, index: Index) -> impl Iterator<Item = Index> {
        const AROUND: [(i64, i64); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let centre = self.point(index);
        let touching = AROUND.into_iter().filter(move |(dx, dy)| !self.is_hexagonal() || dx != dy);
        touching.filter_map(move |offset| self.index(centre + Offset::from(offset)))
    }

    /// Every point in order, from the origin. Skipping with `nth` takes constant time.
    pub fn points(self) -> Points {
        self.points_from(Index(0))
    }

    /// The points in order, from the one at `start`.
    pub fn points_from(self, start: Index) -> Points {
        Points::new(self, start)
    }

    /// The points of one ring in order, or `None` if the ring reaches past index `u64::MAX`.
    /// Ring 0 is the origin alone.
    pub fn ring(self, ring: u64) -> Option<Ring> {
        if ring == 0 {
            return Some(Ring::new(self, 0..=0));
        }
        let first = self.shape.first_index(ring)?;
        Some(Ring::new(self, first..=first.checked_add(self.shape.growth() * ring - 1)?))
    }

    #[inline]
    fn arc_len(self, ring: u64) -> u64 {
        self.shape.growth() / u64::from(self.arms) * ring
    }

    /// Where a point lies once this spiral is turned back to set out east and wind counterclockwise,
    /// as [`Shape`] has it. `None` if the point is too far out to have an index.
    #[inline(always)]
    fn unturned(self, point: Point) -> Option<Point> {
        if point.x.unsigned_abs().max(point.y.unsigned_abs()) > COORDINATE_BOUND {
            return None;
        }
        let back = (self.shape.sides() - self.rotation) % self.shape.sides();
        Some(self.wind(self.rotate(point, back)))
    }

    #[inline]
    fn rotate(self, point: Point, turns: u8) -> Point {
        (0..turns).fold(point, |point, _| self.shape.rotate(point))
    }

    #[inline]
    fn wind(self, point: Point) -> Point {
        match self.turn {
            Turn::Counterclockwise => point,
            Turn::Clockwise => self.shape.mirror(point),
        }
    }
}

impl Default for Spiral {
    fn default() -> Self {
        Self::SQUARE
    }
}

/// Such as `square-spiral`, or `hex-spiral clockwise rotated 2`.
impl fmt::Display for Spiral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.shape, self.arms) {
            (Shape::Square, 1) => "square-spiral",
            (Shape::Square, 2) => "two-arm-spiral",
            (Shape::Square, _) => "four-arm-spiral",
            (Shape::Diamond, _) => "diamond-spiral",
            (Shape::Hexagon, _) => "hex-spiral",
        })?;
        if self.turn == Turn::Clockwise {
            f.write_str(" clockwise")?;
        }
        if self.rotation > 0 { write!(f, " rotated {}", self.rotation) } else { Ok(()) }
    }
}
