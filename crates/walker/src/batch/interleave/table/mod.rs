//! Many walks of one rule, with a small piece: a step is two loads, one bit extraction and one
//! look-up. Each lane has its own [`Strips`], and all share one table of [`Choices`].
#![allow(unsafe_code)]

mod choices;
mod orders;
mod strips;

use std::arch::x86_64::_pext_u64;

use choices::{Choice, Choices};
use orders::{MAX_MOVES, REACH};
use strips::{Layout, Strips};
use trapped_knight_numbering::Point;

use super::lanes::{Kernel, LaneState};
use crate::Setup;
use crate::cpu::Cpu;

/// The room that a walk gets beyond its start, at the least.
const ROOM: i64 = 256;

#[derive(Debug)]
pub(super) struct Lane {
    place: usize,
    start: usize,
    strips: Strips,
}

#[derive(Debug)]
pub(super) struct TableKernel {
    _cpu: Cpu,
    setup: Setup,
    choices: Choices,
    /// Not part of a choice, so that a step's loads need not wait for one.
    besides: [isize; 4],
    clean_strips: Vec<Strips>,
    strips_made: usize,
}

fn radius_for(start: Point) -> i64 {
    start.x.abs().max(start.y.abs()) + ROOM
}

/// The change of place from the square whose byte is `byte`; 0 if there is no move.
///
/// # Safety
/// The rows from 2 below that byte to 5 above must exist, and so must those `beside` them.
#[inline]
#[target_feature(enable = "avx2,bmi2")]
unsafe fn jump(choice: &Choice, byte: *const u8, beside: isize) -> isize {
    // SAFETY: the caller vouches for the rows, and at most 8 extracted bits are below 256.
    unsafe {
        let rows = |byte: *const u8| byte.sub(REACH as usize).cast::<u64>().read_unaligned();
        let visited = _pext_u64(rows(byte) | rows(byte.offset(beside)), choice.targets);
        (*choice.jumps.get_unchecked(visited as usize)).into()
    }
}

#[target_feature(enable = "avx2,bmi2")]
fn clear(lane: &mut Lane) {
    lane.strips.clear(lane.start);
}

impl TableKernel {
    pub(super) fn suits(setup: &Setup, start: Point) -> bool {
        let (piece, reads) = (setup.rule.piece(), setup.rule.reads());
        let is_small = piece.reach() <= REACH && piece.moves().len() <= MAX_MOVES;
        let is_near = radius_for(start) <= Layout::LARGEST.radius;
        is_small && is_near && !reads.history && !reads.neighbors
    }

    /// A kernel with room for `start`, and larger than the one it `replaces`.
    pub(super) fn new(cpu: Cpu, setup: &Setup, start: Point, replaces: Option<&Self>) -> Self {
        assert!(Self::suits(setup, start));
        let wanted = radius_for(start).max(replaces.map_or(0, Self::radius));
        let choices = Choices::new(Layout::about(wanted * 3 / 2));
        let besides = choices.layout.besides();
        Self {
            _cpu: cpu,
            setup: setup.clone(),
            choices,
            besides,
            clean_strips: Vec::new(),
            strips_made: 0,
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    fn radius(&self) -> i64 {
        self.choices.layout.radius
    }

    pub(super) fn has_room_for(&self, start: Point) -> bool {
        let should_grow = self.choices.were_outgrown && self.radius() < Layout::LARGEST.radius;
        radius_for(start) <= self.radius() && !should_grow
    }

    /// # Safety
    /// Each lane must come from this kernel's `open`.
    #[target_feature(enable = "avx2,bmi2")]
    unsafe fn rounds<const FULL: bool>(
        &self,
        lanes: &mut [Lane],
        rounds: u64,
    ) -> (u64, Option<usize>) {
        // A count that is known when compiling lets the inner loop unroll.
        let count = if FULL { Self::LANES } else { lanes.len().min(Self::LANES) };
        let (mut places, mut strips) =
            ([0; Self::LANES], [std::ptr::null_mut::<u8>(); Self::LANES]);
        for (at, lane) in lanes[..count].iter_mut().enumerate() {
            (places[at], strips[at]) = (lane.place, lane.strips.bytes().as_mut_ptr());
        }
        let (choice_at, choices) = (self.choices.at.as_ptr(), self.choices.all.as_ptr());
        let mut result = (rounds, None);
        'rounds: for round in 0..rounds {
            for lane in 0..count {
                let place = places[lane];
                // SAFETY: a lane starts ROOM squares inside the table. It steps only from squares
                // that have an order, which are a whole patch inside, and by at most REACH. So it
                // always stands at least 14 squares inside: `place` is in the table, and the rows
                // that `jump` reads are in the strips. `choice_at` holds only offsets of choices.
                unsafe {
                    let choice = &*choices.byte_add(*choice_at.add(place) as usize);
                    let byte = strips[lane].add(place / 4);
                    let jump = jump(choice, byte, self.besides[place % 4]);
                    if jump == 0 {
                        result = (round, Some(lane));
                        break 'rounds;
                    }
                    *byte |= choice.own;
                    places[lane] = place.wrapping_add_signed(jump);
                }
            }
        }
        lanes.iter_mut().zip(places).for_each(|(lane, place)| lane.place = place);
        result
    }
}

impl Kernel for TableKernel {
    type Lane = Lane;
    const LANES: usize = 10;

    fn open(&mut self, _: &Setup, start: Point) -> Lane {
        assert!(radius_for(start) <= self.radius());
        let strips = self.clean_strips.pop().unwrap_or_else(|| {
            self.strips_made += 1;
            Strips::new(self.choices.layout, self.strips_made)
        });
        let place = self.choices.layout.place(start);
        Lane { place, start: place, strips }
    }

    fn run(&mut self, lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
        // SAFETY: `self._cpu` proves the features, and `Lanes` pairs lanes with their own kernel.
        unsafe {
            match lanes.len() {
                Self::LANES => self.rounds::<true>(lanes, rounds),
                _ => self.rounds::<false>(lanes, rounds),
            }
        }
    }

    fn attend(&mut self, lane: &mut Lane, _: u64) -> LaneState {
        let Some(choice) = self.choices.get(&self.setup, lane.place) else {
            return LaneState::Unfit;
        };
        let byte = lane.strips.bytes().as_ptr().wrapping_add(lane.place / 4);
        // SAFETY: `self._cpu` proves the features, and the lane is inside, as in `rounds`.
        match unsafe { jump(choice, byte, self.besides[lane.place % 4]) } {
            0 => LaneState::Trapped,
            _ => LaneState::CanMove,
        }
    }

    fn close(&mut self, mut lane: Lane) -> Point {
        // SAFETY: `self._cpu` proves the features.
        unsafe { clear(&mut lane) };
        self.clean_strips.push(lane.strips);
        self.choices.layout.point(lane.place)
    }
}
