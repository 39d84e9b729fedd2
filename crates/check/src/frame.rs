//! How someone's coordinates are related to the board's.

use std::fmt;

use trapped_knight_numbering::{Grid, Offset, Point};

/// The board's point (x, y) is written as `origin + x * x_axis + y * y_axis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// How the board's origin is written.
    pub origin: Point,
    /// How a step of 1 in x is written.
    pub x_axis: Offset,
    /// How a step of 1 in y is written.
    pub y_axis: Offset,
}

/// A point as it was written, and the point that the walk has there.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub(crate) written: Point,
    pub(crate) true_point: Point,
}

const SQUARE_AXES: [Offset; 4] =
    [Offset::new(1, 0), Offset::new(0, 1), Offset::new(-1, 0), Offset::new(0, -1)];
const HEX_AXES: [Offset; 6] = [
    Offset::new(1, 0),
    Offset::new(0, 1),
    Offset::new(-1, 1),
    Offset::new(-1, 0),
    Offset::new(0, -1),
    Offset::new(1, -1),
];

impl Frame {
    /// The board's own coordinates.
    pub const SAME: Self =
        Self { origin: Point::ORIGIN, x_axis: SQUARE_AXES[0], y_axis: SQUARE_AXES[1] };

    /// Whether the origin is written as another point.
    pub fn is_shifted(&self) -> bool {
        self.origin != Point::ORIGIN
    }

    /// Whether left and right have changed places, as when y points down.
    pub fn is_mirrored(&self) -> bool {
        self.determinant() < 0
    }

    /// Whether it is turned, and not mirrored.
    pub fn is_turned(&self) -> bool {
        !self.is_mirrored() && self.x_axis != Self::SAME.x_axis
    }

    fn determinant(&self) -> i64 {
        self.x_axis.dx * self.y_axis.dy - self.x_axis.dy * self.y_axis.dx
    }

    /// Each turn and mirror image, the plainest first. Any board may be written with y downwards, so
    /// those of the square come with the hexagon's.
    fn unshifted(grid: Grid) -> Vec<Self> {
        let rings: &[&[Offset]] =
            if grid == Grid::Hex { &[&SQUARE_AXES, &HEX_AXES] } else { &[&SQUARE_AXES] };
        let mut frames = Vec::new();
        for axes in rings {
            for (at, &x_axis) in axes.iter().enumerate() {
                for turn in [1, axes.len() - 1] {
                    frames.push(Self {
                        x_axis,
                        y_axis: axes[(at + turn) % axes.len()],
                        ..Self::SAME
                    });
                }
            }
        }
        frames
    }

    /// Each turn and mirror image in which the origin is written as this point.
    pub fn all_round(origin: Point, grid: Grid) -> impl Iterator<Item = Self> {
        Self::unshifted(grid).into_iter().map(move |frame| Self { origin, ..frame })
    }

    /// The frame that fits most of the sightings.
    pub(crate) fn fitting(grid: Grid, sightings: &[Sighting]) -> Self {
        // Either of the first two points may be a typo, and one point alone fits any shift.
        let anchors = if sightings.len() > 1 { &sightings[..2] } else { &[] };
        let shifted = |frame: Self| anchors.iter().filter_map(move |&anchor| frame.through(anchor));
        let unshifted = Self::unshifted(grid);
        let all = unshifted.iter().copied().chain(unshifted.iter().copied().flat_map(shifted));
        let misses =
            |frame: &Self| sightings.iter().filter(|&&sighting| !frame.fits(sighting)).count();
        all.min_by_key(misses).unwrap_or(Self::SAME)
    }

    pub(crate) fn fits(&self, sighting: Sighting) -> bool {
        self.read(sighting.written) == Some(sighting.true_point)
    }

    /// The same axes, with the origin that a sighting implies.
    fn through(self, Sighting { written, true_point }: Sighting) -> Option<Self> {
        let along = |x_part: i64, y_part: i64| x_part * true_point.x + y_part * true_point.y;
        let x = written.x.checked_sub(along(self.x_axis.dx, self.y_axis.dx))?;
        let y = written.y.checked_sub(along(self.x_axis.dy, self.y_axis.dy))?;
        Some(Self { origin: Point::new(x, y), ..self })
    }

    /// The board's point for one that is written so.
    pub fn read(&self, written: Point) -> Option<Point> {
        let right = i128::from(written.x) - i128::from(self.origin.x);
        let up = i128::from(written.y) - i128::from(self.origin.y);
        let solve = |of_right: i64, of_up: i64| {
            let sum = right * i128::from(of_right) + up * i128::from(of_up);
            i64::try_from(sum * i128::from(self.determinant())).ok()
        };
        let x = solve(self.y_axis.dy, -self.y_axis.dx)?;
        let y = solve(-self.x_axis.dy, self.x_axis.dx)?;
        Some(Point::new(x, y))
    }
}

/// How (x, y) is written, as in `(100 - y, 100 + x)`.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = sum(self.origin.x, self.x_axis.dx, self.y_axis.dx);
        let second = sum(self.origin.y, self.x_axis.dy, self.y_axis.dy);
        write!(f, "({first}, {second})")
    }
}

fn sum(constant: i64, of_x: i64, of_y: i64) -> String {
    let mut text = if constant == 0 { String::new() } else { constant.to_string() };
    for (sign, name) in [(of_x, "x"), (of_y, "y")] {
        let operator = match sign {
            0 => continue,
            1 if text.is_empty() => "",
            1 => " + ",
            _ if text.is_empty() => "-",
            _ => " - ",
        };
        text.extend([operator, name]);
    }
    text
}
