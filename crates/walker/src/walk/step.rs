//! The definition of a step: list the legal targets, take the least, and move there.

use trapped_knight_rules::Turn;
use trapped_knight_search::Wanted;

use super::Walk;
use crate::{EvalError, Square, Step, WalkError};

/// Why a target is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The board has no such square.
    OffBoard,
    /// It has had all its visits.
    Visited,
    /// The rule's filter is 0 there.
    Filter,
}

impl Walk {
    /// Makes the move of the walker whose turn it is, once its targets are listed. With none, it
    /// must be able to retreat.
    #[inline]
    pub(super) fn step(&mut self) -> Result<Step, WalkError> {
        match self.choose(&self.targets)? {
            Some(winner) => Ok(self.move_to(winner)),
            None => Ok(self.retreat()),
        }
    }

    /// The target that the rule picks, if there is any.
    #[inline]
    pub(super) fn choose(&self, targets: &[Square]) -> Result<Option<Square>, WalkError> {
        if targets.is_empty() {
            return Ok(None);
        }
        let winner = self.setup.rule.choose(&self.turn(), targets)?;
        match targets.get(winner) {
            Some(&square) => Ok(Some(square)),
            None => Err(WalkError::BadChoice),
        }
    }

    /// Fills `targets` with the squares that the walker whose turn it is may go to. A rider or
    /// `anywhere` has too many to list, so a search proposes those that could win.
    pub(super) fn list_targets(&mut self) -> Result<(), WalkError> {
        if self.search.is_some() {
            return self.search_for(Wanted::Winners);
        }
        // The list is taken out of the walk, so that the turn can look at the rest of it.
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        let turn = self.turn();
        for &leap in self.setup.rule.piece().moves() {
            if let Some(square) = self.setup.numbering.square_at(turn.from.point + leap)?
                && self.obstacle(&turn, &square)?.is_none()
            {
                targets.push(square);
            }
        }
        self.targets = targets;
        Ok(())
    }

    /// Why the walker whose turn it is may not land on a square of the board, if it may not.
    #[inline(always)]
    pub(super) fn obstacle(
        &self,
        turn: &Turn,
        square: &Square,
    ) -> Result<Option<Obstacle>, EvalError> {
        if self.visited.is_blocked(square.point) {
            return Ok(Some(Obstacle::Visited));
        }
        if let Some(filter) = self.setup.rule.filter()
            && !filter.holds(turn, square)?
        {
            return Ok(Some(Obstacle::Filter));
        }
        Ok(None)
    }

    /// Moves the walker whose turn it is forward, which is a visit.
    #[inline]
    pub(super) fn move_to(&mut self, to: Square) -> Step {
        let from = self.walker().at.point;
        self.visited.visit(to.point);
        if let Some(segments) = &mut self.segments {
            segments.push(from, to.point);
        }
        self.extend_trail(to.point - from);
        self.end_turn_on(to)
    }

    /// What the rule may know in this turn.
    pub(super) fn turn(&self) -> Turn<'_> {
        let walker = self.walker();
        Turn::new(walker.at, walker.previous, self.moves_played + 1, self)
    }
}
