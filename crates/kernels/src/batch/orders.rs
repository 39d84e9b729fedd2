//! A square's order of preference among its moves, for keys under which that never changes. Orders
//! are learned as walks come to need them, a patch of squares at a time.

use trapped_knight_numbering::{Number, Offset, Point};
use trapped_knight_rules::{Expr, Rank, Reads, Turn};

use crate::Game;
use crate::five_by_five::MAX_MOVES;

/// The side of a patch, whose squares share their targets' keys.
pub(super) const PATCH: i64 = 16;
/// The room that a walk gets beyond its start, at the least.
pub(super) const ROOM: i64 = 256;

/// Which squares of a game have had their orders sought.
#[derive(Debug)]
pub(super) struct Patches {
    pub(super) game: Game,
    /// The orders follow the keys from this one on.
    first_key: usize,
    /// They cover the coordinates from `-radius` up to but not including `radius`.
    pub(super) radius: i64,
    max_radius: i64,
    is_learned: Vec<bool>,
    /// Whether a walk has come to the edge.
    were_outgrown: bool,
}

impl Patches {
    /// The radius is a multiple of [`PATCH`].
    pub(super) fn new(game: &Game, first_key: usize, radius: i64, max_radius: i64) -> Self {
        let is_learned = vec![false; (2 * radius / PATCH).pow(2) as usize];
        Self { game: game.clone(), first_key, radius, max_radius, is_learned, were_outgrown: false }
    }

    pub(super) fn needed_for(start: Point) -> i64 {
        start.x.abs().max(start.y.abs()) + ROOM
    }

    /// A radius with room to spare for `start`, and larger than the one that it `replaces`.
    pub(super) fn radius_for(start: Point, replaces: Option<&Self>) -> i64 {
        Self::needed_for(start).max(replaces.map_or(0, |old| old.radius)) * 3 / 2
    }

    pub(super) fn have_room_for(&self, start: Point) -> bool {
        Self::needed_for(start) <= self.radius
            && !(self.were_outgrown && self.radius < self.max_radius)
    }

    /// Gives `learn` the order of the square at `point` and of others near it, column by column and
    /// upwards, unless they have been sought before. The patches along the edge never get any.
    pub(super) fn learn_round(
        &mut self,
        point: Point,
        mut learn: impl FnMut(Point, Option<Order>),
    ) {
        let column = (point.x + self.radius) / PATCH;
        let row = (point.y + self.radius) / PATCH;
        let across = 2 * self.radius / PATCH;
        if column.min(row) == 0 || column.max(row) == across - 1 {
            self.were_outgrown = true;
            return;
        }
        // Squares share their targets' keys only if those do not depend on the square being left.
        let is_shared = !self.game.rule.reads().contains(Reads::ORIGIN);
        let is_learned = &mut self.is_learned[(column * across + row) as usize];
        if is_shared && std::mem::replace(is_learned, true) {
            return;
        }
        let patch_corner = Point::new(column * PATCH - self.radius, row * PATCH - self.radius);
        let corner = if is_shared { patch_corner } else { point };
        let side = if is_shared { PATCH } else { 1 };
        let Some(mut orders) = Orders::new(&self.game, self.first_key, point, corner, side) else {
            return;
        };
        for dx in 0..side {
            for dy in 0..side {
                let point = corner + Offset::new(dx, dy);
                learn(point, orders.at(point));
            }
        }
    }
}

/// The legal moves from a square on an empty board, best first, as positions among the piece's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Order {
    moves: [u8; MAX_MOVES],
    len: u8,
}

