//! The table kernel.
//!
//! **It takes** a rule that is walked again and again, whose keys and filter read only the target
//! and the square being left. The piece has up to 8 moves that reach 2 squares, each square has one
//! visit, and the starts lie within ring 3744. Nine walks take turns.
//!
//! **Its idea** is that under such a rule each square has a fixed order of its moves, and under
//! most rules there are few different orders. For each, a table of [`Choices`] gives the move for
//! every set of visited targets. A step is two loads from the walk's [`Strips`], one instruction
//! that picks out the eight targets' bits, and one look-up. It takes about 6 bytes for each square
//! that walks come near. If there are too many different orders, it starts again with [`Words`],
//! which take a few more instructions a step and 10 bytes a square.
//!
//! **It hands back** a walk that leaves the table, or that comes near a square where the rule
//! fails.
#![allow(unsafe_code)]

mod choices;
mod strips;
mod words;

use std::arch::x86_64::_pext_u64;

use choices::{Choice, Choices};
use strips::{Places, Strips};
use trapped_knight_numbering::Point;
use trapped_knight_rules::Reads;
use words::Words;

use super::lanes::{LaneKernel, LaneState};
use super::orders::Patches;
use crate::cpu::Cpu;
use crate::five_by_five::{self, REACH};
use crate::{Bounds, Game, Kernel};

#[derive(Clone, Debug)]
pub(super) struct Lane {
    /// Where the walker stands, as an index into the table.
    place: usize,
    /// The place where it started.
    start: usize,
    /// Which set of strips holds this walk's marks.
    seat: usize,
}

#[derive(Debug)]
pub(super) struct TableKernel {
    _cpu: Cpu,
    layout: Places,
    table: Table,
    strips: Strips,
}

#[derive(Debug)]
enum Table {
    Choices(Box<Choices>),
    Words(Box<Words>),
}

/// The 8 rows from two below a square, from the strip of its `byte` and the one `beside` that.
///
/// # Safety
/// The rows from 2 below to 5 above must exist for both.
#[inline(always)]
unsafe fn around(byte: *const u8, beside: *const u8) -> u64 {
    // SAFETY: the caller vouches for the rows.
    let rows = |byte: *const u8| unsafe { byte.sub(REACH as usize).cast::<u64>().read_unaligned() };
    rows(byte) | rows(beside)
}

/// Marks the square whose byte is `byte`, which does no harm if it was marked before, and gives the
/// change of place from it; 0 if there is no move.
///
/// # Safety
/// The rows from 2 below to 5 above must exist, for that byte and for the one `beside` it.
#[inline]
#[target_feature(enable = "avx2,bmi2")]
unsafe fn leave(choice: &Choice, byte: *mut u8, beside: *const u8) -> isize {
    // SAFETY: the caller vouches for the rows, and at most 8 extracted bits are below 256.
    unsafe {
        let around = around(byte, beside);
        *byte |= choice.own;
        (*choice.jumps.get_unchecked(_pext_u64(around, choice.targets) as usize)).into()
    }
}

#[target_feature(enable = "avx2,bmi2")]
fn clear(strips: &mut Strips, lane: &Lane, bounds: Option<&mut Bounds>) {
    strips.clear(lane.seat, lane.start, bounds);
}

impl TableKernel {
    pub(super) fn takes(game: &Game, start: Point) -> bool {
        game.plain(Reads::TARGET | Reads::ORIGIN).is_some()
            && five_by_five::fits(game.rule.piece())
            && game.visits == 1
            && game.left_out != Some(Kernel::Table)
            && Patches::needed_for(start) <= Places::LARGEST.radius
    }

    /// A kernel with about this radius. `is_irregular` says that the orders are known to be many.
    pub(super) fn new(cpu: Cpu, game: &Game, radius: i64, is_irregular: bool) -> Self {
        assert!(Self::takes(game, Point::ORIGIN));
        let layout = Places::about(radius);
        let table = match is_irregular {
            true => Table::Words(Box::new(Words::new(game, layout))),
            false => Table::Choices(Box::new(Choices::new(game, layout))),
        };
        Self { _cpu: cpu, layout, table, strips: Strips::new(layout, Self::LANES) }
    }

    pub(super) fn patches(&self) -> &Patches {
        match &self.table {
            Table::Choices(choices) => &choices.patches,
            Table::Words(words) => &words.patches,
        }
    }

    pub(super) fn is_overwhelmed(&self) -> bool {
        matches!(&self.table, Table::Choices(choices) if choices.is_overwhelmed)
    }

