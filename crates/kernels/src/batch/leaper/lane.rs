//! One leaper's walk.
//!
//! A step ranks all eight targets at once in a vector. A target's key is eight times its ring,
//! plus twice its side of the ring, plus one bit for its place along that side. Each coordinate
//! gives a key, and the greater is the target's. Visited squares are bits in vertical strips,
//! 8 columns wide.

use std::arch::x86_64::*;

use trapped_knight_numbering::{Offset, Point};
use trapped_knight_rules::Piece;

/// Keys have 16 bits, so their rings count from a base ring, this far inside the walker, and are
/// cut off at 0 and at `TOP_RING`. A key that may have been cut stops the lane for a new base.
const RINGS_BELOW: i64 = 4096;
const TOP_RING: i64 = 8191;
pub(super) const VISITED: u16 = 0xffff;
/// Two moves of a leaper lead to at most this many other squares.
const TWO_MOVES_AWAY: usize = 32;

/// For each of the eight moves an x, and then for each a y.
type Coordinates = [i16; 16];

/// Where a square's targets are, given its column within its strip.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Column {
    /// From the square's byte to each target's.
    bytes: [i32; 8],
    bits: [i16; 8],
    /// Where each target's column is in `Lane::columns`, in words, which an address can scale.
    next: [u8; 8],
    /// The square's bit in its own byte.
    own: u8,
}

const WORDS_IN_A_COLUMN: usize = size_of::<Column>() / 8;

#[derive(Clone, Debug)]
pub(in crate::batch) struct Lane {
    columns: [Column; 8],
    /// For each column, from a square's byte to those of the squares that are two moves away.
    ahead: [[i32; TWO_MOVES_AWAY]; 8],
    /// What each move adds to the targets.
    shifts: [Coordinates; 8],
    /// The low three bits of the key that a coordinate gives when it is not negative.
    sides: Coordinates,
    base_ring: Coordinates,
    /// The lane takes only keys that are exact, and whose own targets are still within `radius`.
    first_safe_key: u16,
    safe_keys: u16,
    pub(super) at: Point,
    pub(super) moves: [Offset; 8],
    /// The strips cover the coordinates from `-radius` up to but not including `radius`.
    radius: i64,
    pub(super) reach: i64,
    /// The last ring that it may grow to.
    pub(super) max_ring: i64,
    strips: Vec<u8>,
}

/// The part of a lane that changes with every step, and can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// Not an `__m256i`: an array of such walkers got a misaligned stack store from Rust 1.95.
    targets: Coordinates,
    byte: *mut u8,
    /// Where its column is in `Lane::columns`, as in `Column::next`.
    column: usize,
}

fn coordinates(of_move: impl Fn(usize) -> (i64, i64)) -> Coordinates {
    std::array::from_fn(|at| if at < 8 { of_move(at).0 } else { of_move(at - 8).1 } as i16)
}

#[inline]
#[target_feature(enable = "avx2")]
fn vector(coordinates: &Coordinates) -> __m256i {
    // SAFETY: the load reads a whole array of its size.
    unsafe { _mm256_loadu_si256(coordinates.as_ptr().cast()) }
}

impl Lane {
    pub(super) fn new(piece: &Piece, start: Point, max_ring: i64) -> Self {
        // A leaper with four moves has each twice.
        let moves: [Offset; 8] = std::array::from_fn(|at| piece.moves()[at % piece.moves().len()]);
        let mut lane = Self {
            columns: Default::default(),
            ahead: Default::default(),
            shifts: moves.map(|offset| coordinates(|_| (offset.dx, offset.dy))),
            // A ring begins up its right side, and goes on leftward along its top.
            sides: coordinates(|at| (i64::from(moves[at].dy > 0), 2 + i64::from(moves[at].dx < 0))),
            base_ring: [0; 16],
            first_safe_key: 0,
            safe_keys: 0,
            at: start,
            moves,
            radius: 0,
            reach: piece.longest_leap(),
            max_ring,
            strips: Vec::new(),
        };
        lane.grow(start.x.abs().max(start.y.abs()) + lane.reach);
        lane
    }

    /// An odd number of cache lines keeps neighboring strips out of one cache set.
    fn height(radius: i64) -> usize {
        ((2 * radius as usize / 64) | 1) * 64
    }

