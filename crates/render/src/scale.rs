//! The colours of a map's values.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::legend::{Key, Legend};
use crate::palette::{BANDS, Colour, Palette};

pub(crate) enum Scale {
    Categories(BTreeMap<i64, Colour>),
    /// The values between the bands.
    Ranks(Vec<i64>),
}

impl Scale {
    /// The commonest values have a colour each.
    pub(crate) fn categories(sorted: &[i64], palette: &Palette) -> (Self, Legend) {
        let mut groups: Vec<&[i64]> = sorted.chunk_by(|a, b| a == b).collect();
        groups.sort_by_key(|group| Reverse(group.len()));
        // The scheme's last colour is a grey, which is kept for all the rest.
        let colours = || colorous::TABLEAU10[..9].iter().map(|&colour| Colour::from(colour));
        let key = |(group, colour): (&&[i64], Colour)| {
            (
                Key::Swatch(colour),
                format!("{} ({:.1}%)", group[0], 100.0 * group.len() as f64 / sorted.len() as f64),
            )
        };
        let mut keys: Vec<(Key, String)> = groups.iter().zip(colours()).map(key).collect();
        if groups.len() > keys.len() {
            keys.push((
                Key::Swatch(palette.tints[2]),
                format!("{} others", groups.len() - keys.len()),
            ));
        }
        (
            Self::Categories(groups.iter().map(|group| group[0]).zip(colours()).collect()),
            Legend { ramp: None, keys },
        )
    }

    /// Colours go by rank, because a few very long walks would flatten a linear scale.
    pub(crate) fn ranks(sorted: &[i64], quantity: &str) -> (Self, Legend) {
        let at = |part: u64, of: u64| sorted[((sorted.len() as u64 - 1) * part / of) as usize];
        let ramp = Some((
            format!("{quantity}, by rank"),
            (0..=4).map(|part| at(part, 4).to_string()).collect(),
        ));
        (
            Self::Ranks((1..BANDS).map(|band| at(band, BANDS)).collect()),
            Legend { ramp, keys: Vec::new() },
        )
    }

    pub(crate) fn colour(&self, value: i64, palette: &Palette) -> Colour {
        match self {
            Self::Categories(colours) => colours.get(&value).copied().unwrap_or(palette.tints[2]),
            Self::Ranks(limits) => {
                // A value that fills several bands takes the middle one.
                let below = limits.partition_point(|&at| at < value);
                let through = limits.partition_point(|&at| at <= value);
                palette.band(below.midpoint(through) as u64)
            }
        }
    }
}
