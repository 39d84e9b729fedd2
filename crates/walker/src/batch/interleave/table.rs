//! Many walks of one rule, with a small piece: a step is one load, one bit extraction and one
//! look-up.
//!
//! Each lane keeps its visited squares in vertical strips, one byte to a row. Strips are 8 columns
//! wide but begin every 4, so each square has a bit in two of them, and the 5×5 squares round any
//! square lie in 5 consecutive bytes. The lanes share a table of each square's [`Order`], which is
//! filled as they reach new squares.
#![allow(unsafe_code)]

use std::arch::x86_64::_pext_u64;

use foldhash::HashMap;
use trapped_knight_numbering::{Offset, Point};

use super::Cpu;
use super::lanes::{Kernel, LaneState};
use super::orders::{MAX_MOVES, Order};
use crate::Setup;

const REACH: i64 = 2;
/// Squares this near the table's edge never get an order, so no lane steps from them.
const BORDER: i64 = 8;
/// The room that a walk gets beyond its start, at the least.
const ROOM: i64 = 256;
/// A move must change a place by less than 2^15.
const MAX_RADIUS: i64 = 3968;
const MAX_CHOICES: usize = 1 << 17;
/// Lanes are cleared in cells of this many bytes, which divide a strip.
const CELL: usize = 64;

/// What to do on squares with one order and one column within their strip.
#[derive(Clone, Debug)]
struct Choice {
    /// The targets' bits in the 8 bytes from two rows below the square.
    targets: u64,
    /// The square's bit in its own byte.
    own: u8,
    /// From the square's byte to its byte in the other strip, and its bit there.
    twin: (isize, u8),
    /// For each set of visited targets, the change of place; 0 if there is no move.
    jumps: [i16; 256],
}

#[derive(Debug)]
pub(super) struct Lane {
    /// `(strip * height + row) * 4 + column`, where the column is within the strip.
    place: usize,
    start: usize,
    strips: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct TableKernel {
    _cpu: Cpu,
    setup: Setup,
    /// The table covers the coordinates from `-radius` up to but not including `radius`.
    radius: i64,
    height: usize,
    was_outgrown: bool,
    /// For each place, a byte offset into `choices`. The first choice never moves, and stands for
    /// squares whose order is not known.
    choice_at: Vec<u32>,
    choices: Vec<Choice>,
    known: HashMap<(Order, usize), u32>,
    clean_strips: Vec<Vec<u8>>,
    keys: Vec<i64>,
    dirty_cells: Vec<usize>,
}

fn radius_for(start: Point) -> i64 {
    start.x.abs().max(start.y.abs()) + ROOM
}

impl TableKernel {
    pub(super) fn suits(setup: &Setup, start: Point) -> bool {
        let (piece, reads) = (setup.rule.piece(), setup.rule.reads());
        let is_small = piece.reach() <= REACH && piece.moves().len() <= MAX_MOVES;
        is_small && !reads.history && !reads.neighbors && radius_for(start) <= MAX_RADIUS
    }