    /// Makes the keys of all the walker's targets exact, and finds which are safe.
    pub(super) fn rebase(&mut self) {
        let base_ring = (self.at.x.abs().max(self.at.y.abs()) - RINGS_BELOW).max(0);
        self.base_ring = [base_ring as i16; 16];
        self.first_safe_key = if base_ring > 0 { 8 } else { 0 };
        let safe_rings = (self.radius - self.reach - base_ring).min(TOP_RING);
        self.safe_keys = 8 * safe_rings as u16 - self.first_safe_key;
    }

    #[inline]
    pub(super) fn is_safe(&self, key: u16) -> bool {
        key.wrapping_sub(self.first_safe_key) < self.safe_keys
    }

    pub(super) fn ring_of(&self, key: u16) -> i64 {
        i64::from(self.base_ring[0]) + i64::from(key / 8)
    }

    /// The last ring that the walker may stand on.
    pub(super) fn ring(&self) -> i64 {
        self.radius - self.reach - 1
    }

    pub(super) fn bytes(&self) -> usize {
        self.strips.len()
    }

    /// Gives `visit` the bottom left corner and the bits of each 8×8 block, as `Visited` has them.
    pub(super) fn for_each_block(&self, mut visit: impl FnMut(Point, u64)) {
        let strips = self.strips.chunks_exact(Self::height(self.radius));
        for (strip, x) in strips.zip((-self.radius..).step_by(8)) {
            for (&rows, y) in strip.as_chunks().0.iter().zip((-self.radius..).step_by(8)) {
                visit(Point::new(x, y), u64::from_le_bytes(rows));
            }
        }
    }

    /// Follows a move that was made without it.
    pub(super) fn leave_for(&mut self, to: Point) {
        let x = (self.at.x + self.radius) as usize;
        let y = (self.at.y + self.radius) as usize;
        self.strips[x / 8 * Self::height(self.radius) + y] |= 1 << (x % 8);
        self.at = to;
        let ring = to.x.abs().max(to.y.abs());
        if ring > self.ring() {
            self.grow(ring);
        }
    }

