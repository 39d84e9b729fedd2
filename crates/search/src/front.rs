//! The best legal squares found so far in one search.

use trapped_knight_numbering::{Numbering, Offset, Point, Square};
use trapped_knight_rules::{Expr, Rank, Rule, Turn, Variable};
use trapped_knight_visited::Visited;

use crate::budget::Budget;
use crate::{IsLegal, SearchError};

/// How many more squares or blocks are tried for rivals, once there is a winner.
const SPARE_FOR_RIVALS: u32 = 4000;

/// A first key that lets a search stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Number,
    Distance,
}

impl Order {
    pub(crate) fn of(rule: &Rule) -> Option<Self> {
        let Some(first) = rule.keys()?.first() else {
            return Rank::favors_low_numbers().then_some(Self::Number);
        };
        if !Rank::favors_low_keys() {
            return None;
        }
        if *first == Variable::N.into() {
            return Some(Self::Number);
        }
        let squares = |name| [Expr::from(name).pow(2), Expr::from(name) * name];
        let mut pairs = squares(Variable::Dx).into_iter().zip(squares(Variable::Dy));
        let is_distance = pairs.any(|(x, y)| *first == x.clone() + y.clone() || *first == y + x);
        is_distance.then_some(Self::Distance)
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
    pub(crate) is_legal: IsLegal<'a>,
    pub(crate) numbering: Numbering,
    /// `None` if every legal square is wanted.
    pub(crate) order: Option<Order>,
    /// How many squares are wanted, beside any that tie with the last of them.
    pub(crate) wanted: usize,
    /// A square with a greater key is not wanted.
    pub(crate) bound: i64,
    pub(crate) found: &'a mut Vec<Square>,
    pub(crate) spent_on_rivals: u32,
    pub(crate) budget: Budget<'a>,
    /// Whether it stopped while a square that it had not seen could still be wanted.
    pub(crate) gave_up: bool,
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

    /// No square that is still wanted is beyond this shell, since numbers rise from shell to shell.
    #[inline]
    pub(crate) fn last_shell(&self) -> u64 {
        let is_bounded = self.order == Some(Order::Number) && self.bound < i64::MAX;
        let highest = self.found.last().filter(|_| is_bounded);
        highest
            .and_then(|square| self.numbering.layout().shell_of(square.point))
            .unwrap_or(u64::MAX)
    }

    /// No square that is still wanted has a coordinate beyond this, since none has one beyond its shell.
    pub(crate) fn extent_of_wanted(&self) -> i64 {
        self.last_shell().try_into().unwrap_or(i64::MAX)
    }

    /// Counts squares that were looked at.
    #[inline]
    pub(crate) fn spend(&mut self, squares: u64) {
        self.budget.squares_left = self.budget.squares_left.saturating_sub(squares);
        if self.wanted > 1 && !self.found.is_empty() {
            self.spent_on_rivals += 1;
            if self.spent_on_rivals > SPARE_FOR_RIVALS {
                // The rivals found so far must do, and only a better winner is still wanted.
                self.bound = self.key(&self.found[0]);
            }
        }
    }

    /// A search that is not done asks this before it goes on.
    #[inline]
    pub(crate) fn must_give_up(&mut self) -> bool {
        self.gave_up |= self.budget.squares_left == 0;
        self.is_cut_off()
    }

    /// The same, for a search whose squares are bounded already.
    #[inline]
    pub(crate) fn is_cut_off(&mut self) -> bool {
        self.gave_up |= self.budget.is_cut_off();
        self.gave_up
    }

    /// Whether the piece may land on a square that is not blocked.
    #[inline]
    pub(crate) fn allows(&self, square: &Square) -> Result<bool, SearchError> {
        self.budget.count_asking();
        Ok((self.is_legal)(self.turn, square)?)
    }

    /// Takes the square at `point` if it is legal and wanted.
    #[inline]
    pub(crate) fn try_point(&mut self, point: Point) -> Result<(), SearchError> {
        if self.visited.is_blocked(point) {
            return Ok(());
        }
        match self.numbering.square_at(point)? {
            Some(square) => self.try_open(square),
            None => Ok(()),
        }
    }

    /// The same, for a square that is known not to be blocked.
    #[inline]
    pub(crate) fn try_open(&mut self, square: Square) -> Result<(), SearchError> {
        if self.key(&square) <= self.bound && self.allows(&square)? {
            self.take(square);
        }
        Ok(())
    }

    /// Takes a legal square, if it is wanted.
    pub(crate) fn take(&mut self, square: Square) {
        if self.order.is_none() {
            self.found.push(square);
            return;
        }
        let key = self.key(&square);
        if key > self.bound || self.found.contains(&square) {
            return;
        }
        if self.found.is_empty() && self.wanted == 1 {
            self.found.push(square);
            self.bound = key;
            return;
        }
        self.found.insert(self.count_up_to(key), square);
        if let Some(last_wanted) = self.found.get(self.wanted - 1) {
            let last_key = self.key(last_wanted);
            self.bound = self.bound.min(last_key);
            self.found.truncate(self.count_up_to(last_key));
        }
    }

    /// How many of the squares found have at most this key. They are in order of key.
    fn count_up_to(&self, key: i64) -> usize {
        self.found.partition_point(|square| self.key(square) <= key)
    }
}
