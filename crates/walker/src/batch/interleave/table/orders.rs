//! A square's order of preference among its moves, for rules in which that never changes.

use trapped_knight_numbering::{Offset, Point};
use trapped_knight_rules::{Expr, Turn};

use crate::Setup;

pub(super) const MAX_MOVES: usize = 8;
pub(super) const REACH: i64 = 2;
/// Orders are found for a patch of this side at once, because its squares share their targets.
pub(super) const PATCH: i64 = 16;
/// The side of a patch with all its targets.
const SPAN: usize = (PATCH + 2 * REACH) as usize;

/// The legal moves from a square on an empty board, best first, as positions among the piece's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Order {
    moves: [u8; MAX_MOVES],
    len: u8,
}

impl Order {
    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves[..usize::from(self.len)].iter().map(|&position| usize::from(position))
    }
}

/// Finds the orders in one patch.
pub(super) struct Orders<'a> {
    setup: &'a Setup,
    expressions: &'a [Expr],
    /// The bottom left target.
    corner: Point,
    /// From a square's cell to each of its targets' cells.
    to_targets: Vec<isize>,
    /// Whether a target has the same keys from every square, so that they can be kept.
    keeps_keys: bool,
    /// For each cell whose keys are kept, whether a move there is legal.
    is_legal: [Option<bool>; SPAN * SPAN],
    /// For each cell, its keys and then its number.
    keys: Vec<i64>,
    /// The latest order, and a bit for each move in it. The next square's is most often the same.
    latest: (Order, u8),
}

impl<'a> Orders<'a> {
    /// For the patch whose bottom left square is `corner`. `None` if the rule has no keys to sort by.
    pub(super) fn new(setup: &'a Setup, corner: Point) -> Option<Self> {
        let (rule, to_cell) = (setup.rule(), |m: &Offset| (m.dx * SPAN as i64 + m.dy) as isize);
        let expressions = rule.keys()?;
        Some(Self {
            setup,
            expressions,
            corner: corner + Offset::new(-REACH, -REACH),
            to_targets: rule.piece().moves().iter().map(to_cell).collect(),
            keeps_keys: !rule.reads().origin,
            is_legal: [None; SPAN * SPAN],
            keys: vec![0; SPAN * SPAN * (expressions.len() + 1)],
            latest: Default::default(),
        })
    }

    /// `None` if the rule fails for some target, even one that a walk may never consider.
    pub(super) fn at(&mut self, point: Point) -> Option<Order> {
        let local = point - self.corner;
        let (own, mut legal) = (local.dx as usize * SPAN + local.dy as usize, 0);
        for position in 0..self.to_targets.len() {
            let cell = own.wrapping_add_signed(self.to_targets[position]);
            let is_legal = match self.is_legal[cell] {
                Some(is_legal) => is_legal,
                None => self.evaluate(point, position, cell)?,
            };
            legal |= u8::from(is_legal) << position;
        }
        let width = self.expressions.len() + 1;
        let keys = |position: &u8| {
            let cell = own.wrapping_add_signed(self.to_targets[usize::from(*position)]);
            &self.keys[cell * width..][..width]
        };
        let (mut order, legal_before) = self.latest;
        if legal != legal_before {
            order = Order::default();
            for position in (0..MAX_MOVES as u8).filter(|position| legal >> position & 1 == 1) {
                order.moves[usize::from(order.len)] = position;
                order.len += 1;
            }
        }
        let moves = &mut order.moves[..usize::from(order.len)];
        if !moves.is_sorted_by_key(keys) {
            moves.sort_unstable_by_key(keys);
        }
        self.latest = (order, legal);
        Some(order)
    }

    /// Stores the keys of one move's target, and says whether the move is legal.
    fn evaluate(&mut self, from: Point, position: usize, cell: usize) -> Option<bool> {
        let (rule, numbering) = (self.setup.rule(), self.setup.numbering);
        let turn = Turn::new(numbering.square_at(from).ok()??, Offset::ZERO, 1, &|_| 0);
        let target = numbering.square_at(from + rule.piece().moves()[position]).ok()?;
        let mut is_legal = false;
        if let Some(target) = target
            && rule.allows(&turn, &target).ok()?
        {
            let width = self.expressions.len() + 1;
            let keys = &mut self.keys[cell * width..][..width];
            for (key, expression) in keys.iter_mut().zip(self.expressions) {
                *key = expression.eval(&turn, &target).ok()?;
            }
            (keys[width - 1], is_legal) = (target.number.0, true);
        }
        self.is_legal[cell] = self.keeps_keys.then_some(is_legal);
        Some(is_legal)
    }
}
