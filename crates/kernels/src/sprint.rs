use trapped_knight_numbering::{Number, Offset, Point};

/// Some steps that a kernel took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprint {
    /// How many.
    pub steps: u64,
    /// Where the last one went.
    pub end: Point,
    /// The last one.
    pub last_move: Offset,
    /// The highest number stood on.
    pub largest: Number,
}

impl Sprint {
    #[inline]
    pub(crate) fn followed_by(self, next: Self) -> Self {
        Self { steps: self.steps + next.steps, largest: self.largest.max(next.largest), ..next }
    }
}
