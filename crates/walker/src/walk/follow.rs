//! Leading a walk along someone else's path.

use super::{Obstacle, Walk};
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
        self.settle()?;
        let Some(square) = self.setup.numbering.square(number) else { return Ok(Fit::OffBoard) };
        let choice = self.choose()?;
        let offset = square.point - self.walkers[self.turn].at.point;
        let (target, fit) = if choice.or_else(|| self.retreat()) == Some(square) {
            (choice, Fit::ByRule)
        } else if !self.setup.rule.piece().can_move(offset) {
            return Ok(Fit::NotAMove);
        } else if self.retreat() == Some(square) && self.visited.is_blocked(square.point) {
            (None, Fit::AgainstRule)
        } else if self.examine(square.point)? == Err(Obstacle::Visited) {
            return Ok(Fit::Visited);
        } else {
            (Some(square), Fit::AgainstRule)
        };
        self.outcome = None;
        self.play(target);
        Ok(fit)
    }
}