impl Order {
    fn push(&mut self, position: u8) {
        self.moves[usize::from(self.len)] = position;
        self.len += 1;
    }

    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves[..usize::from(self.len)].iter().map(|&position| usize::from(position))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Legality {
    Legal,
    Illegal,
    /// The rule gives an error for this target.
    Failed,
}

/// The keys of all targets from a patch of squares, with a *cell* for each.
struct Orders {
    /// The bottom left cell.
    corner: Point,
    /// The side of the patch with all its targets.
    span: usize,
    /// From a square's cell to each of its targets' cells.
    to_targets: Vec<isize>,
    legalities: Vec<Legality>,
    /// For each cell, the values of its `width` keys.
    keys: Vec<i64>,
    width: usize,
    /// For each cell. If `is_packed`, its keys are one integer that sorts as they do.
    ranks: Vec<Rank<u64>>,
    is_packed: bool,
    /// Whether every target is legal, as is usual.
    are_all_legal: bool,
    /// The next square's order is most often the same.
    latest: Order,
}

impl Orders {
    /// `first` is the bottom left square of a patch with `from` in it. The side must be 1 if the
    /// rule reads the square being left.
    fn new(game: &Game, first_key: usize, from: Point, first: Point, side: i64) -> Option<Self> {
        let moves = game.rule.piece().moves();
        let reach = game.rule.piece().longest_leap();
        let span = (side + 2 * reach) as usize;
        let corner = first - Offset::new(reach, reach);
        let expressions = &game.rule.keys()?[first_key..];
        let mut orders = Self {
            corner,
            span,
            to_targets: moves.iter().map(|m| (m.dx * span as i64 + m.dy) as isize).collect(),
            legalities: vec![Legality::Failed; span * span],
            keys: vec![0; span * span * expressions.len()],
            width: expressions.len(),
            ranks: vec![Rank { keys: 0, number: Number(0) }; span * span],
            is_packed: false,
            are_all_legal: true,
            latest: Order::default(),
        };
        let turn = Turn::new(game.numbering.square_at(from).ok()??, Offset::ZERO, 1, &|_| 0);
        let mut evaluate = |target| orders.evaluate(game, expressions, &turn, target);
        if side == 1 {
            moves.iter().for_each(|&offset| evaluate(first + offset));
        } else {
            for dx in 0..span as i64 {
                (0..span as i64).for_each(|dy| evaluate(corner + Offset::new(dx, dy)));
            }
        }
        orders.is_packed = side > 1 && orders.pack();
        Some(orders)
    }

    /// The values of neighboring cells mostly differ in few bits, which then fit in one word.
    fn pack(&mut self) -> bool {
        let mut bits = 0;
        for key in 0..self.width {
            let values = || self.keys[key..].iter().copied().step_by(self.width);
            let least = values().min().unwrap_or(0);
            let most = values().max().unwrap_or(0);
            let width = u64::BITS - most.abs_diff(least).leading_zeros();
            bits += width;
            if bits >= u64::BITS {
                return false;
            }
            for (rank, value) in self.ranks.iter_mut().zip(values()) {
                rank.keys = rank.keys << width | value.abs_diff(least);
            }
        }
        true
    }

    #[inline]
    fn cell(&self, point: Point) -> usize {
        let Offset { dx, dy } = point - self.corner;
        dx as usize * self.span + dy as usize
    }

    #[inline]
    fn evaluate(&mut self, game: &Game, expressions: &[Expr], turn: &Turn, target: Point) {
        let cell = self.cell(target);
        let keys = &mut self.keys[cell * self.width..][..self.width];
        let mut is_legal = || {
            let Some(target) = game.numbering.square_at(target).ok()? else { return Some(false) };
            if !game.rule.allows(turn, &target).ok()? {
                return Some(false);
            }
            for (key, expression) in keys.iter_mut().zip(expressions) {
                *key = expression.eval(turn, &target).ok()?;
            }
            self.ranks[cell].number = target.number;
            Some(true)
        };
        self.legalities[cell] = match is_legal() {
            Some(true) => Legality::Legal,
            Some(false) => Legality::Illegal,
            None => Legality::Failed,
        };
        self.are_all_legal &= self.legalities[cell] == Legality::Legal;
    }

    /// `None` if the rule fails for some target, even one that a walk may never consider.
    #[inline]
    fn at(&mut self, point: Point) -> Option<Order> {
        let own = self.cell(point);
        let cell = |position: u8| own.wrapping_add_signed(self.to_targets[usize::from(position)]);
        if !self.are_all_legal || self.latest.len == 0 {
            self.latest = Order::default();
            for position in 0..self.to_targets.len() as u8 {
                match self.legalities[cell(position)] {
                    Legality::Legal => self.latest.push(position),
                    Legality::Illegal => {}
                    Legality::Failed => return None,
                }
            }
        }
        let moves = &mut self.latest.moves[..usize::from(self.latest.len)];
        if !self.is_packed {
            moves.sort_unstable_by_key(|&position| Rank {
                keys: &self.keys[cell(position) * self.width..][..self.width],
                number: self.ranks[cell(position)].number,
            });
            return Some(self.latest);
        }
        let mut positions = [0; MAX_MOVES];
        positions[..moves.len()].copy_from_slice(moves);
        let ranks = positions.map(|position| self.ranks[cell(position)]);
        if ranks[..moves.len()].is_sorted() {
            return Some(self.latest);
        }
        // An irregular order is hard to foresee, so each move counts its betters without a branch.
        let mut betters = [0; MAX_MOVES];
        for a in 0..MAX_MOVES {
            for b in 0..a {
                let is_pair = a < moves.len();
                let a_leads = ranks[a] < ranks[b];
                betters[b] += usize::from(is_pair & a_leads);
                betters[a] += usize::from(!a_leads);
            }
        }
        for at in 0..moves.len() {
            moves[betters[at]] = positions[at];
        }
        Some(self.latest)
    }
}
