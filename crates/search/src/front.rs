//! The best legal squares found so far in one search.

use trapped_knight_numbering::{Numbering, Offset, Point, Square};
use trapped_knight_rules::{Rule, Turn, Variable};
use trapped_knight_visited::Visited;

use crate::SearchError;

/// The work that may go into finding rivals, once there is a winner.
const SPARE_FOR_RIVALS: u32 = 4000;

/// A first key that lets a search stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Number,
    Distance,
}

impl Order {
    pub(crate) fn of(rule: &Rule) -> Option<Self> {
        let Some(first) = rule.keys()?.first().filter(|&key| *key != Variable::N.into()) else {
            return Some(Self::Number);
        };
        let squares = |name: Variable| {
            let base = || trapped_knight_rules::Expr::from(name);
            [base().pow(2), base() * base()]
        };
        let mut pairs = squares(Variable::Dx).into_iter().zip(squares(Variable::Dy));
        pairs
            .any(|(x, y)| *first == x.clone() + y.clone() || *first == y + x)
            .then_some(Self::Distance)
    }
}

#[inline]
pub(crate) fn distance(Offset { dx, dy }: Offset) -> i64 {
    dx.saturating_mul(dx).saturating_add(dy.saturating_mul(dy))
}

pub(crate) struct Front<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) turn: &'a Turn<'a>,
    pub(crate) visited: &'a Visited,
    pub(crate) numbering: Numbering,
    /// `None` if every legal square is wanted.
    pub(crate) order: Option<Order>,
    /// How many squares are wanted, beside any that tie with the last of them.
    pub(crate) wanted: usize,
    /// A square with a greater key is not wanted.
    pub(crate) bound: i64,
    pub(crate) found: &'a mut Vec<Square>,
    pub(crate) spent_on_rivals: u32,
    /// Whether a square beyond the reach might have been wanted.
    pub(crate) is_cut: bool,
}

impl Front<'_> {
    #[inline]
    pub(crate) fn from(&self) -> Point {
        self.turn.from.point
    }

    #[inline]
    fn key(&self, square: &Square) -> i64 {
        match self.order {
            Some(Order::Number) => square.number.0,
            Some(Order::Distance) => distance(square.point - self.from()),
            None => 0,
        }
    }

    /// Counts some work. When there has been enough, the rivals found so far must do.
    #[inline]
    pub(crate) fn spend(&mut self) {
        if self.wanted > 1 && !self.found.is_empty() {
            self.spent_on_rivals += 1;
            if self.spent_on_rivals > SPARE_FOR_RIVALS {
                self.bound = self.found.iter().map(|square| self.key(square)).min().unwrap_or(0);
            }
        }
    }

    /// Takes the square at `point` if it is legal and wanted.
    #[inline]
    pub(crate) fn try_point(&mut self, point: Point) -> Result<(), SearchError> {
        if self.visited.is_blocked(point) {
            return Ok(());
        }
        self.numbering.square_at(point)?.map_or(Ok(()), |square| self.try_open(square))
    }

    /// The same, for a square that is known not to be blocked.
    #[inline]
    pub(crate) fn try_open(&mut self, square: Square) -> Result<(), SearchError> {
        self.spend();
        if self.key(&square) <= self.bound && self.rule.allows(self.turn, &square)? {
            self.take(square);
        }
        Ok(())
    }

    /// Takes a legal square, if it is wanted.
    pub(crate) fn take(&mut self, square: Square) {
        if self.order.is_none() {
            return self.found.push(square);
        }
        let key = self.key(&square);
        if key <= self.bound && !self.found.contains(&square) {
            self.found.insert(self.found.partition_point(|other| self.key(other) <= key), square);
            if let Some(last) = self.found.get(self.wanted - 1).map(|last| self.key(last)) {
                self.bound = self.bound.min(last);
                self.found.truncate(self.found.partition_point(|other| self.key(other) <= last));
            }
        }
    }
}
