//! The table for a rule with too many different orders to give each a [`Choice`](super::Choice).
//!
//! A square's order is then one word, with a byte for each move from the best to the worst. The byte
//! has only that move's bit. With the free targets copied into every byte of another word, the lowest
//! bit that the two share is the best free move.

use std::arch::x86_64::_pext_u64;

use trapped_knight_numbering::{Offset, Point};

use super::strips::Places;
use super::{Lane, TableKernel, around};
use crate::Game;
use crate::batch::lanes::LaneKernel;
use crate::batch::orders::Patches;
use crate::five_by_five::{MAX_MOVES, REACH, extracted};

/// What is the same for all squares in one column modulo 8.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Column {
    /// The targets' bits in 8 rows of the strips, from two below the square.
    targets: u64,
    /// The way to the other strip that has them.
    beside: isize,
    /// What the move to each of them adds to a *state*, which is 8 times a place plus its column.
    jumps: [i32; MAX_MOVES],
    /// The square's bit in its byte.
    own: u8,
    /// Each of the piece's moves as one of the extracted bits.
    bits: [u8; MAX_MOVES],
}

#[derive(Debug)]
pub(super) struct Words {
    layout: Places,
    /// For each place. It stays 0 in the patches along the edge, and where no move is legal.
    at: Vec<u64>,
    columns: [Column; 8],
    pub(super) patches: Patches,
}

fn state(layout: Places, point: Point) -> usize {
    8 * layout.place(point) + (point.x & 7) as usize
}

impl Words {
    pub(super) fn new(game: &Game, layout: Places) -> Self {
        let moves = game.rule.piece().moves();
        let columns = std::array::from_fn(|x| {
            let from = Point::new(x as i64, 0);
            let bit =
                |offset: Offset| 1u64 << ((offset.dy + REACH) * 8 + ((from.x + offset.dx) & 7));
            let targets = moves.iter().copied().map(bit).sum();
            let mut column = Column {
                targets,
                beside: layout.besides()[x % 4],
                own: 1 << x,
                ..Column::default()
            };
            for (position, &offset) in moves.iter().enumerate() {
                column.bits[position] = extracted(targets, bit(offset));
                let jump = state(layout, from + offset).wrapping_sub(state(layout, from));
                column.jumps[column.bits[position].ilog2() as usize] = jump as i32;
            }
            column
        });
        let patches = Patches::new(game, 0, layout.radius, Places::LARGEST.radius);
        Self { layout, at: vec![0; layout.places()], columns, patches }
    }

    /// Whether the kernel can step from a place.
    pub(super) fn knows(&mut self, place: usize) -> bool {
        if self.at[place] == 0 {
            self.patches.learn_round(self.layout.point(place), |point, order| {
                let bits = self.columns[(point.x & 7) as usize].bits;
                let word = order.map(|order| {
                    order.moves().rev().fold(0, |word, at| word << 8 | u64::from(bits[at]))
                });
                self.at[self.layout.place(point)] = word.unwrap_or(0);
            });
        }
        self.at[place] != 0
    }

    /// As for [`LaneKernel::run`]. `FULL` says that every seat is taken.
    ///
    /// # Safety
    /// Each lane must come from `open` of the kernel that has these words and these `strips`.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) unsafe fn rounds<const FULL: bool>(
        &self,
        strips: &mut [u8],
        lanes: &mut [Lane],
        rounds: u64,
    ) -> (u64, Option<usize>) {
        const LANES: usize = TableKernel::LANES;
        let count = if FULL { LANES } else { lanes.len().min(LANES) };
        let mut states = [0; LANES];
        let mut seats = [strips.as_mut_ptr(); LANES];
        for (at, lane) in lanes[..count].iter().enumerate() {
            states[at] = 8 * lane.place + self.layout.column(lane.place);
            seats[at] = seats[at].wrapping_add(lane.seat * self.layout.stride());
        }
        let mut result = (rounds, None);
        'rounds: for round in 0..rounds {
            for lane in 0..count {
                let place = states[lane] / 8;
                let column = &self.columns[states[lane] % 8];
                // SAFETY: a lane stands well inside the table, as in `TableKernel::rounds`.
                let best = unsafe {
                    let byte = seats[lane].add(place / 4);
                    let free = _pext_u64(!around(byte, byte.offset(column.beside)), column.targets);
                    *byte |= column.own;
                    *self.at.get_unchecked(place) & (free * 0x0101_0101_0101_0101)
                };
                if best == 0 {
                    result = (round, Some(lane));
                    break 'rounds;
                }
                let jump = column.jumps[best.trailing_zeros() as usize % MAX_MOVES];
                states[lane] = states[lane].wrapping_add_signed(jump as isize);
            }
        }
        lanes.iter_mut().zip(states).for_each(|(lane, state)| lane.place = state / 8);
        result
    }
}
