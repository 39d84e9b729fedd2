//! Steps for a piece whose targets fit in 7×7 squares, at a cost that does not grow with its moves.
//!
//! Each row of the walker's view looks up its best free move, and the least of those wins.

use trapped_knight_numbering::{Number, Numbering, Offset};
use trapped_knight_rules::Piece;

use super::packed::{Cursor, Packed};
use super::view::{Blocks, CENTRE, Phases, diagonal, view_bit};
use crate::store::Window;

/// The rank of each count of visited neighbors; 0 is the best.
pub(super) type Ranks = [u8; 65];

/// For each row of a view and each set of blocked targets in it, the best free move.
type Rows = [[Packed; 256]; 7];

#[derive(Clone, Debug)]
pub(super) struct Compact {
    phases: Box<Phases>,
    /// For each sector, once the walk has been there.
    rows: Vec<Option<Box<Rows>>>,
    crowding: Option<Ranks>,
    /// The view in which every target is blocked.
    targets: u64,
    reach: i64,
}

impl Compact {
    pub(super) fn new(piece: &Piece, sectors: usize, crowding: Option<Ranks>) -> Self {
        let phases = Phases::new(piece);
        let targets = piece.moves().iter().copied().map(view_bit).sum();
        Self { phases, rows: vec![None; sectors], crowding, targets, reach: piece.reach() }
    }

    /// Takes one step anywhere on the board, and gives the number reached. `None` if there is no
    /// move, or if a target's number overflows.
    pub(super) fn step_by_number(
        &self,
        numbering: &Numbering,
        window: &mut Window,
        cursor: &mut Cursor,
        land: &mut impl FnMut(Packed) -> bool,
    ) -> Option<Number> {
        let (from, corner) =
            (window.sheet.origin() + cursor.at.local(), cursor.at + diagonal(-CENTRE));
        let mut blocks = Blocks::of(window);
        let (mut free, mut best) = (
            self.targets & !self.phases.view(&blocks, corner),
            (u8::MAX, Number(0), Packed::NO_MOVE),
        );
        while free != 0 {
            let bit = i64::from(free.trailing_zeros());
            let offset = Offset::new(bit % 8 - CENTRE, bit / 8 - CENTRE);
            if let Some(square) = numbering.square_at(from + offset).ok()? {
                let movement = Packed::place(offset);
                let rank = |ranks: &Ranks| {
                    ranks[self.phases.view(&blocks, corner + movement).count_ones() as usize]
                };
                best = best.min((self.crowding.as_ref().map_or(0, rank), square.number, movement));
            }
            free &= free - 1;
        }
        let (_, number, movement) = Some(best).filter(|best| best.2 != Packed::NO_MOVE)?;
        cursor.take(movement);
        blocks.mark(cursor.at, land(cursor.at));
        Some(number)
    }

    /// Takes up to `max_steps` steps in a sector, and says how many.
    #[inline]
    pub(super) fn run(
        &mut self,
        sector: usize,
        moves: &[Packed],
        window: &mut Window,
        cursor: &mut Cursor,
        max_steps: u64,
        land: &mut impl FnMut(Packed) -> bool,
    ) -> u64 {
        let rows = self.rows[sector].get_or_insert_with(|| tabulate(moves));
        let blocks = Blocks::of(window);
        let ranks = self.crowding.as_ref().unwrap_or(&[0; 65]);
        let mut run = Run { phases: &self.phases, rows, ranks, blocks };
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

fn tabulate(moves: &[Packed]) -> Box<Rows> {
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
    rows: &'a Rows,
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
        let (to_corner, to_walker) = (diagonal(-CENTRE), diagonal(CENTRE));
        let mut corner =
            Cursor { at: cursor.at + to_corner, highest: cursor.highest + to_corner, ..*cursor };
        let (mut view, mut left) = (self.view(corner.at), max_steps);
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
            (view, left) = (next_view, left - 1);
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
