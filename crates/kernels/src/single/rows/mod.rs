//! The rows kernel.
//!
//! **It takes** one walker whose targets fit in 7×7 squares, with no filter. If each square has
//! one visit, it may have keys that read only `visited_neighbors`, or a local chooser, whose
//! [`Answers`] are remembered. It runs on any processor.
//!
//! **Its idea** is to cut the 7×7 squares round the walker out of the bitmap as one word. Each row
//! of that word looks up its best free move, and the least of those wins. So a step is four loads
//! and four to seven look-ups, however many moves the piece has.
//!
//! **It hands back** when there is no move, when a target's number overflows, and when a chooser
//! fails.

mod answers;
mod view;

pub(super) use answers::Answers;
use trapped_knight_numbering::{Number, Offset, Point};
use trapped_knight_rules::Piece;
use trapped_knight_visited::dense::Bitmap;
use view::{Blocks, CENTRE, Phases, diagonal, view_bit};

use super::Sprint;
use super::corner::best_by_number;
use super::packed::{Cursor, Packed};
use super::sector::{Sector, Sectors};
use crate::crowding::Ranks;

/// For each row of a view and each set of blocked targets in it, the best free move.
type BestByRow = [[Packed; 256]; 7];

#[derive(Clone, Debug)]
pub(super) struct Rows {
    phases: Box<Phases>,
    /// For each sector, once the walk has been there.
    rows: Vec<Option<Box<BestByRow>>>,
    crowding: Option<Ranks>,
    /// With a chooser, these take the place of the rows.
    answers: Option<Box<Answers>>,
    /// The view in which every target is blocked.
    targets: u64,
    reach: i64,
}

impl Rows {
    pub(super) fn new(
        piece: &Piece,
        sectors: usize,
        crowding: Option<Ranks>,
        answers: Option<Box<Answers>>,
    ) -> Self {
        let phases = Phases::new(piece.moves());
        let targets = piece.moves().iter().copied().map(view_bit).sum();
        Self {
            phases,
            rows: vec![None; sectors],
            crowding,
            answers,
            targets,
            reach: piece.longest_leap(),
        }
    }

    /// Takes up to `max_steps` steps within the bitmap, all in one sector or all outside them.
    /// `land` is told of each square reached, and says whether that square is now blocked.
    #[inline]
    pub(super) fn run(
        &mut self,
        sectors: &Sectors,
        bitmap: &mut Bitmap,
        from: Point,
        max_steps: u64,
        mut land: impl FnMut(Point) -> bool,
    ) -> Option<Sprint> {
        let origin = bitmap.origin();
        let mut cursor = Cursor::new(Packed::place(from - origin));
        let mut steps = 0;
        let mut land = |at: Packed| land(origin + at.local());
        // A chooser may want any target, so a sector's order does not settle its move.
        let has_chooser = self.answers.is_some();
        let side_of = |point| if has_chooser { None } else { sectors.side_of(point) };
        if let Some(side) = side_of(from) {
            let sector = &sectors.all[side];
            while let safe @ 1.. =
                sector.safe_steps(origin + cursor.at.local()).min(max_steps - steps)
            {
                let taken = self.run_in((side, sector), bitmap, &mut cursor, safe, &mut land);
                steps += taken;
                if taken < safe {
                    break;
                }
            }
            return cursor.sprint(steps, origin, &sectors.numbering);
        }
        let mut blocks = Blocks::of(bitmap);
        let mut largest = Number(0);
        let mut end = from;
        while let Some((offset, number)) =
            self.best_without_sector(sectors, &blocks, cursor.at, end)
        {
            cursor.take(Packed::place(offset));
            blocks.mark(cursor.at, land(cursor.at));
            steps += 1;
            largest = largest.max(number);
            end += offset;
            if steps == max_steps || !blocks.surround(cursor.at) || side_of(end).is_some() {
                break;
            }
        }
        (steps > 0).then(|| Sprint { steps, end, last_move: cursor.last_move.offset(), largest })
    }

    /// `place` is where `from` is in the bitmap.
    #[inline]
    fn best_without_sector(
        &mut self,
        sectors: &Sectors,
        blocks: &Blocks,
        place: Packed,
        from: Point,
    ) -> Option<(Offset, Number)> {
        if let Some(answers) = &mut self.answers {
            return answers.best((sectors, &self.phases), blocks, place, from);
        }
        let view =
            |offset| self.phases.view(blocks, place + diagonal(-CENTRE) + Packed::place(offset));
        let mut free = self.targets & !view(Offset::ZERO);
        let moves = std::iter::from_fn(|| {
            let bit = (free != 0).then(|| i64::from(free.trailing_zeros()))?;
            free &= free - 1;
            Some(Offset::new(bit % 8 - CENTRE, bit / 8 - CENTRE))
        });
        let rank = |offset| {
            self.crowding.as_ref().map_or(0, |ranks| ranks[view(offset).count_ones() as usize])
        };
        best_by_number(&sectors.numbering, from, moves, rank)
    }