    /// Lets the walker stand on every ring up to `ring`.
    pub(super) fn grow(&mut self, ring: i64) {
        let radius = (ring + self.reach + 64) / 64 * 64;
        let height = Self::height(radius);
        let shift = (radius - self.radius) as usize;
        let mut strips = vec![0; radius as usize / 4 * height];
        let old_strips = self.strips.chunks_exact(Self::height(self.radius));
        for (new, old) in strips.chunks_exact_mut(height).skip(shift / 8).zip(old_strips) {
            let rows = 2 * self.radius as usize;
            new[shift..][..rows].copy_from_slice(&old[..rows]);
        }
        for (column, targets) in (0..).zip(&mut self.columns) {
            let moves = self.moves.map(|offset| (column + offset.dx as i32, offset.dy as i32));
            targets.bytes = moves.map(|(column, dy)| (column >> 3) * height as i32 + dy);
            targets.bits = moves.map(|(column, _)| 1 << (column & 7));
            targets.next = moves.map(|(column, _)| (column & 7) as u8 * WORDS_IN_A_COLUMN as u8);
            targets.own = 1 << column;
        }
        let pairs = (0..8).flat_map(|second| (0..=second).map(move |first| (first, second)));
        let sums = pairs.map(|(first, second)| self.moves[first] + self.moves[second]);
        for (at, sum) in sums.filter(|&sum| sum != Offset::ZERO).take(TWO_MOVES_AWAY).enumerate() {
            for (column, ahead) in (0..).zip(&mut self.ahead) {
                ahead[at] = ((column + sum.dx as i32) >> 3) * height as i32 + sum.dy as i32;
            }
        }
        self.radius = radius;
        self.strips = strips;
        self.rebase();
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn walker(&mut self) -> Walker {
        let x = (self.at.x + self.radius) as usize;
        let y = (self.at.y + self.radius) as usize;
        let target = |at: usize| (self.at.x + self.moves[at].dx, self.at.y + self.moves[at].dy);
        let byte = x / 8 * Self::height(self.radius) + y;
        Walker {
            targets: coordinates(target),
            byte: self.strips.as_mut_ptr().wrapping_add(byte),
            column: x % 8 * WORDS_IN_A_COLUMN,
        }
    }

    /// Where a walker has come to.
    #[inline]
    pub(super) fn point_of(&self, Walker { targets, .. }: Walker) -> Point {
        Point::new(targets[0].into(), targets[8].into()) + -self.moves[0]
    }

    #[inline]
    fn column(&self, walker: &Walker) -> &Column {
        // SAFETY: `walker` and `Column::next` give only the offsets of whole columns.
        unsafe { &*self.columns.as_ptr().byte_add(8 * walker.column) }
    }

    /// The least key among the free targets, or [`VISITED`], and the move that has it.
    ///
    /// # Safety
    /// The walker must be this lane's, and the lane must not have grown since it was made.
    #[inline]
    #[target_feature(enable = "avx2,bmi2")]
    pub(super) unsafe fn best(&self, walker: &Walker) -> (u16, usize) {
        // SAFETY: `grow` makes room for the start, and `is_safe` keeps the walker on rings whose
        // targets are all within the strips. The vector loads read whole arrays of their size.
        let (bytes, bits) = unsafe {
            let column = self.column(walker);
            // One by one, because a vector gather is slower on Zen 3.
            let byte = |target: usize| *walker.byte.offset(column.bytes[target] as isize) as i8;
            let [a, b, c, d, e, f, g, h] =
                [byte(0), byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)];
            let bytes = _mm_setr_epi8(a, 0, b, 0, c, 0, d, 0, e, 0, f, 0, g, 0, h, 0);
            (bytes, _mm_loadu_si128(column.bits.as_ptr().cast()))
        };
        let visited = _mm_cmpgt_epi16(_mm_and_si128(bytes, bits), _mm_setzero_si128());
        let targets = vector(&walker.targets);
        let rings = _mm256_subs_epu16(_mm256_abs_epi16(targets), vector(&self.base_ring));
        let rings = _mm256_min_epu16(rings, _mm256_set1_epi16(TOP_RING as i16));
        // The opposite side comes two sides later, and runs the other way.
        let opposite = _mm256_and_si256(_mm256_srai_epi16::<15>(targets), _mm256_set1_epi16(5));
        let keys = _mm256_or_si256(
            _mm256_slli_epi16::<3>(rings),
            _mm256_xor_si256(opposite, vector(&self.sides)),
        );
        let keys = _mm_max_epu16(_mm256_castsi256_si128(keys), _mm256_extracti128_si256::<1>(keys));
        let least = _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_or_si128(keys, visited))) as u32;
        (least as u16, (least >> 16) as usize)
    }

    /// Asks the cache for all that the next step may probe, whichever move this one makes. That
    /// pays only for a lane by itself, which has nothing else to do while it waits for memory.
    #[inline]
    #[target_feature(enable = "avx2,bmi2")]
    pub(super) fn look_ahead(&self, walker: &Walker) {
        for &to in &self.ahead[walker.column / WORDS_IN_A_COLUMN % 8] {
            let byte = walker.byte.wrapping_offset(to as isize);
            #[allow(unused_unsafe, reason = "the oldest supported Rust needs it")]
            // SAFETY: a prefetch cannot fault, even outside the strips.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(byte.cast());
            }
        }
    }

    /// # Safety
    /// As for [`Self::best`], which must have given this position with a safe key.
    #[inline]
    #[target_feature(enable = "avx2,bmi2")]
    pub(super) unsafe fn take(&self, walker: &mut Walker, position: usize) {
        // SAFETY: the target's byte is within the strips, as in `best`, which gives a position
        // of three bits.
        unsafe {
            std::hint::assert_unchecked(position < 8);
            let column = self.column(walker);
            // Marking the square left, and not the one reached, gives the store its address early.
            // Otherwise the next lane's loads would wait for this lane's choice.
            *walker.byte |= column.own;
            walker.byte = walker.byte.offset(column.bytes[position] as isize);
            walker.column = column.next[position].into();
        }
        let targets = _mm256_add_epi16(vector(&walker.targets), vector(&self.shifts[position]));
        // SAFETY: the store fills a whole array of its size.
        unsafe { _mm256_storeu_si256(walker.targets.as_mut_ptr().cast(), targets) };
    }
}
