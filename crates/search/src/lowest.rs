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

    /// Tries each open square that `is_candidate`, from the lowest up, and says whether it found all
    /// that are wanted. It stops after `patience` squares, or when the front has no work left.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        patience: u64,
        is_candidate: impl Fn(&Square) -> bool,
    ) -> Result<bool, SearchError> {
        let from = front.turn.from;
        let is_candidate = |square: &Square| is_candidate(square) && *square != from;
        let mut patience = patience.min(front.budget.squares_left);
        let mut position = 0;
        while let Some(square) = self.open.get(position) {
            if front.visited.is_blocked(square.point) {
                self.open.remove(position);
                continue;
            }
            if patience == 0 || front.is_cut_off() {
                return Ok(false);
            }
            patience -= 1;
            position += 1;
            front.spend(1);
            if is_candidate(square) {
                front.try_open(*square)?;
            }
            if square.number.0 >= front.bound {
                return Ok(true);
            }
        }
        self.search_past_the_list(front, sieve, patience, is_candidate)
    }

    /// Goes on from the frontier, and lists the open squares that it meets while there is room.
    fn search_past_the_list(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        patience: u64,
        is_candidate: impl Fn(&Square) -> bool,
    ) -> Result<bool, SearchError> {
        let mut next = Some(self.frontier);
        for _ in 0..patience {
            if front.is_cut_off() {
                break;
            }
            let Some(number) = next else { return Ok(true) };
            let Some(square) = front.numbering.square(number) else { return Ok(true) };
            let is_open = !front.visited.is_blocked(square.point) && sieve.passes(front, &square);
            next = number.0.checked_add(1).map(Number);
            if let Some(next) = next
                && self.open.len() < MAX_LISTED
            {
                self.frontier = next;
                if is_open {
                    self.open.push_back(square);
                }
            }
            front.spend(1);
            if is_open && is_candidate(&square) {
                front.try_open(square)?;
            }
            if square.number.0 >= front.bound {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn memory(&self) -> usize {
        self.open.capacity() * size_of::<Square>()
    }
}
