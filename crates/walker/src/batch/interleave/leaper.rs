//! Walks of different leapers to the lowest number on the square spiral, with no table to set up.
//!
//! A step ranks all eight targets at once in a vector. A target's key is eight times its ring,
//! plus twice its side of the ring, plus one bit for its place along that side, which is the
//! greatest of four linear forms. Visited squares are bits in vertical strips, 8 columns wide.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use trapped_knight_numbering::{Board, Offset, Point};

use super::Cpu;
use super::lanes::{Kernel, LaneState};
use crate::Setup;

/// Keys are cut to 16 bits, so they count from a base ring, this far inside the walker. A key at
/// either end of that range stops the lane, which then takes a new base.
const RINGS_BELOW: i64 = 4096;
const VISITED: u32 = 0xffff;
const MAX_REACH: i64 = 3000;
/// The strips are dense. They grow to `SMALL_RING` for any walk, and further for one that has
/// taken `STEPS_PER_RING` steps for each ring.
const SMALL_RING: i64 = 6000;
const MAX_RING: i64 = 24_000;
const STEPS_PER_RING: u64 = 16;
/// Every walk gets strips for the whole square that it reaches, so it must start near.
const MAX_START_RING: i64 = 300;

/// Where a square's targets are, given its column within its strip.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Column {
    /// From the square's byte to each target's.
    bytes: [i32; 8],
    bits: [i16; 8],
}

#[derive(Debug)]
pub(super) struct Lane {
    /// The walker's coordinates, times 8.
    scaled: (i32, i32),
    byte: usize,
    /// The lane stops before it takes a target with this key or more. Its targets then, one reach
    /// further out, are still within `radius`.
    key_limit: u32,
    base_ring: i64,
    /// For the right, top, left and bottom sides: each move's share of its target's key.
    forms: [[i32; 8]; 4],
    scaled_moves: [(i32, i32); 8],
    columns: [Column; 8],
    /// The strips cover the coordinates from `-radius` up to but not including `radius`.
    radius: i64,
    reach: i64,
    strips: Vec<u8>,
}

impl Lane {
    fn point(&self) -> Point {
        Point::new((self.scaled.0 / 8).into(), (self.scaled.1 / 8).into())
    }

    /// An odd number of cache lines keeps neighboring strips out of one cache set.
    fn height(radius: i64) -> usize {
        ((2 * radius as usize / 64) | 1) * 64
    }

    /// Makes the keys of all the walker's targets exact, and sets the limit to match.
    fn rebase(&mut self) {
        let Point { x, y } = self.point();
        let base_ring = (x.abs().max(y.abs()) - RINGS_BELOW).max(0);
        let shift = 8 * (base_ring - self.base_ring) as i32;
        self.forms.as_flattened_mut().iter_mut().for_each(|form| *form -= shift);
        self.base_ring = base_ring;
        self.key_limit = (8 * (self.radius - self.reach - base_ring) as u32).min(VISITED);
    }

    /// Lets the walker stand on every ring up to `ring`.
    fn grow(&mut self, ring: i64) {
        let radius = (ring + self.reach + 64) / 64 * 64;
        let (height, shift) = (Self::height(radius), (radius - self.radius) as usize);
        let mut strips = vec![0; radius as usize / 4 * height];
        let old_strips = self.strips.chunks_exact(Self::height(self.radius));
        for (new, old) in strips.chunks_exact_mut(height).skip(shift / 8).zip(old_strips) {
            let rows = 2 * self.radius as usize;
            new[shift..][..rows].copy_from_slice(&old[..rows]);
        }
        let Point { x, y } = self.point();
        self.byte = (x + radius) as usize / 8 * height + (y + radius) as usize;

        for (column, targets) in (0..).zip(&mut self.columns) {
            let moves = self.scaled_moves.map(|(dx, dy)| (column + dx / 8, dy / 8));
            targets.bytes = moves.map(|(column, dy)| (column >> 3) * height as i32 + dy);
            targets.bits = moves.map(|(column, _)| 1 << (column & 7));
        }
        (self.radius, self.strips) = (radius, strips);
        self.rebase();
    }

    #[inline(always)]
    fn column(&self) -> usize {
        (self.scaled.0 >> 3 & 7) as usize
    }

