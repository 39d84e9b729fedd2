//! Steps for a piece whose targets fit in 7×7 squares, at a cost that does not grow with its moves.
//!
//! Four blocks of the window cover the targets. Masked and rotated, they give a *view*: one word
//! with a bit for each blocked target. Each row of the view looks up its best free move.

use trapped_knight_numbering::Offset;
use trapped_knight_rules::Piece;

use super::packed::{Cursor, Packed};
use crate::store::{Window, block_bit};

/// The rank of each count of visited neighbors; 0 is the best.
pub(super) type Ranks = [u8; 65];

/// The 16×16 blocks of the smallest window, with its spare ones.
type Blocks = [u64; 16 * 16 + 17];

/// For each row of a view and each set of blocked targets in it, the best free move.
type Rows = [[Packed; 256]; 7];

const CENTRE: i64 = Window::COMPACT_REACH;

/// What depends on where the view's corner lies within its block.
#[derive(Clone, Copy, Debug, Default)]
struct Phase {
    /// The targets in the corner's block, and in those to the right, above, and both.
    masks: [u64; 4],
    /// The bit of the walker's own square, and how many blocks after the corner's it is in.
    own: (u64, u8),
}

#[derive(Clone, Debug)]
pub(super) struct Compact {
    phases: Box<[Phase; 64]>,
    /// For each sector, once the walk has been there.
    rows: Vec<Option<Box<Rows>>>,
    crowding: Option<Ranks>,
    reach: i64,
}

fn view_bit(offset: Offset) -> u64 {
    block_bit(CENTRE + offset.dx, CENTRE + offset.dy)
}

impl Compact {
    pub(super) fn new(piece: &Piece, sectors: usize, crowding: Option<Ranks>) -> Self {
        let phases = Box::new(std::array::from_fn(|phase| {
            let (x, y) = (phase as i64 % 8 + CENTRE, phase as i64 / 8 + CENTRE);
            let mut masks = [0; 4];
            for (x, y) in piece.moves().iter().map(|offset| (x + offset.dx, y + offset.dy)) {
                masks[(y / 8 * 2 + x / 8) as usize] |= block_bit(x, y);
            }
            Phase { masks, own: (block_bit(x, y), (y / 8 * 16 + x / 8) as u8) }
        }));
        Self { phases, rows: vec![None; sectors], crowding, reach: piece.reach() }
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
        let blocks = window
            .blocks
            .as_mut_slice()
            .try_into()
            .expect("a compact piece has the smallest window");
        let ranks = self.crowding.as_ref().unwrap_or(&[0; 65]);
        let mut run = Run { phases: &self.phases, rows, ranks, blocks };
        match (self.reach < CENTRE, self.crowding.is_some()) {
            (true, false) => run.steps::<1, false>(cursor, max_steps, land),
            (true, true) => run.steps::<1, true>(cursor, max_steps, land),
            (false, false) => run.steps::<0, false>(cursor, max_steps, land),
            (false, true) => run.steps::<0, true>(cursor, max_steps, land),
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
    phases: &'a [Phase; 64],
    rows: &'a Rows,
    ranks: &'a Ranks,
    blocks: &'a mut Blocks,
}

impl Run<'_> {
    /// `EMPTY` rows at the top and bottom of the view have no targets.
    #[inline(never)]
    fn steps<const EMPTY: usize, const CROWDING: bool>(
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
        while left > 0 && is_inside(corner.at + to_walker) {
            let mut best = self.best::<EMPTY>(view);
            if best == Packed::NO_MOVE {
                break;
            }
            let mut next_view = self.view(corner.at + best);
            if CROWDING && self.rank(next_view) != 0 {
                best = self.least_crowded::<EMPTY>(corner.at, view);
                next_view = self.view(corner.at + best);
            }
            corner.take(best);
            let (block, phase) = split(corner.at);
            let (bit, ahead) = self.phases[phase].own;
            self.blocks[usize::from(block.wrapping_add(ahead))] |=
                bit * u64::from(land(corner.at + to_walker));
            (view, left) = (next_view, left - 1);
        }
        *cursor =
            Cursor { at: corner.at + to_walker, highest: corner.highest + to_walker, ..corner };
        max_steps - left
    }

    #[inline(always)]
    fn view(&self, corner: Packed) -> u64 {
        let (block, phase) = split(corner);
        let (block, masks) = (usize::from(block), &self.phases[phase].masks);
        let left = self.blocks[block] & masks[0] | self.blocks[block + 16] & masks[2];
        let right = self.blocks[block + 1] & masks[1] | self.blocks[block + 17] & masks[3];
        // A block to the right continues each row, which in a word is one row further on.
        (left | right.rotate_left(8)).rotate_right(phase as u32)
    }

    #[inline(always)]
    fn best<const EMPTY: usize>(&self, view: u64) -> Packed {
        let row = |row: usize| self.rows[row][usize::from((view >> (8 * row)) as u8)];
        let inner = row(1).min(row(2)).min(row(3).min(row(4))).min(row(5));
        if EMPTY == 0 { inner.min(row(0).min(row(6))) } else { inner }
    }

    #[inline(always)]
    fn rank(&self, view: u64) -> u8 {
        self.ranks[view.count_ones() as usize]
    }

    /// Goes through the free moves from the lowest number up. There is at least one.
    #[inline(never)]
    fn least_crowded<const EMPTY: usize>(&self, corner: Packed, mut view: u64) -> Packed {
        let mut best = (u8::MAX, Packed::NO_MOVE);
        loop {
            let movement = self.best::<EMPTY>(view);
            if movement == Packed::NO_MOVE || best.0 == 0 {
                return best.1;
            }
            best = best.min((self.rank(self.view(corner + movement)), movement));
            view |= view_bit(movement.offset());
        }
    }
}

const fn diagonal(distance: i64) -> Packed {
    Packed::place(Offset::new(distance, distance))
}

/// The block that a place is in, and its position there.
#[inline(always)]
fn split(place: Packed) -> (u8, usize) {
    let (x, y) = (place.0 as usize, (place.0 >> Packed::Y_SHIFT) as usize);
    (((y << 1) & 0xf0 | (x >> 3) & 15) as u8, (y & 7) << 3 | x & 7)
}

/// Whether both coordinates are in 8..120. Just outside that, one of these sums has bit 7 set.
#[inline(always)]
fn is_inside(place: Packed) -> bool {
    ((place + diagonal(-8)).0 | (place + diagonal(8)).0) & diagonal(128).0 == 0
}
