//! The leaper kernel.
//!
//! **It takes** single leapers that reach up to 3000 squares, with no keys, no filter and one visit
//! to a square, on the endless square spiral, from starts within ring 300. Four walks take turns,
//! or one runs by itself as a [`Solo`].
//!
//! **Its idea** is to work out a 16-bit key for all eight targets in one vector, which orders them
//! as their numbers do. It needs no table, so each walk may have another leaper. Each has a bit for
//! every square within its radius.
//!
//! **It hands back** a walk that passes ring 24,000, or that is too sparse to repay its bits.
#![allow(unsafe_code)]

mod lane;
mod solo;

use lane::{Lane, VISITED, Walker};
pub(crate) use solo::Solo;
use trapped_knight_numbering::{Board, Offset, Point};
use trapped_knight_rules::Reads;

use super::lanes::{LaneKernel, LaneState};
use crate::cpu::Cpu;
use crate::game::Plain;
use crate::{Bounds, Game, Kernel};

/// A target's coordinates must fit in 16 bits, and a fresh base must give every target a key.
const MAX_REACH: i64 = 3000;
/// The strips are dense. They grow to `SMALL_RING` for any walk, and further for one that has
/// taken `STEPS_PER_RING` steps for each ring.
const SMALL_RING: i64 = 6000;
const MAX_RING: i64 = 24_000;
const STEPS_PER_RING: u64 = 16;
/// Every walk gets strips for the whole square that it reaches, so it must start near.
const MAX_START_RING: i64 = 300;
/// It computes no numbers, so none that it can reach may overflow.
const MAX_FIRST_NUMBER: i64 = i64::MAX - 16 * MAX_RING * MAX_RING;

#[derive(Clone, Debug)]
pub(super) struct LeaperKernel {
    _cpu: Cpu,
}

impl LeaperKernel {
    pub(super) fn new(cpu: Cpu) -> Self {
        Self { _cpu: cpu }
    }

    pub(super) fn takes(game: &Game, start: Point) -> bool {
        let Some(Plain { moves, keys: [] }) = game.plain(Reads::empty()) else { return false };
        let reach = game.rule.piece().longest_leap();
        let length = |m: &Offset| m.dx.abs() + m.dy.abs();
        // With one leap, at most two moves reach the same side of a ring, on either side of an axis.
        let is_one_leap = moves
            .iter()
            .all(|m| m.dx.abs().max(m.dy.abs()) == reach && length(m) == length(&moves[0]));
        is_one_leap
            && game.left_out != Some(Kernel::Leaper)
            && reach <= MAX_REACH
            && game.rule.filter().is_none()
            && game.visits == 1
            && game.numbering.layout() == Board::SquareSpiral.into()
            && game.numbering.last().is_none()
            && game.numbering.first().0 <= MAX_FIRST_NUMBER
            && start.x.abs().max(start.y.abs()) <= MAX_START_RING
            && max_ring(game) >= MAX_START_RING + reach
    }
}

/// The last ring that a lane may grow to. Four lanes and one that is growing must fit in memory.
fn max_ring(game: &Game) -> i64 {
    let radius = (game.max_bytes / 3).isqrt() as i64;
    (radius - game.rule.piece().longest_leap() - 64).min(MAX_RING)
}

#[target_feature(enable = "avx2,bmi2")]
fn interleave<const N: usize>(lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
    let lanes = &mut lanes[..N];
    let mut walkers: [Walker; N] = std::array::from_fn(|at| lanes[at].walker());
    let mut choices = [(0, 0); N];
    let mut result = (rounds, None);
    'rounds: for round in 0..rounds {
        // All lanes choose before any moves, so that no lane's loads queue behind another's wait.
        for ((choice, lane), walker) in choices.iter_mut().zip(&*lanes).zip(&walkers) {
            // SAFETY: each walker is paired with the lane that made it.
            *choice = unsafe { lane.best(walker) };
        }
        for (at, (key, position)) in choices.into_iter().enumerate() {
            if !lanes[at].is_safe(key) {
                result = (round, Some(at));
                break 'rounds;
            }
            // SAFETY: as above, and the key is safe.
            unsafe { lanes[at].take(&mut walkers[at], position) };
        }
    }
    lanes.iter_mut().zip(walkers).for_each(|(lane, walker)| lane.at = lane.point_of(walker));
    result
}

impl LaneKernel for LeaperKernel {
    type Lane = Lane;
    const NAME: Kernel = Kernel::Leaper;
    const LANES: usize = 4;

    fn open(&mut self, _: usize, game: &Game, start: Point) -> Lane {
        assert!(Self::takes(game, start));
        Lane::new(game.rule.piece(), start, max_ring(game))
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
        // SAFETY: `self._cpu` proves the features, and the walker is fresh from its lane.
        let (key, _) = unsafe {
            let walker = lane.walker();
            lane.best(&walker)
        };
        if key == VISITED {
            return LaneState::Trapped;
        }
        if !lane.is_safe(key) {
            let ring = lane.ring_of(key);
            let earned = ((steps / STEPS_PER_RING) as i64).max(SMALL_RING + lane.reach);
            if ring > earned.min(lane.max_ring) {
                return LaneState::Unfit;
            }
            lane.grow((ring * 4 / 3).min(lane.max_ring));
        }
        LaneState::CanMove
    }

    fn close(&mut self, lane: Lane, _: bool) -> (Point, Option<Bounds>) {
        (lane.at, None)
    }
}
