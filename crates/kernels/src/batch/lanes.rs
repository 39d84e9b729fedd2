//! Keeps a kernel's lanes filled, and counts their steps.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_numbering::Point;

use super::{Entrant, Finish};
use crate::{Bounds, Game, Kernel};

/// How many rounds pass between looks at the stop flag.
const ROUNDS_PER_POLL: u64 = 1 << 16;

pub(super) enum LaneState {
    CanMove,
    Trapped,
    /// The kernel cannot take this walk further.
    Unfit,
}

/// What a kernel for a batch does. Each walk has a *lane*.
pub(super) trait LaneKernel: Debug {
    /// The state of one walk.
    type Lane: Debug;
    const NAME: Kernel;
    const LANES: usize;

    /// `seat` says which of the kernel's sets of visited marks the walk is to use. No other open
    /// lane has it. Whenever all are taken, lanes are in order of seat.
    fn open(&mut self, seat: usize, game: &Game, start: Point) -> Self::Lane;

    /// Gives each lane a step in turn, for `rounds` rounds or until one needs [`Self::attend`].
    /// Returns the whole rounds taken and, if it stopped early, the lane that did not step.
    fn run(&mut self, lanes: &mut [Self::Lane], rounds: u64) -> (u64, Option<usize>);

    /// Does whatever the lane needs before its next step, and says whether it has one.
    fn attend(&mut self, lane: &mut Self::Lane, steps: u64) -> LaneState;

    /// Frees the lane, and says where it stands and, if it can and is asked, where it has been.
    fn close(&mut self, lane: Self::Lane, wants_bounds: bool) -> (Point, Option<Bounds>);
}

#[derive(Debug)]
struct Running<T> {
    tag: T,
    steps: u64,
    max_steps: u64,
    wants_bounds: bool,
}

#[derive(Debug)]
pub(super) struct Lanes<K: LaneKernel, T> {
    kernel: K,
    lanes: Vec<K::Lane>,
    /// One for each lane.
    walks: Vec<Running<T>>,
    /// The seat that is free, once the others have been filled.
    vacated: Option<usize>,
}

impl<K: LaneKernel, T> Lanes<K, T> {
    pub(super) fn new(kernel: K) -> Self {
        Self { kernel, lanes: Vec::new(), walks: Vec::new(), vacated: None }
    }

    pub(super) fn kernel(&self) -> &K {
        &self.kernel
    }

    pub(super) fn submit(
        &mut self,
        entrant: Entrant<T>,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(T, Option<Finish>),
    ) {
        let last = self.lanes.len();
        let Entrant { game, start, max_steps, wants_bounds, tag } = entrant;
        let seat = self.vacated.take().unwrap_or(last);
        self.lanes.push(self.kernel.open(seat, &game, start.point));
        self.walks.push(Running { tag, steps: 0, max_steps, wants_bounds });
        // This puts back the lane that moved up when the seat was vacated.
        self.lanes.swap(seat, last);
        self.walks.swap(seat, last);
        self.run_down_to(K::LANES - 1, stop, deliver);
    }

    /// Runs until only `busy` walks are left. Seats stay in order only if that frees one or all.
    pub(super) fn run_down_to(
        &mut self,
        busy: usize,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(T, Option<Finish>),
    ) {
        while self.lanes.len() > busy {
            if stop.load(Ordering::Relaxed) {
                self.lanes.drain(..).for_each(|lane| _ = self.kernel.close(lane, false));
                self.vacated = None;
                return self.walks.clear();
            }
            let Some(lane) = self.advance() else { continue };
            let Running { steps, max_steps, wants_bounds, .. } = self.walks[lane];
            let is_trapped = match self.kernel.attend(&mut self.lanes[lane], steps) {
                LaneState::CanMove if steps < max_steps => continue,
                LaneState::CanMove => Some(false),
                LaneState::Trapped => Some(true),
                LaneState::Unfit => None,
            };
            let (end, bounds) = self.kernel.close(self.lanes.swap_remove(lane), wants_bounds);
            self.vacated = Some(lane).filter(|_| !self.lanes.is_empty());
            let finish = |is_trapped| Finish { kernel: K::NAME, is_trapped, steps, end, bounds };
            deliver(self.walks.swap_remove(lane).tag, is_trapped.map(finish));
        }
    }

    /// Runs for a while, and gives the lane that stopped it or has reached its step limit.
    fn advance(&mut self) -> Option<usize> {
        let left = self.walks.iter().map(|walk| walk.max_steps - walk.steps);
        let (rounds, nearest) = left.zip(0..).min()?;
        if rounds == 0 {
            return Some(nearest);
        }
        let (taken, stopped) = self.kernel.run(&mut self.lanes, rounds.min(ROUNDS_PER_POLL));
        for (lane, walk) in self.walks.iter_mut().enumerate() {
            walk.steps += taken + u64::from(stopped.is_some_and(|stopped| lane < stopped));
        }
        stopped
    }
}
