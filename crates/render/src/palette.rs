//! Colours.

use std::fmt;

use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    /// From 0 for black to 1 for white.
    pub(crate) fn lightness(self) -> f64 {
        let [red, green, blue] = self.channels().map(f64::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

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
/// After this many walkers, their colours repeat.
pub(crate) const WALKER_COLOURS: usize = 8;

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

    /// The colour of one of several walkers, from 0. Red is kept for traps.
    pub(crate) fn walker(walker: usize) -> Colour {
        colorous::CATEGORY10[[0, 1, 2, 4, 9, 6, 8, 5][walker % WALKER_COLOURS]].into()
    }

    /// The colour of a band, from 0 to [`BANDS`] − 1.
    pub(crate) fn band(&self, band: u64) -> Colour {
        let (low, high) = self.ramp;
        colorous::VIRIDIS
            .eval_continuous(low + (high - low) * band as f64 / (BANDS - 1) as f64)
            .into()
    }
}
