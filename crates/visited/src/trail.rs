use crate::Offset;

/// The moves that backtracking may undo. A leap takes two bytes.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// Each move's position among the piece's leaps, or [`Self::OTHER`].
    pub positions: Vec<u16>,
    /// The moves that are no leaps, in order.
    pub others: Vec<Offset>,
}

impl Trail {
    /// Stands for the next of the [`others`](Self::others).
    pub const OTHER: u16 = u16::MAX;

    /// Adds a move. `leaps` are the piece's, in order.
    #[inline]
    pub fn push(&mut self, leaps: &[Offset], offset: Offset) {
        let position = leaps.binary_search(&offset).inspect_err(|_| self.others.push(offset));
        self.positions.push(position.map_or(Self::OTHER, |position| position as u16));
    }

    /// The latest move.
    #[inline]
    pub fn last(&self, leaps: &[Offset]) -> Option<Offset> {
        let position = *self.positions.last()?;
        if position == Self::OTHER { self.others.last() } else { leaps.get(usize::from(position)) }
            .copied()
    }

    /// Forgets the latest move.
    pub fn pop(&mut self) {
        if self.positions.pop() == Some(Self::OTHER) {
            self.others.pop();
        }
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        self.positions.capacity() * size_of::<u16>() + self.others.capacity() * size_of::<Offset>()
    }
}
