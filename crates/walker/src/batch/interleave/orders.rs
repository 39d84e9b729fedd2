//! A square's order of preference among its moves, for rules in which that never changes.

use trapped_knight_numbering::{Offset, Point};
use trapped_knight_rules::Turn;

use crate::Setup;

pub(super) const MAX_MOVES: usize = 8;

/// The legal moves from a square on an empty board, best first, as positions among the piece's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Order {
    moves: [u8; MAX_MOVES],
    len: u8,
}

impl Order {
    /// `None` if the rule fails for some target, even one that a walk may never consider.
    /// `keys` is scratch space.
    pub(super) fn at(setup: &Setup, point: Point, keys: &mut Vec<i64>) -> Option<Self> {
        let (rule, numbering) = (setup.rule(), setup.numbering);
        let turn = Turn::new(numbering.square_at(point).ok()??, Offset::ZERO, 1, &|_| 0);
        let (expressions, mut order) = (rule.keys()?, Self { moves: [0; MAX_MOVES], len: 0 });
        let width = expressions.len() + 1;
        keys.resize(MAX_MOVES * width, 0);
        for ((position, &offset), values) in
            (0..).zip(rule.piece().moves()).zip(keys.chunks_exact_mut(width))
        {
            let Some(target) = numbering.square_at(point + offset).ok()? else { continue };
            if rule.allows(&turn, &target).ok()? {
                for (value, key) in values.iter_mut().zip(expressions) {
                    *value = key.eval(&turn, &target).ok()?;
                }
                values[width - 1] = target.number.0;
                order.moves[usize::from(order.len)] = position;
                order.len += 1;
            }
        }
        let values = |position: u8| &keys[usize::from(position) * width..][..width];
        let legal = &mut order.moves[..usize::from(order.len)];
        if width > 2 {
            legal.sort_unstable_by_key(|&position| values(position));
            return Some(order);
        }
        // One key and the number fit in an integer, and counting the lesser ones needs no branch.
        let mut joined = [(i128::MAX, 0); MAX_MOVES];
        for (joined, &position) in joined.iter_mut().zip(&*legal) {
            *joined = (
                i128::from(values(position)[0]) << 64 | i128::from(values(position)[width - 1]),
                position,
            );
        }
        for &(key, position) in &joined[..legal.len()] {
            legal[joined.iter().map(|&(other, _)| usize::from(other < key)).sum::<usize>()] =
                position;
        }
        Some(order)
    }

    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves[..usize::from(self.len)].iter().map(|&position| usize::from(position))
    }
}
