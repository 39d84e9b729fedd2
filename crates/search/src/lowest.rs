//! The search in order of number.

use std::collections::VecDeque;

use trapped_knight_numbering::{Number, Numbering, Square};

use crate::SearchError;
use crate::front::Front;
use crate::sieve::Sieve;

/// The list takes 32 MB at this length. Squares past it are looked at afresh each time.
const MAX_LISTED: usize = 1 << 20;

/// What a search does with a square that it comes to.
pub(crate) enum Verdict {
    Try,
    Skip,
    GiveUp,
}

#[derive(Clone, Debug)]
pub(crate) struct Lowest {
    /// The squares below `frontier` that passed the sieve and were open when last seen, in order.
    open: VecDeque<Square>,
    frontier: Number,
}

impl Lowest {
    pub(crate) fn new(numbering: Numbering) -> Self {
        Self { open: VecDeque::new(), frontier: numbering.first() }
    }

    /// Goes through the squares that may be open, and says whether it found all that are wanted.
    /// `judge` is also shown the others that it passes for the first time, with `false`.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        mut judge: impl FnMut(&Square, bool) -> Verdict,
    ) -> Result<bool, SearchError> {
        let (mut at, mut next) = (0, Some(self.frontier));
        loop {
            let (square, is_open) = match self.open.get(at) {
                Some(square) if front.visited.is_blocked(square.point) => {
                    self.open.remove(at);
                    continue;
                }
                Some(&square) => (square, true),
                None => {
                    let Some(square) = next.and_then(|number| front.numbering.square(number))
                    else {
                        return Ok(true);
                    };
                    let is_open = !front.visited.is_blocked(square.point)
                        && sieve.passes(front.turn, &square);
                    next = square.number.0.checked_add(1).map(Number);
                    if let Some(next) = next.filter(|_| self.open.len() < MAX_LISTED) {
                        self.frontier = next;
                        self.open.extend(is_open.then_some(square));
                    }
                    (square, is_open)
                }
            };
            at += usize::from(is_open);
            match judge(&square, is_open) {
                Verdict::GiveUp => return Ok(false),
                Verdict::Try if is_open && square != front.turn.from => front.try_open(square)?,
                _ => front.spend(),
            }
            if square.number.0 >= front.bound {
                return Ok(true);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.open.capacity() * size_of::<Square>()
    }
}
