//! The kernel for one walk that prefers low numbers.
//!
//! Away from the corners of a board's shells, the order of a piece's targets is the same on every
//! square of a [`Sector`]. There a step is "take the first free move", with no numbers computed.
//! Near a corner, a small piece compares its free targets by number; a wide one hands the step back.

mod compact;
mod packed;
mod sector;
mod view;
mod wide;

use compact::Compact;
use packed::{Cursor, Packed};
use sector::Sector;
use trapped_knight_numbering::{Index, Number, Numbering, Offset, Point, Square};
use trapped_knight_rules::{Expr, Turn};

use crate::Setup;
use crate::store::{Tiles, Window};

/// What a run of the kernel did.
pub(crate) struct Sprint {
    pub(crate) steps: u64,
    pub(crate) end: Point,
    pub(crate) last_move: Offset,
    /// The highest number that it stood on.
    pub(crate) largest: Number,
}

#[derive(Clone, Debug)]
pub(crate) struct Steady {
    numbering: Numbering,
    sectors: Vec<Sector>,
    compact: Option<Compact>,
}

impl Steady {
    /// The kernel for this walk, if it suits it.
    pub(crate) fn new(setup: &Setup, start: Square) -> Option<Self> {
        let (rule, board) = (setup.rule(), setup.numbering.board());
        let (keys, reads, piece) = (rule.keys()?, rule.reads(), rule.piece());
        let is_compact = piece.reach() <= Window::COMPACT_REACH;
        if !setup.is_solo()
            || rule.filter().is_some()
            || reads.target
            || reads.origin
            || reads.history
        {
            return None;
        }
        let crowding = match keys {
            [] => None,
            _ if is_compact && setup.visits == 1 => {
                Some(rank_crowds(keys, piece.moves().len(), start)?)
            }
            _ => return None,
        };
        let last =
            setup.numbering.last().map_or(i64::MAX, |last| last.0) - setup.numbering.first().0;
        let last_shell = board.shell(Index(last as u64));
        let sector = |side: &[Offset]| Sector::new(side[0], side[1], last_shell, piece.moves());
        let sectors: Vec<Sector> =
            board.outline().unwrap_or_default().windows(2).map(sector).collect();
        let compact = is_compact.then(|| Compact::new(piece, sectors.len(), crowding));
        Some(Self { numbering: setup.numbering, sectors, compact })
    }

    /// Takes up to `max_steps` steps from `from`, the walk's square after `now` steps. `land` is
    /// told of each square reached, and says whether that square is now blocked.
    #[inline]
    pub(crate) fn run(
        &mut self,
        (window, tiles): (&mut Window, &mut Tiles),
        (from, now): (Point, u64),
        max_steps: u64,
        mut land: impl FnMut(Point) -> bool,
    ) -> Sprint {
        let mut sprint =
            Sprint { steps: 0, end: from, last_move: Offset::ZERO, largest: Number(0) };
        while sprint.steps < max_steps && window.focus(sprint.end, now + sprint.steps, tiles) {
            let origin = window.origin;
            let mut cursor = Cursor::new(Packed::place(sprint.end - origin));
            let mut land = |at: Packed| land(origin + at.local());
            let (taken, largest) = match self
                .sectors
                .iter()
                .position(|sector| sector.holds(sprint.end))
            {
                Some(side) => {
                    let taken =
                        self.run_in(side, window, &mut cursor, max_steps - sprint.steps, &mut land);
                    let highest = self.numbering.square_at(origin + cursor.highest.local());
                    (taken, highest.ok().flatten().map(|square| square.number))
                }
                None => {
                    let step = |compact: &Compact| {
                        compact.step_by_number(&self.numbering, window, &mut cursor, &mut land)
                    };
                    (1, self.compact.as_ref().and_then(step))
                }
            };
            let Some(largest) = largest.filter(|_| taken > 0) else { break };
            sprint = Sprint {
                steps: sprint.steps + taken,
                end: origin + cursor.at.local(),
                last_move: cursor.last_move.offset(),
                largest: sprint.largest.max(largest),
            };
        }
        sprint
    }

    /// Steps for as long as the walker stays in a sector and in the window.
    #[inline]
    fn run_in(
        &mut self,
        side: usize,
        window: &mut Window,
        cursor: &mut Cursor,
        max_steps: u64,
        land: &mut impl FnMut(Packed) -> bool,
    ) -> u64 {
        let (sector, mut steps) = (&self.sectors[side], 0);
        while let safe @ 1.. =
            sector.safe_steps(window.origin + cursor.at.local()).min(max_steps - steps)
        {
            let taken = match &mut self.compact {
                Some(compact) => compact.run(side, sector.moves(), window, cursor, safe, land),
                None => wide::run(sector.moves(), window, cursor, safe, land),
            };
            steps += taken;
            if taken < safe {
                break;
            }
        }
        steps
    }
}

/// For keys that read only `visited_neighbors`: the rank of each possible count, from 0 for the
/// best. `None` if a key fails for some count.
fn rank_crowds(keys: &[Expr], moves: usize, anywhere: Square) -> Option<compact::Ranks> {
    let values = |count: u32| {
        let neighbors = move |_| count;
        let turn = Turn::new(anywhere, Offset::ZERO, 1, &neighbors);
        keys.iter().map(|key| key.eval(&turn, &anywhere).ok()).collect::<Option<Vec<i64>>>()
    };
    // The square being left is always a visited neighbor, so counts start at 1.
    let by_count: Vec<Vec<i64>> = (1..=moves as u32).map(values).collect::<Option<_>>()?;
    let mut ranks = [0; 65];
    for (rank, keys) in ranks[1..].iter_mut().zip(&by_count) {
        *rank = by_count.iter().filter(|other| *other < keys).count() as u8;
    }
    Some(ranks)
}
