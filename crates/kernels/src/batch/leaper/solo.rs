//! One lane by itself, for a single walk of a leaper that reaches too far for the rows kernel.
//!
//! The lane has its own bits, so it must see every step of the walk. It retires if it misses more
//! than the one step that the walker takes between two sprints. The walk's own bits follow a short
//! sprint square by square, and are brought up to date after a long one block by block.

use trapped_knight_numbering::{Number, Numbering, Point};
use trapped_knight_visited::Visited;

use super::lane::Lane;
use super::{LeaperKernel, SMALL_RING};
use crate::batch::lanes::{LaneKernel, LaneState};
use crate::cpu::Cpu;
use crate::{Game, Sprint};

/// Squares are handed over in runs, so that nothing comes between one choice and the next.
const RUN: usize = 1 << 14;
/// A lane with more bytes than this no longer stays in the nearer caches.
const CACHED_BYTES: usize = 1 << 19;

#[derive(Clone, Debug)]
pub(crate) struct Solo {
    kernel: LeaperKernel,
    numbering: Numbering,
    /// `None` once it has retired.
    lane: Option<Box<Lane>>,
    /// The walk's steps when the lane last moved.
    now: u64,
    /// The steps of the latest sprint.
    latest: u64,
    /// The moves of the latest run.
    positions: Vec<u8>,
}

impl Solo {
    pub(crate) fn new(game: &Game, start: Point) -> Option<Self> {
        let cpu = Cpu::detect().filter(|_| LeaperKernel::takes(game, start))?;
        let mut kernel = LeaperKernel::new(cpu);
        let lane = Some(Box::new(kernel.open(0, game, start)));
        Some(Self {
            kernel,
            numbering: game.numbering,
            lane,
            now: 0,
            latest: 0,
            positions: vec![0; RUN],
        })
    }

    pub(crate) fn has_retired(&self) -> bool {
        self.lane.is_none()
    }

    pub(crate) fn memory(&self) -> usize {
        // While the strips grow, the old ones and the larger new ones are both alive.
        self.lane.as_ref().map_or(0, |lane| 3 * lane.bytes())
    }

    /// As for [`Sprinter::run`](crate::Sprinter::run).
    #[inline]
    pub(crate) fn run(
        &mut self,
        visited: &mut Visited,
        from: Point,
        now: u64,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let mut lane = self.lane.take()?;
        if now == self.now + 1
            && from.x.abs().max(from.y.abs()) <= lane.ring().max(SMALL_RING.min(lane.max_ring))
        {
            lane.leave_for(from);
        } else if (now, from) != (self.now, lane.at) {
            return None;
        }
        let mut sprint =
            Sprint { steps: 0, end: from, last_move: Default::default(), largest: Number(0) };
        let mut state = self.kernel.attend(&mut lane, now);
        let mut is_behind = false;
        while matches!(state, LaneState::CanMove) && sprint.steps < max_steps {
            // Copying a block costs about as much as visiting a square, and a sprint is likely to
            // be as long as the one before it.
            is_behind |= sprint.steps.max(self.latest.min(max_steps)) > lane.bytes() as u64 / 8;
            let (taken, largest) = self.take_run(&mut lane, max_steps - sprint.steps);
            let mut leaps =
                self.positions[..taken].iter().map(|&at| lane.moves[usize::from(at) % 8]);
            let mut at = sprint.end;
            for leap in leaps.clone() {
                at = Point::new(at.x + leap.dx, at.y + leap.dy);
                if !is_behind {
                    visited.visit(at);
                }
                visit(at);
            }
            sprint = Sprint {
                steps: sprint.steps + taken as u64,
                end: lane.at,
                last_move: leaps.next_back().unwrap_or(sprint.last_move),
                largest: sprint.largest.max(largest),
            };
            visited.focus(sprint.end, now + sprint.steps);
            state = self.kernel.attend(&mut lane, now + sprint.steps);
        }
        if is_behind {
            lane.for_each_block(|corner, block| visited.visit_block(corner, block));
            // A lane marks a square only as it leaves.
            visited.visit(sprint.end);
        }
        self.lane = Some(lane).filter(|_| !matches!(state, LaneState::Unfit));
        self.now = now + sprint.steps;
        self.latest = sprint.steps;
        Some(sprint).filter(|sprint| sprint.steps > 0)
    }

    /// Notes its moves in `positions`. Says how many it made, and the largest number stood on.
    fn take_run(&mut self, lane: &mut Lane, max_steps: u64) -> (usize, Number) {
        let positions = &mut self.positions[..max_steps.min(RUN as u64) as usize];
        let run = if lane.bytes() > CACHED_BYTES { run::<true> } else { run::<false> };
        // SAFETY: the kernel's `Cpu` proves the features.
        unsafe { run(lane, &self.numbering, positions) }
    }
}

#[target_feature(enable = "avx2,bmi2")]
fn run<const LOOKS_AHEAD: bool>(
    lane: &mut Lane,
    numbering: &Numbering,
    positions: &mut [u8],
) -> (usize, Number) {
    let mut walker = lane.walker();
    let mut taken = 0;
    let mut ring = 0;
    let mut largest = Number(0);
    for noted in positions {
        // SAFETY: the walker is this lane's, which does not grow meanwhile.
        let (key, position) = unsafe { lane.best(&walker) };
        if LOOKS_AHEAD {
            lane.look_ahead(&walker);
        }
        if !lane.is_safe(key) {
            break;
        }
        // SAFETY: as above, and the key is safe.
        unsafe { lane.take(&mut walker, position) };
        *noted = position as u8;
        taken += 1;
        // Only a square on the outermost ring so far can have the largest number.
        if lane.ring_of(key) >= ring
            && let Ok(Some(square)) = numbering.square_at(lane.point_of(walker))
        {
            ring = lane.ring_of(key);
            largest = largest.max(square.number);
        }
    }
    lane.at = lane.point_of(walker);
    (taken, largest)
}
