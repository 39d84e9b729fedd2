//! The interface for one walk.

use trapped_knight_numbering::{Number, Offset, Point, Square};
use trapped_knight_visited::Visited;

#[cfg(target_arch = "x86_64")]
use crate::batch::Solo;
use crate::single::ShortMoves;
use crate::{Game, Kernel};

/// Some steps that a kernel took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprint {
    /// How many.
    pub steps: u64,
    /// Where the last one went.
    pub end: Point,
    /// The last one.
    pub last_move: Offset,
    /// The highest number stood on.
    pub largest: Number,
}

#[derive(Clone, Debug)]
enum Runner {
    Short(Box<ShortMoves>),
    /// With the steps that it has taken.
    #[cfg(target_arch = "x86_64")]
    Long(Solo, u64),
}

/// Takes the steps of one walk for as long as a kernel can.
#[derive(Clone, Debug)]
pub struct Sprinter(Runner);

impl Sprinter {
    /// `None` if no kernel takes this game from this start.
    pub fn new(game: &Game, start: Square) -> Option<Self> {
        let runner = ShortMoves::new(game, start).map(Box::new).map(Runner::Short);
        #[cfg(target_arch = "x86_64")]
        let runner = runner.or_else(|| Some(Runner::Long(Solo::new(game, start.point)?, 0)));
        runner.map(Self)
    }

    /// Takes up to `max_steps` steps from `from`, the walk's square after `now` steps, and tells
    /// `visit` of each square reached. `None` if it can take none, which says nothing of the walk.
    ///
    /// `visited` must be for this game's moves and visits, and must have `from` in it.
    #[inline]
    pub fn run(
        &mut self,
        visited: &mut Visited,
        (from, now): (Point, u64),
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let mut sprint =
            Sprint { steps: 0, end: from, last_move: Offset::ZERO, largest: Number(0) };
        while sprint.steps < max_steps {
            let (at, left) = ((sprint.end, now + sprint.steps), max_steps - sprint.steps);
            let leg = match &mut self.0 {
                Runner::Short(short) => short.run_leg(visited, at, left, visit),
                #[cfg(target_arch = "x86_64")]
                Runner::Long(solo, steps) => {
                    solo.run(visited, at, left, visit).inspect(|leg| *steps += leg.steps)
                }
            };
            let Some(leg) = leg else { break };
            let (steps, largest) = (sprint.steps + leg.steps, sprint.largest.max(leg.largest));
            sprint = Sprint { steps, largest, ..leg };
        }
        Some(sprint).filter(|sprint| sprint.steps > 0)
    }

    /// How many steps this kernel has taken so far.
    pub fn steps_by(&self, kernel: Kernel) -> u64 {
        match (&self.0, kernel) {
            (Runner::Short(short), Kernel::Rows) => short.steps[0],
            (Runner::Short(short), Kernel::Circling) => short.steps[1],
            #[cfg(target_arch = "x86_64")]
            (Runner::Long(_, steps), Kernel::Leaper) => *steps,
            _ => 0,
        }
    }

    /// An estimate, on the high side, of the bytes that grow with the walk.
    pub fn memory(&self) -> usize {
        match &self.0 {
            Runner::Short(_) => 0,
            #[cfg(target_arch = "x86_64")]
            Runner::Long(solo, _) => solo.memory(),
        }
    }
}