    pub(super) fn is_irregular(&self) -> bool {
        self.is_overwhelmed() || matches!(self.table, Table::Words(_))
    }

    /// `FULL` says that every seat is taken, and `SMALL` that the stride is that of
    /// [`Places::SMALL`]. Together they make each seat a constant, which saves a load in each step.
    ///
    /// # Safety
    /// Each lane must come from this kernel's `open`, and `SMALL` must be true only if it is so.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    unsafe fn rounds<const FULL: bool, const SMALL: bool>(
        &mut self,
        lanes: &mut [Lane],
        rounds: u64,
    ) -> (u64, Option<usize>) {
        let table = match &self.table {
            Table::Choices(choices) => choices,
            Table::Words(words) => {
                // SAFETY: the caller vouches for the lanes.
                return unsafe { words.rounds::<FULL>(self.strips.bytes(), lanes, rounds) };
            }
        };
        let count = if FULL { Self::LANES } else { lanes.len().min(Self::LANES) };
        let stride = if SMALL { Places::SMALL } else { self.layout }.stride();
        let first = self.strips.bytes().as_mut_ptr();
        let besides = self.layout.besides();
        let mut places = [0; Self::LANES];
        let mut seats = [0; Self::LANES];
        for (at, lane) in lanes[..count].iter().enumerate() {
            debug_assert!(!FULL || lane.seat == at);
            places[at] = lane.place;
            seats[at] = lane.seat * stride;
        }
        let choice_at = table.at.as_ptr();
        let choices = table.all.as_ptr();
        let mut result = (rounds, None);
        'rounds: for round in 0..rounds {
            for lane in 0..count {
                let place = places[lane];
                let seat = if FULL { lane * stride } else { seats[lane] };
                // SAFETY: a lane starts ROOM squares inside the table. It steps only from squares
                // that have an order, which are a whole patch inside, and by at most REACH. So it
                // always stands at least 14 squares inside: `place` is in the table, and the rows
                // that `leave` reads are in the strips. `choice_at` holds only offsets of choices.
                unsafe {
                    let choice = &*choices.byte_add(*choice_at.add(place) as usize);
                    // The seat is added last, so that it folds into each address.
                    let own = first.add(place / 4);
                    let beside = besides[place % 4];
                    let byte = own.add(seat);
                    let jump = leave(choice, byte, own.offset(beside).add(seat));
                    if jump == 0 {
                        result = (round, Some(lane));
                        break 'rounds;
                    }
                    places[lane] = place.wrapping_add_signed(jump);
                }
            }
        }
        lanes.iter_mut().zip(places).for_each(|(lane, place)| lane.place = place);
        result
    }
}

impl LaneKernel for TableKernel {
    type Lane = Lane;
    const NAME: Kernel = Kernel::Table;
    const LANES: usize = 9;

    fn open(&mut self, seat: usize, _: &Game, start: Point) -> Lane {
        assert!(seat < Self::LANES && Patches::needed_for(start) <= self.layout.radius);
        let place = self.layout.place(start);
        Lane { place, start: place, seat }
    }

    fn run(&mut self, lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
        // SAFETY: `self._cpu` proves the features, and `Lanes` pairs lanes with their own kernel.
        unsafe {
            match (lanes.len(), self.layout.radius <= Places::SMALL.radius) {
                (Self::LANES, true) => self.rounds::<true, true>(lanes, rounds),
                (Self::LANES, false) => self.rounds::<true, false>(lanes, rounds),
                _ => self.rounds::<false, false>(lanes, rounds),
            }
        }
    }

    fn attend(&mut self, lane: &mut Lane, _: u64) -> LaneState {
        let is_known = match &mut self.table {
            Table::Choices(choices) => choices.get(lane.place).is_some(),
            Table::Words(words) => words.knows(lane.place),
        };
        // A trial step marks only the square that it leaves, which the lane has visited anyway.
        match is_known.then(|| self.run(&mut [lane.clone()], 1)) {
            None => LaneState::Unfit,
            Some((_, Some(_))) => LaneState::Trapped,
            Some(_) => LaneState::CanMove,
        }
    }

    fn close(&mut self, lane: Lane, wants_bounds: bool) -> (Point, Option<Bounds>) {
        let end = self.layout.point(lane.place);
        let mut bounds = wants_bounds.then(|| Bounds::around(end));
        // SAFETY: `self._cpu` proves the features.
        unsafe { clear(&mut self.strips, &lane, bounds.as_mut()) };
        (end, bounds)
    }
}
