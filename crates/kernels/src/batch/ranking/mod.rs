//! The ranking kernel.
//!
//! **It takes** a rule that is walked again and again. Its first keys may read only
//! `visited_neighbors`; its other keys and its filter read only the target and the square being
//! left. The piece has up to 8 moves that reach 8 squares, each square has one visit, and the starts
//! lie within ring 1744. Four walks take turns.
//!
//! **Its idea** is to keep one word for each square, with the rank of each of its moves, and one
//! byte for each square and walk. The byte says whether the square is visited and, if the keys ask,
//! counts its visited neighbors. A step gathers the eight targets' bytes, joins them to the ranks
//! and takes the least in one instruction. It takes 12 bytes for each square that walks come near,
//! and one for each step of a walk, by which it afterwards rubs the walk out.
//!
//! **It hands back** a walk that leaves its board, or that comes near a square where the rule fails.
#![allow(unsafe_code)]

mod step;

use step::{Stepper, UNKNOWN};
use trapped_knight_numbering::{Offset, Point, Square};
use trapped_knight_rules::{Expr, Reads};

use super::lanes::{LaneKernel, LaneState};
use super::orders::{PATCH, Patches};
use crate::cpu::Cpu;
use crate::crowding::rank_counts;
use crate::five_by_five::MAX_MOVES;
use crate::game::Plain;
use crate::{Bounds, Game, Kernel};

/// A walker steps only from squares a whole patch inside, so after a step its targets are inside.
const MAX_REACH: i64 = PATCH / 2;
const MAX_RADIUS: i64 = 2000;
const LANES: usize = 4;
/// About this many squares of a row are wiped in the time that it takes to retrace one step.
const SQUARES_PER_STEP: i64 = 32;

#[derive(Debug)]
pub(super) struct Lane {
    /// Which byte of each square holds this walk's marks.
    seat: usize,
    start: Point,
    /// Where the walker stands, as an index into the squares' words and bytes.
    place: usize,
    /// Each move so far, as its position among the piece's.
    log: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct RankingKernel {
    _cpu: Cpu,
    patches: Patches,
    /// A piece with fewer moves repeats them, and never ranks the repeats.
    moves: [Offset; MAX_MOVES],
    stepper: Stepper,
    /// Logs to use again.
    spare: Vec<Vec<u8>>,
}

/// How many of the first keys read only `visited_neighbors`.
fn crowding_keys(keys: &[Expr]) -> usize {
    keys.iter().take_while(|key| key.reads() == Reads::NEIGHBORS).count()
}

impl RankingKernel {
    pub(super) fn takes(game: &Game, start: Point) -> bool {
        let of_squares = Reads::TARGET | Reads::ORIGIN;
        let Some(Plain { moves, keys }) = game.plain(of_squares | Reads::NEIGHBORS) else {
            return false;
        };
        let mut ordering = game.rule.expressions().skip(crowding_keys(keys));
        ordering.all(|expr| expr.reads().is_within(of_squares))
            && moves.len() <= MAX_MOVES
            && game.rule.piece().longest_leap() <= MAX_REACH
            && game.visits == 1
            && game.left_out != Some(Kernel::Ranking)
            && Patches::needed_for(start) <= MAX_RADIUS
    }

    /// A kernel with about this radius. `None` if a key fails for some count of neighbors.
    pub(super) fn new(cpu: Cpu, game: &Game, anywhere: Square, radius: i64) -> Option<Self> {
        assert!(Self::takes(game, Point::ORIGIN));
        let own = game.rule.piece().moves();
        let keys = game.rule.keys()?;
        let crowding = &keys[..crowding_keys(keys)];
        let ranks = rank_counts(crowding, own.len(), anywhere)?;
        // An odd number of patches keeps neighboring rows out of one cache set.
        let radius = (((radius / PATCH) | 1) * PATCH).min(MAX_RADIUS);
        let moves = std::array::from_fn(|at| own[at % own.len()]);
        let jumps = moves.map(|offset: Offset| (offset.dy * 2 * radius + offset.dx) as isize);
        let counted = if crowding.is_empty() { 0 } else { own.len() };
        let stepper = Stepper::new((2 * radius).pow(2) as usize, jumps, counted, &ranks);
        let patches = Patches::new(game, crowding.len(), radius, MAX_RADIUS);
        Some(Self { _cpu: cpu, patches, moves, stepper, spare: Vec::new() })
    }

