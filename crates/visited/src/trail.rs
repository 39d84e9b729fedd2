use crate::{Offset, Point};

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
    #[inline(never)]
    pub fn push(&mut self, leaps: &[Offset], offset: Offset) {
        let position = leaps.binary_search(&offset).inspect_err(|_| self.others.push(offset));
        self.positions.push(position.map_or(Self::OTHER, |position| position as u16));
    }

    /// A quicker way to [`push`](Self::push) many moves in a row. Give it each point reached.
    #[inline]
    pub fn follower<'a>(&'a mut self, leaps: &'a [Offset], from: Point) -> impl FnMut(Point) + 'a {
        // The position of each short leap, once it has been searched for.
        let mut known = [Self::OTHER; 64];
        let mut at = from;
        move |to| {
            let offset = to - at;
            at = to;
            let Some(place) = place_if_short(offset) else { return self.push(leaps, offset) };
            if known[place] == Self::OTHER {
                self.push(leaps, offset);
                known[place] = self.positions[self.positions.len() - 1];
            } else {
                self.positions.push(known[place]);
            }
        }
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

/// Where a move is in a table of the 8×8 shortest.
#[inline]
fn place_if_short(Offset { dx, dy }: Offset) -> Option<usize> {
    let column = dx.wrapping_add(4) as usize;
    let row = dy.wrapping_add(4) as usize;
    (column < 8 && row < 8).then(|| 8 * row + column)
}
