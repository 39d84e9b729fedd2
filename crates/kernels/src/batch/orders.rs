//! A square's order of preference among its moves, for keys under which that never changes. Orders
//! are learned as walks come to need them, a patch of squares at a time.

use trapped_knight_numbering::{Offset, Point};
use trapped_knight_rules::{Expr, Turn};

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
        let (column, row) = ((point.x + self.radius) / PATCH, (point.y + self.radius) / PATCH);
        let across = 2 * self.radius / PATCH;
        let (corner, side) = if column.min(row) == 0 || column.max(row) == across - 1 {
            return self.were_outgrown = true;
        } else if self.game.rule.reads().origin {
            (point, 1)
        } else if std::mem::replace(&mut self.is_learned[(column * across + row) as usize], true) {
            return;
        } else {
            (Point::new(column * PATCH - self.radius, row * PATCH - self.radius), PATCH)
        };
        let Some(mut orders) = Orders::new(&self.game, self.first_key, point, corner, side) else {
            return;
        };
        for dx in 0..side {
            (0..side)
                .map(|dy| corner + Offset::new(dx, dy))
                .for_each(|point| learn(point, orders.at(point)));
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
enum Verdict {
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
    verdicts: Vec<Verdict>,
    /// For each cell, `width` values: its keys and then its number.
    keys: Vec<i64>,
    width: usize,
    /// For each cell, one integer that compares as its values do. It is empty if they do not fit.
    packed: Vec<u64>,
    /// Whether every target is legal, as is usual.
    are_all_legal: bool,
    /// The next square's order is most often the same.
    latest: Order,
}

impl Orders {
    /// `first` is the bottom left square of a patch with `from` in it. The side must be 1 if the
    /// rule reads the square being left.
    fn new(game: &Game, first_key: usize, from: Point, first: Point, side: i64) -> Option<Self> {
        let (moves, reach) = (game.rule.piece().moves(), game.rule.piece().reach());
        let (span, corner) = ((side + 2 * reach) as usize, first - Offset::new(reach, reach));
        let expressions = &game.rule.keys()?[first_key..];
        let mut orders = Self {
            corner,
            span,
            to_targets: moves.iter().map(|m| (m.dx * span as i64 + m.dy) as isize).collect(),
            verdicts: vec![Verdict::Failed; span * span],
            keys: vec![0; span * span * (expressions.len() + 1)],
            width: expressions.len() + 1,
            packed: Vec::new(),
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
        orders.packed = (side > 1).then(|| orders.pack()).flatten().unwrap_or_default();
        Some(orders)
    }

    /// The values of neighboring cells mostly differ in few bits, which then fit in one word.
    fn pack(&self) -> Option<Vec<u64>> {
        let (mut packed, mut bits) = (vec![0; self.verdicts.len()], 0);
        for key in 0..self.width {
            let values = || self.keys[key..].iter().step_by(self.width);
            let (least, most) = (*values().min()?, *values().max()?);
            let width = u64::BITS - most.abs_diff(least).leading_zeros();
            bits = Some(bits + width).filter(|&bits| bits < u64::BITS)?;
            for (packed, value) in packed.iter_mut().zip(values()) {
                *packed = *packed << width | value.abs_diff(least);
            }
        }
        Some(packed)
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
            keys[expressions.len()] = target.number.0;
            Some(true)
        };
        self.verdicts[cell] = match is_legal() {
            Some(true) => Verdict::Legal,
            Some(false) => Verdict::Illegal,
            None => Verdict::Failed,
        };
        self.are_all_legal &= self.verdicts[cell] == Verdict::Legal;
    }

    /// `None` if the rule fails for some target, even one that a walk may never consider.
    #[inline]
    fn at(&mut self, point: Point) -> Option<Order> {
        let own = self.cell(point);
        let cell = |position: u8| own.wrapping_add_signed(self.to_targets[usize::from(position)]);
        if !self.are_all_legal || self.latest.len == 0 {
            self.latest = Order::default();
            for position in 0..self.to_targets.len() as u8 {
                match self.verdicts[cell(position)] {
                    Verdict::Legal => self.latest.push(position),
                    Verdict::Illegal => {}
                    Verdict::Failed => return None,
                }
            }
        }
        let moves = &mut self.latest.moves[..usize::from(self.latest.len)];
        let first_key = |&position: &u8| self.keys[cell(position) * self.width];
        if moves.iter().map(first_key).is_sorted_by(|before, after| before < after) {
            return Some(self.latest);
        } else if self.packed.is_empty() {
            moves.sort_unstable_by_key(|&position| {
                &self.keys[cell(position) * self.width..][..self.width]
            });
        } else {
            // An irregular order is hard to foresee, so each move counts its betters without a branch.
            let (mut keys, mut positions) = ([u64::MAX; MAX_MOVES], [0; MAX_MOVES]);
            for (at, &position) in moves.iter().enumerate() {
                (keys[at], positions[at]) = (self.packed[cell(position)], position);
            }
            for (key, position) in keys.into_iter().zip(positions).take(moves.len()) {
                moves[keys.iter().map(|&other| usize::from(other < key)).sum::<usize>()] = position;
            }
        }
        Some(self.latest)
    }
}