    /// Takes up to `max_steps` steps that are sure to stay in a sector, and says how many.
    #[inline]
    fn run_in(
        &mut self,
        (side, sector): (usize, &Sector),
        bitmap: &mut Bitmap,
        cursor: &mut Cursor,
        max_steps: u64,
        land: &mut impl FnMut(Packed) -> bool,
    ) -> u64 {
        let rows = self.rows[side].get_or_insert_with(|| tabulate(sector.moves()));
        let ranks = self.crowding.as_ref().unwrap_or(&[0; 65]);
        let mut run = Run { phases: &self.phases, rows, ranks, blocks: Blocks::of(bitmap) };
        let has_middle_row = self.targets.to_le_bytes()[CENTRE as usize] != 0;
        match (self.reach < CENTRE, has_middle_row, self.crowding.is_some()) {
            (true, false, false) => run.steps::<4, false>(cursor, max_steps, land),
            (true, false, true) => run.steps::<4, true>(cursor, max_steps, land),
            (true, true, false) => run.steps::<5, false>(cursor, max_steps, land),
            (.., false) => run.steps::<7, false>(cursor, max_steps, land),
            (.., true) => run.steps::<7, true>(cursor, max_steps, land),
        }
    }
}

fn tabulate(moves: &[Packed]) -> Box<BestByRow> {
    let mut rows = Box::new([[Packed::NO_MOVE; 256]; 7]);
    let targets = moves.iter().fold(0, |view, movement| view | view_bit(movement.offset()));
    for &movement in moves {
        let row = (CENTRE + movement.offset().dy) as usize;
        let others = (targets ^ view_bit(movement.offset())).to_le_bytes()[row];
        let subsets =
            std::iter::successors(Some(others), |&set| (set > 0).then(|| (set - 1) & others));
        for blocked in subsets.map(usize::from) {
            rows[row][blocked] = rows[row][blocked].min(movement);
        }
    }
    rows
}

struct Run<'a> {
    phases: &'a Phases,
    rows: &'a BestByRow,
    ranks: &'a Ranks,
    blocks: Blocks<'a>,
}

impl Run<'_> {
    /// `ROWS` rows of the view may have targets: all 7, the middle 5, or those without the very middle.
    #[inline(never)]
    fn steps<const ROWS: usize, const CROWDING: bool>(
        &mut self,
        cursor: &mut Cursor,
        max_steps: u64,
        land: &mut impl FnMut(Packed) -> bool,
    ) -> u64 {
        // Following the view's corner, and not the walker, shortens the path to the next load.
        let to_corner = diagonal(-CENTRE);
        let to_walker = diagonal(CENTRE);
        let mut corner =
            Cursor { at: cursor.at + to_corner, highest: cursor.highest + to_corner, ..*cursor };
        let mut view = self.view(corner.at);
        let mut left = max_steps;
        while left > 0 && self.blocks.surround(corner.at + to_walker) {
            let mut best = self.best::<ROWS>(view);
            if best == Packed::NO_MOVE {
                break;
            }
            let mut next_view = self.view(corner.at + best);
            if CROWDING && self.rank(next_view) != 0 {
                best = self.least_crowded::<ROWS>(corner.at, view);
                next_view = self.view(corner.at + best);
            }
            corner.take(best);
            self.blocks.mark(corner.at + to_walker, land(corner.at + to_walker));
            view = next_view;
            left -= 1;
        }
        *cursor =
            Cursor { at: corner.at + to_walker, highest: corner.highest + to_walker, ..corner };
        max_steps - left
    }

    #[inline(always)]
    fn view(&self, corner: Packed) -> u64 {
        self.phases.view(&self.blocks, corner)
    }

    #[inline(always)]
    fn best<const ROWS: usize>(&self, view: u64) -> Packed {
        let row = |row: usize| self.rows[row][usize::from((view >> (8 * row)) as u8)];
        let inner = row(1).min(row(2)).min(row(4).min(row(5)));
        match ROWS {
            4 => inner,
            5 => inner.min(row(3)),
            _ => inner.min(row(0).min(row(6)).min(row(3))),
        }
    }

    #[inline(always)]
    fn rank(&self, view: u64) -> u8 {
        self.ranks[view.count_ones() as usize]
    }

    /// Goes through the free moves from the lowest number up. There is at least one.
    #[inline(never)]
    fn least_crowded<const ROWS: usize>(&self, corner: Packed, mut view: u64) -> Packed {
        let mut best = (u8::MAX, Packed::NO_MOVE);
        loop {
            let movement = self.best::<ROWS>(view);
            if movement == Packed::NO_MOVE || best.0 == 0 {
                return best.1;
            }
            best = best.min((self.rank(self.view(corner + movement)), movement));
            view |= view_bit(movement.offset());
        }
    }
}
