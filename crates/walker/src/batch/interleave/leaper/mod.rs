//! Walks of different leapers to the lowest number on the square spiral, with no table to set up.
#![allow(unsafe_code)]

mod lane;

use lane::{Lane, VISITED, Walker};
use trapped_knight_numbering::{Board, Offset, Point};

use super::lanes::{Kernel, LaneState};
use crate::Setup;
use crate::cpu::Cpu;

/// A target's coordinates must fit in 16 bits, and a fresh base must give every target a key.
const MAX_REACH: i64 = 3000;
/// The strips are dense. They grow to `SMALL_RING` for any walk, and further for one that has
/// taken `STEPS_PER_RING` steps for each ring.
const SMALL_RING: i64 = 6000;
const MAX_RING: i64 = 24_000;
const STEPS_PER_RING: u64 = 16;
/// Every walk gets strips for the whole square that it reaches, so it must start near.
const MAX_START_RING: i64 = 300;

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
    let lanes = &mut lanes[..N];
    let mut walkers: [Walker; N] = std::array::from_fn(|at| lanes[at].walker());
    let (mut choices, mut result) = ([(0, 0); N], (rounds, None));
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
    lanes.iter_mut().zip(walkers).for_each(|(lane, walker)| lane.park(walker));
    result
}

impl Kernel for LeaperKernel {
    type Lane = Lane;
    const LANES: usize = 4;

    fn open(&mut self, _: usize, setup: &Setup, start: Point) -> Lane {
        assert!(Self::suits(setup, start));
        Lane::new(setup.rule.piece(), start)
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
            if ring > ((steps / STEPS_PER_RING) as i64).clamp(SMALL_RING + lane.reach, MAX_RING) {
                return LaneState::Unfit;
            }
            lane.grow((ring * 4 / 3).min(MAX_RING));
        }
        LaneState::CanMove
    }

    fn close(&mut self, lane: Lane) -> Point {
        lane.at
    }
}