    pub(super) fn patches(&self) -> &Patches {
        &self.patches
    }

    fn point(&self, place: usize) -> Point {
        let radius = self.patches.radius;
        let place = place as i64;
        Point::new(place % (2 * radius) - radius, place / (2 * radius) - radius)
    }

    fn bounds(&self, lane: &Lane) -> Bounds {
        let mut at = lane.start;
        let mut bounds = Bounds::around(lane.start);
        for &position in &lane.log {
            at += self.moves[usize::from(position) % MAX_MOVES];
            bounds.include(at);
        }
        bounds
    }

    /// Clears a lane's bytes in the rectangle that has its squares and their neighbors, unless the
    /// walk is so sparse there that retracing it is quicker. Says whether it did.
    fn wipe(&mut self, lane: &Lane, Bounds { low, high }: Bounds) -> bool {
        let reach = self.patches.game.rule.piece().longest_leap();
        let low = low - Offset::new(reach, reach);
        let high = high + Offset::new(reach, reach);
        if (high.x - low.x) * (high.y - low.y) > SQUARES_PER_STEP * lane.log.len() as i64 {
            return false;
        }
        for y in low.y..=high.y {
            let place = |x| place_of(Point::new(x, y), self.patches.radius);
            self.stepper.wipe(lane.seat, place(low.x)..=place(high.x));
        }
        true
    }
}

fn place_of(point: Point, radius: i64) -> usize {
    ((point.y + radius) * 2 * radius + point.x + radius) as usize
}

impl LaneKernel for RankingKernel {
    type Lane = Lane;
    const NAME: Kernel = Kernel::Ranking;
    const LANES: usize = LANES;

    fn open(&mut self, seat: usize, _: &Game, start: Point) -> Lane {
        assert!(seat < LANES && Patches::needed_for(start) <= self.patches.radius);
        let place = place_of(start, self.patches.radius);
        let log = self.spare.pop().unwrap_or_default();
        Lane { seat, start, place, log }
    }

    fn run(&mut self, lanes: &mut [Lane], rounds: u64) -> (u64, Option<usize>) {
        // SAFETY: `self._cpu` proves the features. A lane starts well inside the board. It steps
        // only from squares that have ranks, which are a whole patch inside, and by at most half a
        // patch. So its targets are always inside.
        unsafe { self.stepper.run(lanes, rounds) }
    }

    fn attend(&mut self, lane: &mut Lane, _: u64) -> LaneState {
        if self.stepper.ranks[lane.place] == UNKNOWN {
            let radius = self.patches.radius;
            let point = self.point(lane.place);
            let ranks = &mut self.stepper.ranks;
            self.patches.learn_round(point, |point, order| {
                ranks[place_of(point, radius)] =
                    order.map_or(UNKNOWN, |order| step::ranks_of(order.moves()));
            });
        }
        // SAFETY: as in `run`.
        match unsafe { self.stepper.can_move(lane) } {
            true => LaneState::CanMove,
            false if self.stepper.ranks[lane.place] == UNKNOWN => LaneState::Unfit,
            false => LaneState::Trapped,
        }
    }

    fn close(&mut self, mut lane: Lane, wants_bounds: bool) -> (Point, Option<Bounds>) {
        let bounds = (wants_bounds || self.stepper.counts()).then(|| self.bounds(&lane));
        if !bounds.is_some_and(|bounds| self.stepper.counts() && self.wipe(&lane, bounds)) {
            // SAFETY: the log retraces squares that the lane stood on, as in `run`.
            unsafe { self.stepper.rub_out(&lane, place_of(lane.start, self.patches.radius)) };
        }
        lane.log.clear();
        self.spare.push(lane.log);
        (self.point(lane.place), bounds.filter(|_| wants_bounds))
    }
}
