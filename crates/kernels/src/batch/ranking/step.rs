//! The ranking kernel's steps.

use std::arch::x86_64::*;
use std::ops::RangeInclusive;

use super::{LANES, Lane};
use crate::crowding::Ranks;
use crate::five_by_five::MAX_MOVES;

/// The ranks of a square whose order is not known. No move is legal there.
pub(super) const UNKNOWN: u64 = 0;
/// In a square's byte. Its low bits count its visited neighbors.
const VISITED: u8 = 0x80;
/// A target with a key from this one up is visited or illegal.
const REFUSED: u32 = 0x80;

/// A byte for each move: its rank, or at least [`REFUSED`] if it is illegal. The bits are inverted,
/// so that fresh memory is [`UNKNOWN`].
pub(super) fn ranks_of(best_first: impl Iterator<Item = usize>) -> u64 {
    let mut ranks = [REFUSED as u8; MAX_MOVES];
    best_first.zip(0..).for_each(|(position, rank)| ranks[position] = rank);
    !u64::from_le_bytes(ranks)
}

#[derive(Debug)]
pub(super) struct Stepper {
    /// For each place, as [`ranks_of`] gives them.
    pub(super) ranks: Vec<u64>,
    /// For each place, a byte for each seat.
    cells: Vec<[u8; LANES]>,
    /// Each move's change of place.
    jumps: [isize; MAX_MOVES],
    /// How many of the moves lead to neighbors that are counted: all that the piece has, or none.
    counted: usize,
    /// What a target's byte, cut off at 15, adds to its rank.
    penalties: [u8; 16],
}

impl Stepper {
    pub(super) fn new(
        places: usize,
        jumps: [isize; MAX_MOVES],
        counted: usize,
        by_count: &Ranks,
    ) -> Self {
        // A square is marked as it is left, so a byte does not yet count the walker's own square.
        let penalties =
            std::array::from_fn(
                |byte| if byte < MAX_MOVES { 8 * by_count[byte + 1] } else { u8::MAX },
            );
        Self {
            ranks: vec![UNKNOWN; places],
            cells: vec![[0; LANES]; places],
            jumps,
            counted,
            penalties,
        }
    }

    /// As for [`LaneKernel::run`](crate::batch::lanes::LaneKernel::run).
    ///
    /// # Safety
    /// The targets of each lane's square must be on the board, and so must those of any square
    /// that is one move from a square with ranks. Each seat is below [`LANES`].
    #[target_feature(enable = "avx2,bmi2")]
    pub(super) unsafe fn run(&mut self, lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
        // SAFETY: the caller vouches for the same.
        unsafe {
            match (lanes.len(), self.counted) {
                (LANES, 0) => self.rounds::<true, 0>(lanes, rounds),
                (LANES, MAX_MOVES) => self.rounds::<true, MAX_MOVES>(lanes, rounds),
                _ => self.rounds::<false, 0>(lanes, rounds),
            }
        }
    }

