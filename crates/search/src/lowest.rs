//! The search in order of number.

use std::collections::VecDeque;

use trapped_knight_numbering::{Number, Numbering, Square};

use crate::SearchError;
use crate::front::Front;
use crate::sieve::Sieve;

/// The list takes 32 MB at this length. Squares past it are looked at afresh each time.
const MAX_LISTED: usize = 1 << 20;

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

    /// Tries the open squares that are `in_reach`, from the lowest up, and says whether it found all
    /// that are wanted. It stops after `patience` squares, or when the front has no work left.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        patience: u64,
        in_reach: impl Fn(&Square) -> bool,
    ) -> Result<bool, SearchError> {
        let mut position = 0;
        let mut unlisted = Some(self.frontier);
        for _ in 0..patience.min(front.work_left) {
            let listed = self.still_open(position, front);
            let Some(square) = listed.or_else(|| front.numbering.square(unlisted?)) else {
                return Ok(true);
            };
            let is_open = listed.is_some()
                || !front.visited.is_blocked(square.point) && sieve.passes(front.turn, &square);
            if listed.is_none() {
                unlisted = square.number.0.checked_add(1).map(Number);
                self.list(is_open.then_some(square), unlisted);
            }
            front.spend(1);
            if is_open {
                position += 1;
                if square != front.turn.from && in_reach(&square) {
                    front.try_open(square)?;
                }
            }
            if square.number.0 >= front.bound {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The listed square at this position, once those that have been blocked since are dropped.
    #[inline(always)]
    fn still_open(&mut self, position: usize, front: &Front) -> Option<Square> {
        loop {
            let square = *self.open.get(position)?;
            if !front.visited.is_blocked(square.point) {
                return Some(square);
            }
            self.open.remove(position);
        }
    }

    /// Moves the frontier past one square, if there is room to list it.
    fn list(&mut self, open: Option<Square>, next: Option<Number>) {
        if let Some(next) = next
            && self.open.len() < MAX_LISTED
        {
            self.frontier = next;
            self.open.extend(open);
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.open.capacity() * size_of::<Square>()
    }
}
