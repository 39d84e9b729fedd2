use crate::Offset;

/// Stands for the latest of the other moves.
pub(super) const OTHER: u16 = u16::MAX;

/// The moves that backtracking may undo. A leap takes two bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// Each move's position among the piece's leaps, or [`OTHER`].
    pub(super) positions: Vec<u16>,
    pub(super) others: Vec<Offset>,
}

impl Trail {
    #[inline]
    pub(super) fn push(&mut self, leaps: &[Offset], offset: Offset) {
        let position = leaps.binary_search(&offset).inspect_err(|_| self.others.push(offset));
        self.positions.push(position.map_or(OTHER, |position| position as u16));
    }

    #[inline]
    pub(super) fn last(&self, leaps: &[Offset]) -> Option<Offset> {
        let position = *self.positions.last()?;
        if position == OTHER { self.others.last() } else { leaps.get(usize::from(position)) }
            .copied()
    }

    pub(super) fn pop(&mut self) {
        if self.positions.pop() == Some(OTHER) {
            self.others.pop();
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.positions.capacity() * size_of::<u16>() + self.others.capacity() * size_of::<Offset>()
    }
}
