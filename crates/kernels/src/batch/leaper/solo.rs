//! One lane by itself, for a single walk of a leaper that reaches too far for the rows kernel.
//!
//! The lane has its own bits, so it must see every step of the walk. It retires if it misses more
//! than the one step that the walker takes between two sprints.

use trapped_knight_numbering::{Number, Numbering, Point};
use trapped_knight_visited::Visited;

use super::lane::Lane;
use super::{LeaperKernel, SMALL_RING};
use crate::batch::lanes::{LaneKernel, LaneState};
use crate::cpu::Cpu;
use crate::{Game, Sprint};

/// Squares are handed over in runs, so that nothing comes between one choice and the next. Runs grow
/// with the walk, because the lane's bits and the walk's own push each other out of the cache.
const SHORTEST_RUN: u64 = 1 << 12;
const LONGEST_RUN: u64 = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Solo {
    kernel: LeaperKernel,
    numbering: Numbering,
    /// `None` once it has retired.
    lane: Option<Box<Lane>>,
    /// The walk's steps when the lane last moved.
    now: u64,
    /// The moves of the latest run.
    positions: Vec<u8>,
}

impl Solo {
    pub(crate) fn new(game: &Game, start: Point) -> Option<Self> {
        let cpu = Cpu::detect().filter(|_| LeaperKernel::takes(game, start))?;
        let mut kernel = LeaperKernel::new(cpu);
        let lane = Some(Box::new(kernel.open(0, game, start)));
        Some(Self { kernel, numbering: game.numbering, lane, now: 0, positions: Vec::new() })
    }

    pub(crate) fn memory(&self) -> usize {
        // While the strips grow, the old ones and the larger new ones are both alive.
        self.lane.as_ref().map_or(0, |lane| 3 * lane.bytes())
    }

    /// As for [`Sprinter::run`](crate::Sprinter::run), but it takes one run at most.
    #[inline]
    pub(crate) fn run(
        &mut self,
        visited: &mut Visited,
        (from, now): (Point, u64),
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let mut lane = self.lane.take()?;
        if now == self.now + 1 && from.x.abs().max(from.y.abs()) <= lane.ring().max(SMALL_RING) {
            lane.leave_for(from);
        } else if (now, from) != (self.now, lane.at) {
            return None;
        }
        let positions = &mut self.positions;
        positions.resize(max_steps.min((now / 4).clamp(SHORTEST_RUN, LONGEST_RUN)) as usize, 0);
        let taken = match self.kernel.attend(&mut lane, now) {
            LaneState::Unfit => return None,
            LaneState::Trapped => 0,
            // SAFETY: the kernel's `Cpu` proves the features.
            LaneState::CanMove => unsafe { run(&mut lane, positions) },
        };
        let mut sprint = Sprint {
            steps: taken as u64,
            end: from,
            last_move: Default::default(),
            largest: Number(0),
        };
        let (Point { mut x, mut y }, mut ring) = (from, 0);
        for &position in &positions[..taken] {
            let leap = lane.moves[usize::from(position) % 8];
            (x, y) = (x + leap.dx, y + leap.dy);
            visited.visit(Point::new(x, y));
            visit(Point::new(x, y));
            // Only a square on the outermost ring so far can have the largest number.
            if x.abs().max(y.abs()) >= ring
                && let Ok(Some(square)) = self.numbering.square_at(Point::new(x, y))
            {
                (ring, sprint.largest) = (x.abs().max(y.abs()), sprint.largest.max(square.number));
            }
        }
        sprint.end = Point::new(x, y);
        sprint.last_move =
            positions[..taken].last().map_or(sprint.last_move, |&at| lane.moves[usize::from(at)]);
        (self.lane, self.now) = (Some(lane), now + sprint.steps);
        visited.focus(sprint.end, self.now);
        Some(sprint).filter(|_| taken > 0)
    }
}

/// Notes each move's position among the lane's, and says how many it made.
#[target_feature(enable = "avx2,bmi2")]
fn run(lane: &mut Lane, positions: &mut [u8]) -> usize {
    let (mut walker, mut taken) = (lane.walker(), 0);
    for noted in positions {
        // SAFETY: the walker is this lane's, which does not grow meanwhile.
        let (key, position) = unsafe { lane.best(&walker) };
        if !lane.is_safe(key) {
            break;
        }
        // SAFETY: as above, and the key is safe.
        unsafe { lane.take(&mut walker, position) };
        (*noted, taken) = (position as u8, taken + 1);
    }
    lane.park(walker);
    taken
}
