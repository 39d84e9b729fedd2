//! Taking steps until the walk ends, or until something stops it.

use super::Walk;
use crate::{Ending, Outcome, Point, Progress, Step, WalkError};

/// Memory and progress are looked at after this many moves.
const MOVES_PER_WATCH: u64 = 256;

/// Is told of each step: its walker, from 1, and the point that it reaches.
pub(super) type Visit<'a> = &'a mut dyn FnMut(u32, Point);

impl Walk {
    /// Runs to the end, as fast as the rule allows.
    pub fn finish(&mut self) -> Result<Ending, WalkError> {
        loop {
            if let Some(ending) = self.advance(u64::MAX)? {
                return Ok(ending);
            }
        }
    }

    /// Takes up to `steps` steps, as fast as the rule allows, and gives the ending if it has come.
    pub fn advance(&mut self, steps: u64) -> Result<Option<Ending>, WalkError> {
        self.run(steps, None)
    }

    /// Like [`advance`](Self::advance), and tells `visit` of each step: its walker (from 1) and the
    /// point that it reaches.
    pub fn trace(
        &mut self,
        steps: u64,
        mut visit: impl FnMut(u32, Point),
    ) -> Result<Option<Ending>, WalkError> {
        self.run(steps, Some(&mut visit))
    }

    /// Goes on, as fast as the rule allows, until it has made a retreat, and gives that step. `None`
    /// if the walk ends first.
    pub fn next_retreat(&mut self) -> Result<Option<Step>, WalkError> {
        loop {
            if self.may_step() && self.sprint(self.steps_left(), &mut None)? {
                continue;
            }
            match self.plain_step()? {
                Some(step) if !step.is_retreat => {}
                retreat_or_end => return Ok(retreat_or_end),
            }
        }
    }

    fn run(&mut self, steps: u64, mut visit: Option<Visit>) -> Result<Option<Ending>, WalkError> {
        let until = self.steps + steps.min(self.steps_left());
        while self.steps < until && self.outcome.is_none() {
            if self.sprint(until - self.steps, &mut visit)? {
                continue;
            }
            if let Some(step) = self.plain_step()?
                && let Some(visit) = &mut visit
            {
                visit(step.walker, step.to.point);
            }
        }
        // The walk may have ended just there.
        self.has_next_step()?;
        Ok(self.ending())
    }

    /// One step, by a fast path if one will take it.
    fn next_step(&mut self) -> Result<Option<Step>, WalkError> {
        let from = self.walker().at;
        let previous = self.walker().previous;
        if self.may_step() && self.sprint(1, &mut None)? {
            let number = self.steps;
            return Ok(Some(Step {
                number,
                walker: 1,
                from,
                to: self.last,
                previous,
                is_retreat: false,
            }));
        }
        self.plain_step()
    }

    /// One step by the definition. `None` if the walk has ended.
    #[inline(always)]
    fn plain_step(&mut self) -> Result<Option<Step>, WalkError> {
        if !self.has_next_step()? {
            return Ok(None);
        }
        let before = self.steps;
        let step = self.step()?;
        if self.steps != before + 1 {
            return Err(WalkError::NoProgress(before));
        }
        Ok(Some(step))
    }

    /// Lists the targets of the next step. If there is no such step, it sets the outcome.
    fn has_next_step(&mut self) -> Result<bool, WalkError> {
        if self.outcome.is_some() {
            return Ok(false);
        }
        self.outcome = Some(match self.reach_next_step() {
            Ok(false) => Outcome::Trapped,
            Ok(true) | Err(WalkError::ReachLimit) if self.steps_left() == 0 => Outcome::StepLimit,
            Err(WalkError::ReachLimit) => Outcome::ReachLimit,
            other => return other,
        });
        Ok(false)
    }

    fn may_step(&self) -> bool {
        self.outcome.is_none() && self.steps_left() > 0
    }

    fn steps_left(&self) -> u64 {
        self.setup.max_steps.unwrap_or(u64::MAX).saturating_sub(self.steps)
    }

    /// Fails if the walk must stop or has no memory left, and now and then reports its progress.
    #[inline]
    pub(super) fn keep_watch(&mut self) -> Result<(), WalkError> {
        self.setup.control.check()?;
        if self.moves_played >= self.next_watch {
            self.lease.hold(self.memory() as u64)?;
            // The step limit is only a bound, so it is no honest total.
            self.setup.control.report(Progress { unit: "steps", done: self.steps, total: None });
            self.next_watch = self.moves_played + MOVES_PER_WATCH;
        }
        Ok(())
    }
}

impl Iterator for Walk {
    type Item = Result<Step, WalkError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let step = self.next_step();
        self.has_failed = step.is_err();
        step.transpose()
    }
}

impl std::iter::FusedIterator for Walk {}
