use std::fmt;

/// One of several equal parts of a sweep.
///
/// Of every N consecutive walks, each of N shards takes one. Which one changes from group to
/// group, so that a cost that follows the parameter's parity or remainder is still shared evenly.
/// Shard files depend on this assignment, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole sweep.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Shard `number` of `count`, counting from 1.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// Reads `number/count`.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?)
    }

    /// The shard, of `count`, that has the walk at `position`.
    pub(crate) fn owning(position: u64, count: u32) -> Self {
        let group = position / u64::from(count);
        let place = position % u64::from(count);
        let turn = group.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Self {
            number: ((place + ((turn * u64::from(count)) >> 32)) % u64::from(count)) as u32 + 1,
            count,
        }
    }

    /// Which shard this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many of a sweep's `walks` fall to this shard.
    pub fn share_of(self, walks: u64) -> u64 {
        let left_over = walks - walks % u64::from(self.count)..walks;
        self.rank(walks) + u64::from(left_over.into_iter().any(|position| self.has(position)))
    }

    pub(crate) fn has(self, position: u64) -> bool {
        self == Self::WHOLE || Self::owning(position, self.count) == self
    }

    /// How many of this shard's walks come before its walk at `position`.
    pub(crate) fn rank(self, position: u64) -> u64 {
        position / u64::from(self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