    /// The least key among the free targets, or [`VISITED`], and the move that has it.
    #[inline]
    #[target_feature(enable = "avx2,bmi2")]
    fn best(&self) -> (u32, usize) {
        let column = &self.columns[self.column()];
        // SAFETY: `grow` makes room for the start, and `key_limit` keeps the walker on rings whose
        // targets are all within the strips. The vector loads read whole arrays of their size.
        let (bytes, bits, [right, top, left, bottom]) = unsafe {
            let here = self.strips.as_ptr().add(self.byte);
            let byte = |target: usize| *here.offset(column.bytes[target] as isize) as i8;
            let form = |side: usize| _mm256_loadu_si256(self.forms[side].as_ptr().cast());
            let [a, b, c, d, e, f, g, h] =
                [byte(0), byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)];
            let bytes = _mm_setr_epi8(a, 0, b, 0, c, 0, d, 0, e, 0, f, 0, g, 0, h, 0);
            (
                bytes,
                _mm_loadu_si128(column.bits.as_ptr().cast()),
                [form(0), form(1), form(2), form(3)],
            )
        };
        let visited = _mm_cmpgt_epi16(_mm_and_si128(bytes, bits), _mm_setzero_si128());
        let (x, y) = (_mm256_set1_epi32(self.scaled.0), _mm256_set1_epi32(self.scaled.1));
        let keys = _mm256_max_epi32(
            _mm256_max_epi32(_mm256_add_epi32(right, x), _mm256_add_epi32(top, y)),
            _mm256_max_epi32(_mm256_sub_epi32(left, x), _mm256_sub_epi32(bottom, y)),
        );
        let keys =
            _mm_packus_epi32(_mm256_castsi256_si128(keys), _mm256_extracti128_si256::<1>(keys));
        let least = _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_or_si128(keys, visited))) as u32;
        (least & VISITED, (least >> 16 & 7) as usize)
    }

    /// Takes a move whose key is below the limit.
    #[inline(always)]
    fn take(&mut self, position: usize) {
        let (column, (dx, dy)) = (self.column(), self.scaled_moves[position]);
        // SAFETY: the walker's own byte is within the strips, as in `best`.
        unsafe { *self.strips.get_unchecked_mut(self.byte) |= 1 << column };
        self.byte = self.byte.wrapping_add_signed(self.columns[column].bytes[position] as isize);
        self.scaled = (self.scaled.0 + dx, self.scaled.1 + dy);
    }
}

#[derive(Debug)]
pub(super) struct LeaperKernel {
    _cpu: Cpu,
}

impl LeaperKernel {
    pub(super) fn new(cpu: Cpu) -> Self {
        Self { _cpu: cpu }
    }

    pub(super) fn suits(setup: &Setup, start: Point) -> bool {
        let (rule, piece) = (setup.rule(), setup.rule.piece());
        let length = |offset: &Offset| offset.dx.abs() + offset.dy.abs();
        // With one leap, at most two moves reach the same side of a ring, on either side of an axis.
        let is_one_leap = piece.moves().iter().all(|offset| {
            offset.dx.abs().max(offset.dy.abs()) == piece.reach()
                && length(offset) == length(&piece.moves()[0])
        });
        is_one_leap
            && piece.reach() <= MAX_REACH
            && rule.keys().is_some_and(<[_]>::is_empty)
            && rule.filter().is_none()
            && setup.numbering.board() == Board::SquareSpiral
            && setup.numbering.last().is_none()
            && start.x.abs().max(start.y.abs()) <= MAX_START_RING
    }
}

#[target_feature(enable = "avx2,bmi2")]
fn interleave<const N: usize>(lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
    let (lanes, mut choices) = (&mut lanes[..N], [(0, 0); N]);
    for round in 0..rounds {
        // All lanes choose before any moves, so that no lane's loads queue behind another's wait.
        for (choice, lane) in choices.iter_mut().zip(&*lanes) {
            *choice = lane.best();
        }
        for (at, (lane, (key, position))) in lanes.iter_mut().zip(choices).enumerate() {
            if !(1..lane.key_limit).contains(&key) {
                return (round, Some(at));
            }
            lane.take(position);
        }
    }
    (rounds, None)
}

impl Kernel for LeaperKernel {
    type Lane = Lane;
    const LANES: usize = 4;

    fn open(&mut self, setup: &Setup, start: Point) -> Lane {
        assert!(Self::suits(setup, start));
        let piece = setup.rule.piece();
        // A leaper with four moves has each twice.
        let offsets: [Offset; 8] =
            std::array::from_fn(|at| piece.moves()[at % piece.moves().len()]);
        let scaled_moves = offsets.map(|offset| (8 * offset.dx as i32, 8 * offset.dy as i32));
        let mut lane = Lane {
            scaled: (8 * start.x as i32, 8 * start.y as i32),
            byte: 0,
            key_limit: 0,
            base_ring: 0,
            forms: [
                scaled_moves.map(|(dx, dy)| dx + i32::from(dy > 0)),
                scaled_moves.map(|(dx, dy)| dy + 2 + i32::from(dx < 0)),
                scaled_moves.map(|(dx, dy)| -dx + 4 + i32::from(dy < 0)),
                scaled_moves.map(|(dx, dy)| -dy + 6 + i32::from(dx > 0)),
            ],
            scaled_moves,
            columns: Default::default(),
            radius: 0,
            reach: piece.reach(),
            strips: Vec::new(),
        };
        lane.grow(start.x.abs().max(start.y.abs()) + lane.reach);
        lane
    }

    fn run(&mut self, lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
        // SAFETY: `self._cpu` proves the features.
        unsafe {
            match lanes.len() {
                4 => interleave::<4>(lanes, rounds),
                3 => interleave::<3>(lanes, rounds),
                2 => interleave::<2>(lanes, rounds),
                _ => interleave::<1>(lanes, rounds),
            }
        }
    }

    fn attend(&mut self, lane: &mut Lane, steps: u64) -> LaneState {
        lane.rebase();
        // SAFETY: `self._cpu` proves the features.
        let (key, _) = unsafe { lane.best() };
        if key == VISITED {
            return LaneState::Trapped;
        }
        if key >= lane.key_limit {
            let ring = lane.base_ring + i64::from(key / 8);
            if ring > ((steps / STEPS_PER_RING) as i64).clamp(SMALL_RING + lane.reach, MAX_RING) {
                return LaneState::Unfit;
            }
            lane.grow((ring * 4 / 3).min(MAX_RING));
        }
        LaneState::CanMove
    }

    fn close(&mut self, lane: Lane) -> Point {
        lane.point()
    }
}
