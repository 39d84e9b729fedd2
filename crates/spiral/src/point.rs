use core::fmt;
use core::ops::{Add, Neg, Sub};

/// A cell of the grid.
///
/// Coordinates are 64-bit because the outermost rings of the `u64` indices lie beyond `i32`.
/// The operators overflow as `i64` does; [`Point::checked_add`] does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Grows to the right.
    pub x: i64,
    /// Grows upwards.
    pub y: i64,
}

/// The difference between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// The change in x.
    pub dx: i64,
    /// The change in y.
    pub dy: i64,
}

impl Point {
    /// The centre of every spiral.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point `(x, y)`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// This point moved by `offset`, or `None` on overflow.
    #[inline]
    pub fn checked_add(self, offset: Offset) -> Option<Self> {
        Some(Self::new(self.x.checked_add(offset.dx)?, self.y.checked_add(offset.dy)?))
    }
}

impl Offset {
    /// No movement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The offset `(dx, dy)`.
    #[inline]
    pub const fn new(dx: i64, dy: i64) -> Self {
        Self { dx, dy }
    }
}

impl Add<Offset> for Point {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x + offset.dx, self.y + offset.dy)
    }
}

impl Sub for Point {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.dx, -self.dy)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.dx, self.dy)
    }
}
