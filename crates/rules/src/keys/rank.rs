//! How two targets compare. The definition asks here, and so does each fast path that can.

use std::cmp::Ordering;

use trapped_knight_numbering::Number;

use crate::Fraction;

/// What a target is judged by. The least rank wins.
///
/// A fast path may hold the keys in any form that sorts as they do, such as one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank<Keys = Vec<Fraction>> {
    /// The values of the rule's keys, in order.
    pub keys: Keys,
    /// The target's number.
    pub number: Number,
}

impl<Keys: Ord> Ord for Rank<Keys> {
    /// The least keys win, and then the lowest number.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_keys = self.keys.cmp(&other.keys);
        let by_number = self.number.cmp(&other.number);
        by_keys.then(by_number)
    }
}

impl<Keys: Ord> PartialOrd for Rank<Keys> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Rank {
    /// Whether a tie goes to the lower number. A search asks before it looks at low numbers first.
    pub fn favors_low_numbers() -> bool {
        let rank = |number| Rank { keys: (), number: Number(number) };
        rank(1) < rank(2)
    }

    /// Whether the lower key wins, whatever the numbers are. A search asks before it looks at low
    /// keys first.
    pub fn favors_low_keys() -> bool {
        let rank = |keys, number| Rank { keys, number: Number(number) };
        rank(1, 1) < rank(2, 2) && rank(1, 2) < rank(2, 1)
    }
}