    /// `USUAL` says that every seat is taken, in order, and that `COUNTED` is `self.counted`.
    ///
    /// # Safety
    /// As for [`Self::run`].
    #[target_feature(enable = "avx2,bmi2")]
    unsafe fn rounds<const USUAL: bool, const COUNTED: usize>(
        &mut self,
        lanes: &mut [Lane],
        rounds: u64,
    ) -> (u64, Option<usize>) {
        let (count, counted) =
            if USUAL { (LANES, COUNTED) } else { (lanes.len().min(LANES), self.counted) };
        let mut places = [0; LANES];
        let mut seats = [0; LANES];
        let mut logs = [std::ptr::null_mut(); LANES];
        for (at, lane) in lanes[..count].iter_mut().enumerate() {
            debug_assert!(!USUAL || lane.seat == at);
            lane.log.reserve(rounds as usize);
            places[at] = lane.place;
            seats[at] = if USUAL { at } else { lane.seat };
            logs[at] = lane.log.spare_capacity_mut().as_mut_ptr().cast::<u8>();
        }
        let ranks = self.ranks.as_ptr();
        let cells = self.cells.as_mut_ptr();
        let jumps = self.jumps;
        let penalties = self.penalties;
        let mut result = (rounds, None);
        'rounds: for round in 0..rounds {
            for lane in 0..count {
                // SAFETY: the caller vouches for the square and its targets, and each log has room
                // for every round.
                unsafe {
                    let own = cells.add(places[lane]).cast::<u8>().add(seats[lane]);
                    let Some(position) = best(*ranks.add(places[lane]), own, &jumps, &penalties)
                    else {
                        result = (round, Some(lane));
                        break 'rounds;
                    };
                    *own |= VISITED;
                    jumps
                        .iter()
                        .take(counted)
                        .for_each(|&jump| *own.offset(jump * LANES as isize) += 1);
                    logs[lane].add(round as usize).write(position as u8);
                    places[lane] = places[lane].wrapping_add_signed(jumps[position]);
                }
            }
        }
        for (at, lane) in lanes[..count].iter_mut().enumerate() {
            let taken =
                result.0 as usize + usize::from(result.1.is_some_and(|stopped| at < stopped));
            lane.place = places[at];
            // SAFETY: one byte was written for each step.
            unsafe { lane.log.set_len(lane.log.len() + taken) };
        }
        result
    }

    /// # Safety
    /// As for [`Self::run`].
    #[target_feature(enable = "avx2,bmi2")]
    pub(super) unsafe fn can_move(&self, lane: &Lane) -> bool {
        // SAFETY: the caller vouches for the square and its targets.
        unsafe {
            let own = self.cells.as_ptr().add(lane.place).cast::<u8>().add(lane.seat);
            best(self.ranks[lane.place], own, &self.jumps, &self.penalties).is_some()
        }
    }

    /// Whether a step also writes to the bytes of its square's neighbors.
    pub(super) fn counts(&self) -> bool {
        self.counted > 0
    }

    /// Clears a seat's bytes in a run of places.
    pub(super) fn wipe(&mut self, seat: usize, places: RangeInclusive<usize>) {
        // Whole words let the compiler clear several places at once.
        let others = !(0xff << (8 * seat));
        for cell in &mut self.cells[places] {
            *cell = (u32::from_le_bytes(*cell) & others).to_le_bytes();
        }
    }

    /// Clears the bytes of a lane that began at `start`.
    ///
    /// # Safety
    /// The lane's log must be as [`Self::run`] left it.
    pub(super) unsafe fn rub_out(&mut self, lane: &Lane, start: usize) {
        let jumps = self.jumps.map(|jump| jump * LANES as isize);
        let counted = self.counted > 0;
        // SAFETY: these are the bytes that `rounds` wrote to.
        unsafe {
            let mut own = self.cells.as_mut_ptr().add(start).cast::<u8>().add(lane.seat);
            for &position in &lane.log {
                *own = 0;
                if counted {
                    jumps.iter().for_each(|&jump| *own.offset(jump) = 0);
                }
                own = own.offset(jumps[usize::from(position) % MAX_MOVES]);
            }
        }
    }
}

/// The position of the best move from the square whose byte is `own`, if there is one.
///
/// # Safety
/// The bytes of all its targets must exist.
#[inline]
#[target_feature(enable = "avx2,bmi2")]
unsafe fn best(
    ranks: u64,
    own: *const u8,
    jumps: &[isize; MAX_MOVES],
    penalties: &[u8; 16],
) -> Option<usize> {
    // SAFETY: the caller vouches for the bytes, and the vector load reads a whole array of its size.
    let (bytes, penalties) = unsafe {
        let byte = |at: usize| *own.offset(jumps[at] * LANES as isize) as i8;
        let [a, b, c, d, e, f, g, h] =
            [byte(0), byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)];
        (
            _mm_setr_epi8(a, b, c, d, e, f, g, h, 0, 0, 0, 0, 0, 0, 0, 0),
            _mm_loadu_si128(penalties.as_ptr().cast()),
        )
    };
    let penalties = _mm_shuffle_epi8(penalties, _mm_min_epu8(bytes, _mm_set1_epi8(15)));
    let keys = _mm_or_si128(penalties, _mm_cvtsi64_si128(!ranks as i64));
    let least = _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_cvtepu8_epi16(keys))) as u32;
    (least & REFUSED == 0).then_some((least >> 16) as usize % MAX_MOVES)
}
