//! Colours.

use std::fmt;

use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl From<colorous::Color> for Colour {
    fn from(colour: colorous::Color) -> Self {
        Self(u32::from_be_bytes([0, colour.r, colour.g, colour.b]))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// The colours along a path.
pub(crate) const BANDS: u64 = 128;

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    pub(crate) paper: Colour,
    pub(crate) ink: Colour,
    pub(crate) faint_ink: Colour,
    /// For the cells of a board, in turn.
    pub(crate) tints: [Colour; 3],
    pub(crate) mark: Colour,
    pub(crate) neutral: Colour,
    /// For two walks after they part.
    pub(crate) pair: [Colour; 2],
    /// The part of the viridis map that stands out from the paper.
    ramp: (f64, f64),
}

impl Palette {
    pub(crate) fn of(theme: Theme) -> Self {
        match theme {
            Theme::Light => Self {
                paper: Colour(0xffffff),
                ink: Colour(0x1b1f24),
                faint_ink: Colour(0x69717b),
                tints: [0xf8f9fa, 0xeceef1, 0xe1e4e9].map(Colour),
                mark: Colour(0xffd27a),
                neutral: Colour(0x9aa1aa),
                pair: [0xe08200, 0x7b4fc9].map(Colour),
                ramp: (0.0, 0.94),
            },
            Theme::Dark => Self {
                paper: Colour(0x0e1116),
                ink: Colour(0xe8ecf1),
                faint_ink: Colour(0x98a1ad),
                tints: [0x14181f, 0x1c2129, 0x252b35].map(Colour),
                mark: Colour(0x7a5410),
                neutral: Colour(0x717a86),
                pair: [0xffa630, 0xb18cff].map(Colour),
                ramp: (0.2, 1.0),
            },
        }
    }

    /// The colour of a band, from 0 to [`BANDS`] − 1.
    pub(crate) fn band(&self, band: u64) -> Colour {
        let (low, high) = self.ramp;
        colorous::VIRIDIS
            .eval_continuous(low + (high - low) * band as f64 / (BANDS - 1) as f64)
            .into()
    }
}

/// A square that is singled out. The colours are those of the OEIS's pictures, and each has a
/// shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Marker {
    SmallestUnvisited,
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
            Self::SmallestUnvisited => 0xb5259b,
            Self::Blocker => 0x1f5fe0,
            Self::Start => 0x0a9438,
            Self::Fork => 0x008b94,
            Self::Stop => 0x5d6570,
            Self::Trap => 0xdd1f26,
        })
    }

    /// Its corners, round a centre at 0 and about 1 away, with y down.
    pub(crate) fn outline(self) -> Vec<(f64, f64)> {
        match self {
            Self::SmallestUnvisited => polygon(3, 0.0, |_| 1.3),
            Self::Blocker => polygon(4, 0.5, |_| 1.15),
            Self::Start => polygon(24, 0.0, |_| 1.0),
            Self::Fork => polygon(10, 0.0, |corner| if corner % 2 == 0 { 1.45 } else { 0.8 }),
            Self::Stop => polygon(5, 0.0, |_| 1.15),
            Self::Trap => polygon(4, 0.0, |_| 1.35),
        }
    }
}

/// Corners at equal angles, the first `turn` of a corner from straight up.
pub(crate) fn polygon(corners: u32, turn: f64, radius: impl Fn(u32) -> f64) -> Vec<(f64, f64)> {
    let corner = |corner: u32| {
        let (sin, cos) =
            (std::f64::consts::TAU * (f64::from(corner) + turn) / f64::from(corners)).sin_cos();
        (radius(corner) * sin, -radius(corner) * cos)
    };
    (0..corners).map(corner).collect()
}
