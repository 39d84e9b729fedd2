//! The plain method for a knight with keys, written for each rule alone: a precomputed 64-bit key
//! for each square, a visited byte, a count of visited neighbors kept up as it goes, and eight
//! probes a step.

use std::hint::select_unpredictable;

use trapped_knight_walker::{Numbering, Point};

use super::baseline::Probing;

/// The board is the squares up to this ring, which are those up to 635209.
const RING: i64 = 398;
/// Room for the neighbors of the targets, which count as visited.
const HALF: i64 = RING + 2;
const SIDE: i64 = 2 * HALF + 1;
/// A key ends in the square's number, which takes this many bits.
const NUMBER_BITS: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keys {
    Divisors,
    DigitThenDistance,
    VisitedNeighbors,
}

pub(super) struct Keyed {
    keys: Vec<u64>,
    /// 0, or all ones.
    visited: Vec<i8>,
    counts: Option<Vec<u8>>,
    /// Each number's cell, from 1.
    cells: Vec<u32>,
    path: Vec<u32>,
}

impl Keyed {
    pub(super) fn new(rule: Keys) -> Self {
        let (squares, area) = ((2 * RING + 1).pow(2) as usize, (SIDE * SIDE) as usize);
        let mut first_keys = vec![0_u64; squares];
        if rule == Keys::Divisors {
            for divisor in 1..=squares {
                first_keys[divisor - 1..].iter_mut().step_by(divisor).for_each(|count| *count += 1);
            }
        } else if rule == Keys::DigitThenDistance {
            let bits = |n: u64| (0..=n.max(1).ilog2()).rev().map(move |bit| n >> bit & 1);
            first_keys.iter_mut().zip((0..).flat_map(bits)).for_each(|(key, digit)| *key = digit);
        }
        let (mut keys, mut visited, mut cells) = (vec![0; area], vec![-1; area], Vec::new());
        for (square, mut key) in Numbering::default().squares().zip(first_keys) {
            let Point { x, y } = square.point;
            if rule == Keys::DigitThenDistance {
                key = key << 20 | (x * x + y * y) as u64;
            }
            let cell = ((y + HALF) * SIDE + x + HALF) as usize;
            (keys[cell], visited[cell]) = (key << NUMBER_BITS | square.number.0 as u64, 0);
            cells.push(cell as u32);
        }
        let counts = (rule == Keys::VisitedNeighbors).then(|| vec![0; area]);
        Self { keys, visited, counts, cells, path: Vec::new() }
    }

    /// The steps and the last number of the walk from the square numbered `start`.
    pub(super) fn walk(&mut self, start: u64, probing: Probing) -> (u64, i64) {
        let start = self.cells[start as usize - 1] as usize;
        let last = match (probing, self.counts.is_some()) {
            (Probing::Branching, false) => self.run::<true, false>(start),
            (Probing::Branching, true) => self.run::<true, true>(start),
            (Probing::Branchless, false) => self.run::<false, false>(start),
            (Probing::Branchless, true) => self.run::<false, true>(start),
        };
        (self.path.len() as u64 - 1, (self.keys[last] % (1 << NUMBER_BITS)) as i64)
    }

    #[inline(never)]
    fn run<const BRANCHING: bool, const COUNTS: bool>(&mut self, mut at: usize) -> usize {
        const KNIGHT: [i64; 8] = [
            -2 * SIDE - 1,
            -2 * SIDE + 1,
            -SIDE - 2,
            -SIDE + 2,
            SIDE - 2,
            SIDE + 2,
            2 * SIDE - 1,
            2 * SIDE + 1,
        ];
        let around = |at: usize| KNIGHT.map(|offset| at.wrapping_add(offset as usize));
        let keys = &self.keys[..];
        let visited = &mut self.visited[..keys.len()];
        let counts = self.counts.as_mut().map_or(&mut [][..], |counts| &mut counts[..keys.len()]);
        self.path.clear();
        loop {
            visited[at] = -1;
            self.path.push(at as u32);
            let (mut best, mut next) = (u64::MAX, at);
            for target in around(at) {
                let mut key = keys[target];
                if COUNTS {
                    counts[target] += 1;
                    key |= u64::from(counts[target]) << NUMBER_BITS;
                }
                if !BRANCHING {
                    key |= visited[target] as u64;
                    (best, next) = (best.min(key), select_unpredictable(key < best, target, next));
                } else if visited[target] == 0 && key < best {
                    (best, next) = (key, target);
                }
            }
            if best == u64::MAX {
                break;
            }
            at = next;
        }
        for &cell in &self.path {
            visited[cell as usize] = 0;
            if COUNTS {
                around(cell as usize).into_iter().for_each(|target| counts[target] = 0);
            }
        }
        at
    }
}
