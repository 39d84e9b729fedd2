//! Keeps a kernel's lanes filled, and counts their steps.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_numbering::Point;

use crate::batch::{Job, STEPS_PER_POLL};
use crate::{Ending, Outcome, Setup};

pub(super) enum LaneState {
    CanMove,
    Trapped,
    /// The kernel cannot take this walk further.
    Unfit,
}

pub(super) trait Kernel: Debug {
    /// The state of one walk.
    type Lane: Debug;
    const LANES: usize;

    /// No other open lane has this `seat`. Whenever all are taken, lanes are in order of seat.
    fn open(&mut self, seat: usize, setup: &Setup, start: Point) -> Self::Lane;

    /// Gives each lane a step in turn, for `rounds` rounds or until one needs [`Self::attend`].
    /// Returns the whole rounds taken and, if it stopped early, the lane that did not step.
    fn run(&mut self, lanes: &mut [Self::Lane], rounds: u64) -> (u64, Option<usize>);

    /// Does whatever the lane needs before its next step, and says whether it has one.
    fn attend(&mut self, lane: &mut Self::Lane, steps: u64) -> LaneState;

    /// Frees the lane, and says where it stands.
    fn close(&mut self, lane: Self::Lane) -> Point;
}

#[derive(Debug)]
pub(super) struct Lanes<K: Kernel> {
    kernel: K,
    lanes: Vec<K::Lane>,
    /// For each lane, its walk and the steps taken.
    jobs: Vec<(Job, u64)>,
    /// The seat that is free, once the others have been filled.
    vacated: Option<usize>,
}

impl<K: Kernel> Lanes<K> {
    pub(super) fn new(kernel: K) -> Self {
        Self { kernel, lanes: Vec::new(), jobs: Vec::new(), vacated: None }
    }

    pub(super) fn kernel(&self) -> &K {
        &self.kernel
    }

    pub(super) fn submit(
        &mut self,
        job: Job,
        start: Point,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(Job, Option<Ending>),
    ) {
        let last = self.lanes.len();
        let seat = self.vacated.take().unwrap_or(last);
        self.lanes.push(self.kernel.open(seat, &job.1, start));
        self.jobs.push((job, 0));
        // This puts back the lane that moved up when the seat was vacated.
        self.lanes.swap(seat, last);
        self.jobs.swap(seat, last);
        self.run_down_to(K::LANES - 1, stop, deliver);
    }

    /// Runs until only `busy` walks are left. Seats stay in order only if that frees one or all.
    pub(super) fn run_down_to(
        &mut self,
        busy: usize,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(Job, Option<Ending>),
    ) {
        while self.lanes.len() > busy {
            if stop.load(Ordering::Relaxed) {
                self.lanes.drain(..).for_each(|lane| _ = self.kernel.close(lane));
                self.vacated = None;
                return self.jobs.clear();
            }
            let Some(lane) = self.advance() else { continue };
            let ((_, setup), steps) = &self.jobs[lane];
            let outcome = match self.kernel.attend(&mut self.lanes[lane], *steps) {
                LaneState::CanMove if setup.steps_left_after(*steps) > 0 => continue,
                LaneState::CanMove => Some(Outcome::StepLimit),
                LaneState::Trapped => Some(Outcome::Trapped),
                LaneState::Unfit => None,
            };
            let point = self.kernel.close(self.lanes.swap_remove(lane));
            let (job, steps) = self.jobs.swap_remove(lane);
            self.vacated = Some(lane).filter(|_| !self.lanes.is_empty());
            let last = job.1.numbering.square_at(point).ok().flatten();
            deliver(
                job,
                outcome.zip(last).map(|(outcome, last)| Ending::new(outcome, steps, last)),
            );
        }
    }

    /// Runs for a while, and gives the lane that stopped it or has reached its step limit.
    fn advance(&mut self) -> Option<usize> {
        let left = self.jobs.iter().map(|((_, setup), steps)| setup.steps_left_after(*steps));
        let (rounds, nearest) = left.zip(0..).min()?;
        if rounds == 0 {
            return Some(nearest);
        }
        let (taken, stopped) = self.kernel.run(&mut self.lanes, rounds.min(STEPS_PER_POLL));
        for (lane, (_, steps)) in self.jobs.iter_mut().enumerate() {
            *steps += taken + u64::from(stopped.is_some_and(|stopped| lane < stopped));
        }
        stopped
    }
}
