//! The one door to the fast paths. Whatever they decline is left to the definition in `step.rs`.

use super::Walk;
use super::running::Visit;
use crate::fast_paths::Position;
use crate::{Point, WalkError, WhenStuck};

/// A fast path comes back after this many steps, so that the walk can be stopped.
const MAX_SPRINT: u64 = 1 << 22;
/// More than any step adds to a walk's memory, on average over a few.
const BYTES_PER_STEP: u64 = 1024;

impl Walk {
    /// Lets a fast path take up to `steps` steps, and says whether it took any. It only ever moves a
    /// lone walker forward.
    #[inline]
    pub(super) fn sprint(
        &mut self,
        steps: u64,
        visit: &mut Option<Visit>,
    ) -> Result<bool, WalkError> {
        if self.fast_path.exists() {
            return self.run_fast_path(steps, visit);
        }
        // The store of visited squares answers sooner if it is told where the walker is.
        self.visited.focus(self.walkers[0].at.point, self.moves_played);
        Ok(false)
    }

    fn run_fast_path(&mut self, steps: u64, visit: &mut Option<Visit>) -> Result<bool, WalkError> {
        self.keep_watch()?;
        let steps = steps.min(MAX_SPRINT).min(1 + self.lease.room() / BYTES_PER_STEP);
        let walker = &mut self.walkers[0];
        let at = walker.at.point;
        let position = Position { at, previous: walker.previous, steps: self.steps };
        let keeps_trail = self.setup.when_stuck == WhenStuck::Backtrack;
        let is_watched = keeps_trail || visit.is_some();
        let leaps = self.setup.rule.piece().moves();
        let mut extend_trail = keeps_trail.then(|| walker.trail.follower(leaps, at));
        let mut on_step = |to: Point| {
            if let Some(extend_trail) = &mut extend_trail {
                extend_trail(to);
            }
            if let Some(visit) = visit {
                visit(1, to);
            }
        };
        let on_step: Option<&mut dyn FnMut(Point)> =
            if is_watched { Some(&mut on_step) } else { None };
        let Some(sprint) = self.fast_path.run(&mut self.visited, position, steps, on_step) else {
            return Ok(false);
        };
        // The closure borrows the walker, so it must end before the walker can be moved.
        drop(extend_trail);
        let end = self.setup.numbering.square_at(sprint.end)?.expect("a walk stays on the board");
        walker.at = end;
        walker.previous = sprint.last_move;
        self.last = end;
        self.largest = self.largest.max(sprint.largest);
        self.steps += sprint.steps;
        self.moves_played += sprint.steps;
        Ok(true)
    }

    /// The name of the kernel that takes most of its steps, if any takes them.
    pub fn kernel(&self) -> Option<&'static str> {
        self.fast_path.kernel()
    }
}