    /// A kernel with room for `start`, and larger than the one it `replaces`.
    pub(super) fn new(cpu: Cpu, setup: &Setup, start: Point, replaces: Option<&Self>) -> Self {
        assert!(Self::suits(setup, start));
        let wanted = radius_for(start).max(replaces.map_or(0, |old| old.radius));
        let radius = (wanted * 3 / 2 / 32 * 32).min(MAX_RADIUS);
        // An odd number of cells keeps neighboring strips out of one cache set.
        let height = ((2 * radius as usize / CELL) | 1) * CELL;
        Self {
            _cpu: cpu,
            setup: setup.clone(),
            radius,
            height,
            was_outgrown: false,
            choice_at: vec![0; 2 * radius as usize * height],
            choices: vec![Choice { targets: 0, own: 0, twin: (0, 0), jumps: [0; 256] }],
            known: HashMap::default(),
            clean_strips: Vec::new(),
            keys: Vec::new(),
            dirty_cells: Vec::new(),
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn has_room_for(&self, start: Point) -> bool {
        radius_for(start) <= self.radius && (!self.was_outgrown || self.radius == MAX_RADIUS)
    }

    fn place(&self, point: Point) -> usize {
        let (column, row) = ((point.x + self.radius) as usize, (point.y + self.radius) as usize);
        (column / 4 * self.height + row) * 4 + column % 4
    }

    fn point(&self, place: usize) -> Point {
        let (column, row) = (place / 4 / self.height * 4 + place % 4, place / 4 % self.height);
        Point::new(column as i64 - self.radius, row as i64 - self.radius)
    }

    /// Finds the order at a place, if the kernel can step from there.
    fn learn(&mut self, place: usize) -> Option<u32> {
        let point = self.point(place);
        if point.x.abs().max(point.y.abs()) >= self.radius - BORDER {
            self.was_outgrown = true;
            return None;
        }
        let key = (Order::at(&self.setup, point, &mut self.keys)?, place % 4);
        if let known @ Some(_) = self.known.get(&key).copied() {
            return known;
        }
        let offset =
            (self.choices.len() < MAX_CHOICES).then(|| size_of_val(&self.choices[..]) as u32)?;
        self.known.insert(key, offset);
        self.choices.push(self.choice(key.0, point));
        Some(offset)
    }

    fn choice(&self, order: Order, point: Point) -> Choice {
        let (moves, place) = (self.setup.rule.piece().moves(), self.place(point));
        // A strip's byte has two columns on each side of its own four.
        let column = (place % 4) as i64 + REACH;
        let bit = |offset: Offset| 1u64 << ((offset.dy + REACH) * 8 + column + offset.dx);
        let targets: u64 = moves.iter().copied().map(bit).sum();
        let mut jumps = [0; 256];
        for offset in order.moves().rev().map(|position| moves[position]) {
            let extracted = 1 << (targets & (bit(offset) - 1)).count_ones();
            let jump = i16::try_from(self.place(point + offset) as i64 - place as i64)
                .expect("see MAX_RADIUS");
            for (visited, entry) in (0..=u8::MAX).zip(&mut jumps) {
                *entry = if visited & extracted == 0 { jump } else { *entry };
            }
        }
        let strip = self.height as isize;
        let twin = if column < 4 { (-strip, 16 << column) } else { (strip, 1 << (column - 4)) };
        Choice { targets, own: 1 << column, twin, jumps }
    }

    /// Clears the cells that a walk touched. Two squares a move apart share a strip, so those
    /// cells are connected side to side, and nothing had to track them.
    fn clear(&mut self, strips: &mut [u8], start: usize) {
        let (per_strip, (cells, _)) = (self.height / CELL, strips.as_chunks_mut::<CELL>());
        let is_dirty = |cell: &[u8; CELL]| {
            cell.as_chunks().0.iter().fold(0, |any, &word| any | u64::from_ne_bytes(word)) != 0
        };
        cells[start / 4 / CELL] = [0; CELL];
        self.dirty_cells.push(start / 4 / CELL);
        while let Some(cell) = self.dirty_cells.pop() {
            for near in
                [cell.wrapping_sub(per_strip), cell.wrapping_sub(1), cell + 1, cell + per_strip]
            {
                if let Some(bytes) = cells.get_mut(near).filter(|bytes| is_dirty(bytes)) {
                    *bytes = [0; CELL];
                    self.dirty_cells.push(near);
                }
            }
        }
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
            (places[at], strips[at]) = (lane.place, lane.strips.as_mut_ptr());
        }
        let (choice_at, choices) = (self.choice_at.as_ptr(), self.choices.as_ptr());
        let mut result = (rounds, None);
        'rounds: for round in 0..rounds {
            for lane in 0..count {
                let place = places[lane];
                // SAFETY: a lane starts ROOM squares inside the table. It steps only from squares
                // that have an order, which are more than BORDER inside, and by at most REACH. So
                // it always stands at least 6 squares inside: `place` is in `choice_at`, and the
                // rows from 2 below it to 5 above, and the strips on either side, are in `strips`.
                // `choice_at` holds only offsets of whole choices, and `targets` has at most 8
                // bits, so the extracted index is below 256.
                unsafe {
                    let choice = &*choices.byte_add(*choice_at.add(place) as usize);
                    let byte = strips[lane].add(place / 4);
                    let view = byte.sub(REACH as usize).cast::<u64>().read_unaligned();
                    let jump =
                        *choice.jumps.get_unchecked(_pext_u64(view, choice.targets) as usize);
                    if jump == 0 {
                        result = (round, Some(lane));
                        break 'rounds;
                    }
                    *byte |= choice.own;
                    *byte.offset(choice.twin.0) |= choice.twin.1;
                    places[lane] = place.wrapping_add_signed(jump.into());
                }
            }
        }
        lanes.iter_mut().zip(places).for_each(|(lane, place)| lane.place = place);
        result
    }
}

impl Kernel for TableKernel {
    type Lane = Lane;
    const LANES: usize = 8;

    fn open(&mut self, _: &Setup, start: Point) -> Lane {
        assert!(radius_for(start) <= self.radius);
        let strips = self.clean_strips.pop().unwrap_or_else(|| vec![0; self.choice_at.len() / 4]);
        Lane { place: self.place(start), start: self.place(start), strips }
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
        if self.choice_at[lane.place] == 0 {
            let Some(choice) = self.learn(lane.place) else { return LaneState::Unfit };
            self.choice_at[lane.place] = choice;
        }
        let choice = &self.choices[self.choice_at[lane.place] as usize / size_of::<Choice>()];
        let rows = lane.strips[lane.place / 4 - REACH as usize..]
            .first_chunk()
            .expect("the lane is inside");
        // SAFETY: `self._cpu` proves the feature.
        let visited = unsafe { _pext_u64(u64::from_le_bytes(*rows), choice.targets) };
        if choice.jumps[visited as usize] == 0 { LaneState::Trapped } else { LaneState::CanMove }
    }

    fn close(&mut self, mut lane: Lane) -> Point {
        self.clear(&mut lane.strips, lane.start);
        self.clean_strips.push(lane.strips);
        self.point(lane.place)
    }
}
