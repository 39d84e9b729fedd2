use std::ops::RangeInclusive;

use crate::{Number, Numbering, Square};

/// The squares of a board in order of number. Skipping ahead takes constant time. See
/// [`Numbering::squares`].
#[derive(Clone, Debug)]
pub struct Squares {
    numbering: Numbering,
    numbers: RangeInclusive<i64>,
}

impl Squares {
    pub(crate) fn of(numbering: Numbering) -> Self {
        let last = numbering.last().map_or(i64::MAX, |last| last.0);
        Self { numbering, numbers: numbering.first().0..=last }
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.numbering.square(Number(self.numbers.next()?))
    }

    fn nth(&mut self, n: usize) -> Option<Square> {
        self.numbering.square(Number(self.numbers.nth(n)?))
    }
}
