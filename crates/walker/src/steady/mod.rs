//! The kernel for one walk that prefers low numbers.
//!
//! Away from the corners of a board's shells, the order of a piece's targets is the same on every
//! square of a [`Sector`]. There a step is "take the first free move", with no numbers computed.
//! Near a corner, the free targets are compared by number.

mod compact;
#[cfg(target_arch = "x86_64")]
mod overlap;
mod packed;
mod sector;
mod view;
mod wide;

use compact::Compact;
#[cfg(target_arch = "x86_64")]
use overlap::Overlap;
use packed::{Cursor, Packed};
use sector::Sector;
use trapped_knight_numbering::{Index, Number, Numbering, Offset, Point, Square};
use trapped_knight_rules::{Expr, Turn};

use crate::Setup;
use crate::store::{Store, Window};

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
    moves: Vec<Offset>,
    sectors: Vec<Sector>,
    compact: Option<Compact>,
    #[cfg(target_arch = "x86_64")]
    overlap: Option<Overlap>,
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
        Some(Self {
            numbering: setup.numbering,
            moves: piece.moves().to_vec(),
            sectors,
            compact,
            #[cfg(target_arch = "x86_64")]
            overlap: Overlap::new(setup, crowding),
        })
    }

    /// Takes up to `max_steps` steps from `from`, the walk's square after `now` steps, and tells
    /// `visit` of each square reached.
    #[inline]
    pub(crate) fn run(
        &mut self,
        store: &mut Store,
        (from, now): (Point, u64),
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Sprint {
        let mut sprint =
            Sprint { steps: 0, end: from, last_move: Offset::ZERO, largest: Number(0) };
        while sprint.steps < max_steps {
            let (at, left) = ((sprint.end, now + sprint.steps), max_steps - sprint.steps);
            let Some(leg) = self.run_leg(store, at, left, visit) else { break };
            let (steps, largest) = (sprint.steps + leg.steps, sprint.largest.max(leg.largest));
            sprint = Sprint { steps, largest, ..leg };
        }
        sprint
    }

    /// Like [`Self::run`], but all in one sector or all outside them. `None` if it takes none.
    #[inline]
    fn run_leg(
        &mut self,
        store: &mut Store,
        (from, now): (Point, u64),
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let side = self.side_of(from);
        #[cfg(target_arch = "x86_64")]
        if let Some(overlap) = &mut self.overlap {
            overlap.prepare(&self.sectors, store, now);
            if let Some(cells) = store.cells_round(from) {
                let sector = side.map(|side| (side, &self.sectors[side]));
                return overlap.run(sector, cells, from, max_steps, visit);
            }
        }
        if !store.focus(from, now) {
            return None;
        }
        match &mut store.tally {
            None => self.run_in_window(side, &mut store.window, from, max_steps, |point| {
                visit(point);
                true
            }),
            Some(tally) => self.run_in_window(side, &mut store.window, from, max_steps, |point| {
                visit(point);
                tally.visit(point)
            }),
        }
    }

    /// `land` is told of each square reached, and says whether that square is now blocked.
    #[inline]
    fn run_in_window(
        &mut self,
        side: Option<usize>,
        window: &mut Window,
        from: Point,
        max_steps: u64,
        mut land: impl FnMut(Point) -> bool,
    ) -> Option<Sprint> {
        let origin = window.sheet.origin();
        let mut cursor = Cursor::new(Packed::place(from - origin));
        let mut land = |at: Packed| land(origin + at.local());
        if let Some(side) = side {
            let steps = self.run_in(side, window, &mut cursor, max_steps, &mut land);
            return cursor.sprint(steps, origin, &self.numbering);
        }
        let (mut steps, mut largest, mut end) = (0, Number(0), from);
        while let Some(number) = match &self.compact {
            Some(compact) => {
                compact.step_by_number(&self.numbering, window, &mut cursor, &mut land)
            }
            None => {
                wide::step_by_number(&self.moves, &self.numbering, window, &mut cursor, &mut land)
            }
        } {
            (steps, largest, end) = (steps + 1, largest.max(number), origin + cursor.at.local());
            if steps == max_steps || !window.surrounds(end) || self.side_of(end).is_some() {
                break;
            }
        }
        (steps > 0).then(|| Sprint { steps, end, last_move: cursor.last_move.offset(), largest })
    }

    /// The position of the sector that holds a point.
    #[inline]
    fn side_of(&self, point: Point) -> Option<usize> {
        self.sectors.iter().position(|sector| sector.holds(point))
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
            sector.safe_steps(window.sheet.origin() + cursor.at.local()).min(max_steps - steps)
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
