//! Backtracking: a walker with no target goes back one square along its own path.

use super::Walk;
use crate::{Offset, Square, Step, WhenStuck};

impl Walk {
    /// Remembers a forward move of the walker whose turn it is, if it may have to be undone.
    pub(super) fn extend_trail(&mut self, offset: Offset) {
        if self.setup.when_stuck == WhenStuck::Backtrack {
            self.walkers[self.playing].trail.push(self.setup.rule.piece().moves(), offset);
        }
    }

    /// The square that the walker whose turn it is would retreat to, if it can.
    pub(super) fn way_back(&self) -> Option<Square> {
        let walker = self.walker();
        let undone = walker.trail.last(self.setup.rule.piece().moves())?;
        self.setup.numbering.square_at(walker.at.point - undone).ok()?
    }

    /// A retreat is a step, and not a visit.
    pub(super) fn retreat(&mut self) -> Step {
        let to = self.way_back().expect("a walker with no way back is stuck, and does not play");
        self.walkers[self.playing].trail.pop();
        Step { is_retreat: true, ..self.end_turn_on(to) }
    }
}
