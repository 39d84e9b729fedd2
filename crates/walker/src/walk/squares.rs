//! The squares of a walk, one after another.

use std::collections::VecDeque;

use super::Walk;
use crate::{Point, Square, WalkError};

/// A kernel is quickest when it takes many steps at once, so up to this many are taken ahead.
const MAX_AHEAD: u64 = 4096;

/// The iterator that [`Walk::squares`] gives. It ends after an error.
#[derive(Clone, Debug)]
pub struct Squares {
    walk: Walk,
    /// The points that the walk has reached, and that have not been given yet.
    ahead: VecDeque<Point>,
    /// What stopped the walk after those points.
    failure: Option<WalkError>,
}

impl Walk {
    /// The square that it stands on, and then each square that it steps to. For a new walk that is
    /// the whole path, the start included.
    pub fn squares(self) -> Squares {
        Squares { ahead: [self.last.point].into(), walk: self, failure: None }
    }
}

impl Squares {
    /// The walk, which may be some steps ahead of the latest square given.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// The number of the step that reached the latest square given.
    pub fn steps(&self) -> u64 {
        self.walk.steps.saturating_sub(self.ahead.len() as u64)
    }

    fn walk_ahead(&mut self) -> Result<(), WalkError> {
        if self.walk.fast_path.exists() {
            // A caller that wants only a few squares must not wait for thousands.
            let steps = self.walk.steps.clamp(1, MAX_AHEAD);
            self.walk.trace(steps, |_, point| self.ahead.push_back(point))?;
        } else if let Some(step) = self.walk.next() {
            self.ahead.push_back(step?.to.point);
        }
        Ok(())
    }
}

impl Iterator for Squares {
    type Item = Result<Square, WalkError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.is_empty() && !self.walk.has_failed {
            self.failure = self.walk_ahead().err();
            self.walk.has_failed = self.failure.is_some();
        }
        let Some(point) = self.ahead.pop_front() else { return self.failure.take().map(Err) };
        self.walk.setup.numbering.square_at(point).map_err(WalkError::from).transpose()
    }
}
