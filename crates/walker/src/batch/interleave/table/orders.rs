//! A square's order of preference among its moves, for rules in which that never changes.

use trapped_knight_numbering::{Offset, Point};
use trapped_knight_rules::{Expr, Turn};

use crate::Setup;
use crate::small::{MAX_MOVES, REACH};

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
pub(super) struct Orders {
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
    /// Whether every target is legal, as is usual.
    are_all_legal: bool,
    /// The next square's order is most often the same.
    latest: Order,
}

impl Orders {
    /// `first` is the bottom left square. The side must be 1 if the rule reads the square being
    /// left. `None` if the rule has no keys to sort by, or fails for that square.
    pub(super) fn new(setup: &Setup, first: Point, side: i64) -> Option<Self> {
        let (moves, span) = (setup.rule().piece().moves(), (side + 2 * REACH) as usize);
        let (expressions, corner) = (setup.rule().keys()?, first + Offset::new(-REACH, -REACH));
        let mut orders = Self {
            corner,
            span,
            to_targets: moves.iter().map(|m| (m.dx * span as i64 + m.dy) as isize).collect(),
            verdicts: vec![Verdict::Failed; span * span],
            keys: vec![0; span * span * (expressions.len() + 1)],
            width: expressions.len() + 1,
            are_all_legal: true,
            latest: Order::default(),
        };
        // For a larger patch, any square will do as the one being left.
        let from =
            if side == 1 { setup.numbering.square_at(first).ok()? } else { setup.start().ok() };
        let turn = Turn::new(from?, Offset::ZERO, 1, &|_| 0);
        let mut evaluate = |target| orders.evaluate(setup, expressions, &turn, target);
        if side == 1 {
            moves.iter().for_each(|&offset| evaluate(first + offset));
        } else {
            for dx in 0..span as i64 {
                (0..span as i64).for_each(|dy| evaluate(corner + Offset::new(dx, dy)));
            }
        }
        Some(orders)
    }

    #[inline]
    fn cell(&self, point: Point) -> usize {
        let Offset { dx, dy } = point - self.corner;
        dx as usize * self.span + dy as usize
    }

    #[inline]
    fn evaluate(&mut self, setup: &Setup, expressions: &[Expr], turn: &Turn, target: Point) {
        let cell = self.cell(target);
        let keys = &mut self.keys[cell * self.width..][..self.width];
        let mut is_legal = || {
            let Some(target) = setup.numbering.square_at(target).ok()? else { return Some(false) };
            if !setup.rule().allows(turn, &target).ok()? {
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
    pub(super) fn at(&mut self, point: Point) -> Option<Order> {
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
        if !moves.iter().map(first_key).is_sorted_by(|before, after| before < after) {
            moves.sort_unstable_by_key(|&position| {
                &self.keys[cell(position) * self.width..][..self.width]
            });
        }
        Some(self.latest)
    }
}
