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
        let position = position_among(leaps, offset);
        if position == Self::OTHER {
            self.others.push(offset);
        }
        self.positions.push(position);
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

/// [`Trail::OTHER`] if it is not among them.
#[inline]
fn position_among(leaps: &[Offset], offset: Offset) -> u16 {
    let Ok(eight) = <&[Offset; 8]>::try_from(leaps) else {
        return leaps.binary_search(&offset).map_or(Trail::OTHER, |position| position as u16);
    };
    // Most pieces have eight moves. Trying them all is quicker than a search, which must wait for
    // each comparison.
    let mut found = Trail::OTHER;
    for (position, leap) in (0..).zip(eight) {
        let difference = (leap.dx ^ offset.dx) | (leap.dy ^ offset.dy);
        found = std::hint::select_unpredictable(difference == 0, position, found);
    }
    found
}
