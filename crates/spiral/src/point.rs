use core::fmt::{self, Write};
use core::str::FromStr;

/// A cell of the grid.
///
/// Coordinates are 64-bit because the outermost rings of the `u64` indices lie beyond `i32`.
/// The operators overflow as `i64` does; [`Point::checked_add`] does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Grows to the right.
    pub x: i64,
    /// Grows upwards.
    pub y: i64,
}

/// The difference between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// A text is not a [`Point`] or an [`Offset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAPair;

impl fmt::Display for NotAPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected two 64-bit integers, as in (3,-4)")
    }
}

impl core::error::Error for NotAPair {}

fn parse_pair(text: &str) -> Option<(i64, i64)> {
    let text = text.trim();
    let inside = text.strip_prefix('(').map_or(Some(text), |rest| rest.strip_suffix(')'))?;
    let (first, second) = inside.split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// The conversions to and from tuples and text, which points and offsets share.
macro_rules! pair {
    ($name:ident, $first:ident, $second:ident) => {
        impl From<(i64, i64)> for $name {
            #[inline]
            fn from(($first, $second): (i64, i64)) -> Self {
                Self { $first, $second }
            }
        }

        impl From<$name> for (i64, i64) {
            #[inline]
            fn from(pair: $name) -> Self {
                (pair.$first, pair.$second)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_pair(f, self.$first, self.$second)
            }
        }

        /// Reads `(3,-4)`, with or without the parentheses and spaces.
        impl FromStr for $name {
            type Err = NotAPair;

            fn from_str(text: &str) -> Result<Self, NotAPair> {
                parse_pair(text).map(Self::from).ok_or(NotAPair)
            }
        }
    };
}

/// Writes `(3,-4)`, padded to any width that is asked for. Without `alloc`, there is no string to pad.
fn write_pair(f: &mut fmt::Formatter<'_>, first: i64, second: i64) -> fmt::Result {
    let len =
        |n: i64| n.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1 + usize::from(n < 0);
    let spare = f.width().unwrap_or(0).saturating_sub(len(first) + len(second) + "(,)".len());
    let before = match f.align() {
        Some(fmt::Alignment::Right) => spare,
        Some(fmt::Alignment::Center) => spare / 2,
        Some(fmt::Alignment::Left) | None => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    write!(f, "({first},{second})")?;
    (before..spare).try_for_each(|_| f.write_char(fill))
}

pair!(Point, x, y);
pair!(Offset, dx, dy);
