//! The shapes that single out a square.

use crate::palette::{Colour, Palette};

/// The colours are those of the OEIS's pictures, and each has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Marker {
    /// With its place among the picture's dots, counted down so that the first comes first.
    Dot(std::cmp::Reverse<usize>, Colour),
    SmallestUnvisited,
    /// A target of the trapped piece that the filter refuses.
    Refused,
    Blocker,
    Start,
    Fork,
    /// Where a path ends without being trapped.
    Stop,
    Trap,
}

impl Marker {
    pub(crate) fn colour(self) -> Colour {
        Colour(match self {
            Self::Dot(_, Colour(colour)) => colour,
            Self::SmallestUnvisited => 0xb5259b,
            Self::Refused => 0xc96a00,
            Self::Blocker => 0x1f5fe0,
            Self::Start => 0x0a9438,
            Self::Fork => 0x008b94,
            Self::Stop => 0x5d6570,
            Self::Trap => 0xdd1f26,
        })
    }

    pub(crate) fn is_dot(self) -> bool {
        matches!(self, Self::Dot(..))
    }

    /// A dot that is nearly as light or as dark as the paper has an edge of ink.
    pub(crate) fn edge_colour(self, palette: &Palette) -> Option<Colour> {
        let contrast = (self.colour().lightness() - palette.paper.lightness()).abs();
        (self.is_dot() && contrast < 0.42).then_some(palette.ink)
    }

    pub(crate) fn edge(self, palette: &Palette, radius: f64) -> Option<(Colour, f64)> {
        Some((self.edge_colour(palette)?, (radius / 6.0).min(1.5)))
    }

    /// Its corners, round a centre at 0 and about 1 away, with y down.
    pub(crate) fn outline(self) -> Vec<(f64, f64)> {
        let star = |points: u32, inner| {
            polygon(2 * points, 0.0, |corner| if corner % 2 == 0 { 1.45 } else { inner })
        };
        let cross = |turn| polygon(12, turn, |corner| if corner % 3 == 2 { 0.5 } else { 1.3 });
        match self {
            Self::Dot(place, _) => match place.0 % 5 {
                0 => polygon(12, 0.0, |_| 1.0),
                1 => polygon(3, 0.5, |_| 1.3),
                2 => star(4, 0.6),
                3 => cross(-0.5),
                _ => polygon(3, 0.25, |_| 1.3),
            },
            Self::SmallestUnvisited => polygon(3, 0.0, |_| 1.3),
            Self::Refused => cross(1.0),
            Self::Blocker => polygon(4, 0.5, |_| 1.15),
            Self::Start => polygon(24, 0.0, |_| 1.0),
            Self::Fork => star(5, 0.8),
            Self::Stop => polygon(5, 0.0, |_| 1.15),
            Self::Trap => polygon(4, 0.0, |_| 1.35),
        }
    }

    pub(crate) fn corners(self, (x, y): (f64, f64), radius: f64) -> Vec<(f64, f64)> {
        self.outline().iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect()
    }
}

/// Corners at equal angles, the first `turn` of a corner from straight up.
fn polygon(corners: u32, turn: f64, radius: impl Fn(u32) -> f64) -> Vec<(f64, f64)> {
    let corner = |corner: u32| {
        let (sin, cos) =
            (std::f64::consts::TAU * (f64::from(corner) + turn) / f64::from(corners)).sin_cos();
        (radius(corner) * sin, -radius(corner) * cos)
    };
    (0..corners).map(corner).collect()
}
