//! The plain method that the kernels are measured against: a prefilled table of numbers, a visited
//! byte for each square, eight probes a step, and a reset that undoes the path.

use std::hint::select_unpredictable;

use trapped_knight_rules::Piece;
use trapped_knight_spiral::{Index, Spiral};
use trapped_knight_walker::{Grid, Offset, Point};

/// Which is faster depends on the workload, so the benchmark takes the better of the two.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Probing {
    Branching,
    Branchless,
}

pub(super) struct Baseline {
    radius: i64,
    /// Each square's place in the order of preference.
    ranks: Vec<u32>,
    /// 0, or all ones.
    visited: Vec<i8>,
    path: Vec<u32>,
}

fn points(radius: i64) -> impl Iterator<Item = Point> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Point::new(x, y)))
}

fn index(point: Point) -> u32 {
    Spiral::SQUARE.index(point).map_or(u32::MAX, |index| index.0 as u32)
}

impl Baseline {
    /// Prefers low numbers. Every target must stay within `radius`.
    pub(super) fn new(radius: i64) -> Self {
        let mut ranks = Vec::with_capacity((2 * radius + 1).pow(2) as usize);
        points(radius).for_each(|point| ranks.push(index(point)));
        Self { radius, visited: vec![0; ranks.len()], ranks, path: Vec::new() }
    }

    /// The steps and the last number of the (1,k)-leaper from the square numbered `start`.
    pub(super) fn walk(&mut self, k: i64, start: u64, probing: Probing) -> (u64, i64) {
        let side = 2 * self.radius + 1;
        let cell = |offset: Offset| (offset.dy * side + offset.dx) as usize;
        let piece = Piece::leaper(Grid::Square, 1, k).expect("it moves");
        let offsets: [usize; 8] = std::array::from_fn(|at| cell(piece.moves()[at]));
        let first =
            cell(Spiral::SQUARE.point(Index(start - 1)) - Point::new(-self.radius, -self.radius));
        let last = match probing {
            Probing::Branching => self.run::<true>(first, offsets),
            Probing::Branchless => self.run::<false>(first, offsets),
        } as i64;
        (
            self.path.len() as u64 - 1,
            i64::from(index(Point::new(last % side - self.radius, last / side - self.radius))) + 1,
        )
    }

    #[inline(never)]
    fn run<const BRANCHING: bool>(&mut self, mut at: usize, offsets: [usize; 8]) -> usize {
        let ranks = &self.ranks[..];
        let visited = &mut self.visited[..ranks.len()];
        self.path.clear();
        loop {
            visited[at] = -1;
            self.path.push(at as u32);
            let (mut best, mut next) = (u32::MAX, at);
            for target in offsets.map(|offset| at.wrapping_add(offset)) {
                if !BRANCHING {
                    let rank = ranks[target] | visited[target] as u32;
                    (best, next) =
                        (best.min(rank), select_unpredictable(rank < best, target, next));
                } else if visited[target] == 0 && ranks[target] < best {
                    (best, next) = (ranks[target], target);
                }
            }
            if best == u32::MAX {
                self.path.iter().for_each(|&cell| visited[cell as usize] = 0);
                return at;
            }
            at = next;
        }
    }
}
