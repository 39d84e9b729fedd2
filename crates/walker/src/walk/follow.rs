//! Leading a walk along someone else's path.

use super::Walk;
use crate::{Number, WalkError};

/// How a step from outside fits the rule. See [`Walk::follow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// The rule would have made this move.
    ByRule,
    /// The piece can make this move, but the rule would not have.
    AgainstRule,
    /// The board has no such square.
    OffBoard,
    /// The square is not one move of the piece away.
    NotAMove,
    /// The square has had all its visits.
    Visited,
}

impl Walk {
    /// Makes the next step go to the square with this number, whatever the rule and the step limit
    /// say, provided that the piece can. Otherwise the walker stays where it is.
    pub fn follow(&mut self, number: Number) -> Result<Fit, WalkError> {
        self.reach_next_step()?;
        let winner = self.choose(&self.targets)?;
        let Some(square) = self.setup.numbering.square(number) else { return Ok(Fit::OffBoard) };
        let is_blocked = self.visited.is_blocked(square.point);
        let is_retreat = self.way_back() == Some(square) && (is_blocked || winner.is_none());
        let is_by_rule = winner.or_else(|| self.way_back()) == Some(square);
        if is_retreat {
            self.retreat();
        } else if !self.setup.rule.can_move(square.point - self.walker().at.point) {
            return Ok(Fit::NotAMove);
        } else if is_blocked {
            return Ok(Fit::Visited);
        } else {
            self.move_to(square);
        }
        self.outcome = None;
        Ok(if is_by_rule { Fit::ByRule } else { Fit::AgainstRule })
    }
}
