//! Whose turn it is, where several walkers share a board. A lone walker has every turn.

use trapped_knight_visited::Trail;

use super::Walk;
use crate::{Offset, Outcome, Square, Step, Until, WalkError};

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub(super) at: Square,
    /// Its latest move; zero before its first.
    pub(super) previous: Offset,
    /// The moves that it can undo.
    pub(super) trail: Trail,
    pub(super) dropped_out: bool,
}

impl Walker {
    pub(super) fn on(start: Square) -> Self {
        Self { at: start, previous: Offset::ZERO, trail: Trail::default(), dropped_out: false }
    }
}

impl Walk {
    /// The walker whose turn it is.
    pub(super) fn walker(&self) -> &Walker {
        &self.walkers[self.playing]
    }

    /// Plays on to the next turn whose move counts as a step, and lists its targets. There are none
    /// for a retreat. It is false if the walk is trapped. The step limit plays no part here.
    pub(super) fn reach_next_step(&mut self) -> Result<bool, WalkError> {
        if self.outcome == Some(Outcome::ReachLimit) {
            return Err(WalkError::ReachLimit);
        }
        // Within one round, either a step is due or the walk has ended.
        for _ in 0..=self.walkers.len() {
            if self.outcome == Some(Outcome::Trapped) {
                self.targets.clear();
                return Ok(false);
            }
            self.keep_watch()?;
            self.list_targets()?;
            if self.targets.is_empty() && self.way_back().is_none() {
                self.drop_out();
            } else if self.is_reported() {
                return Ok(true);
            } else {
                self.step()?;
            }
        }
        Err(WalkError::NoProgress(self.steps))
    }

    /// Puts the walker whose turn it is on a square, and passes the turn on.
    #[inline]
    pub(super) fn end_turn_on(&mut self, to: Square) -> Step {
        if self.is_reported() {
            self.steps += 1;
            self.last = to;
            self.largest = self.largest.max(to.number);
        }
        self.moves_played += 1;
        let walker = &mut self.walkers[self.playing];
        let step = Step {
            number: self.steps,
            walker: self.playing as u32 + 1,
            from: walker.at,
            to,
            previous: walker.previous,
            is_retreat: false,
        };
        walker.previous = to.point - walker.at.point;
        walker.at = to;
        self.pass_turn();
        step
    }

    /// The walker whose turn it is cannot move.
    fn drop_out(&mut self) {
        let still_playing = self.walkers.iter().filter(|walker| !walker.dropped_out).count();
        let ends_the_walk = still_playing == 1
            || self.setup.until == Until::FirstStuck
            || self.setup.reported == Some(self.playing as u32 + 1);
        if ends_the_walk {
            self.outcome = Some(Outcome::Trapped);
        } else {
            self.walkers[self.playing].dropped_out = true;
            self.pass_turn();
        }
    }

    fn pass_turn(&mut self) {
        let mut others = (self.playing + 1..self.walkers.len()).chain(0..self.playing);
        if let Some(next) = others.find(|&other| !self.walkers[other].dropped_out) {
            self.playing = next;
        }
    }

    /// Whether the move of the walker whose turn it is counts as a step.
    fn is_reported(&self) -> bool {
        self.setup.reported.is_none_or(|walker| walker as usize == self.playing + 1)
    }
}
