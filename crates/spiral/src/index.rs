use core::fmt;
use core::num::ParseIntError;
use core::str::FromStr;

/// A cell's place along a spiral, counted from 0 at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Index(pub u64);

impl Index {
    /// The index of the cell that has this number when the origin is 1. `None` for 0.
    pub const fn from_number(number: u64) -> Option<Self> {
        match number.checked_sub(1) {
            Some(index) => Some(Self(index)),
            None => None,
        }
    }

    /// This cell's number when the origin is 1. `None` for the very last index.
    pub const fn number(self) -> Option<u64> {
        self.0.checked_add(1)
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<u64> for Index {
    fn from(index: u64) -> Self {
        Self(index)
    }
}

impl FromStr for Index {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.trim().parse().map(Self)
    }
}
