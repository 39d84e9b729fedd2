//! The part of a filter that says the same of a square at every step.

use trapped_knight_numbering::Square;
use trapped_knight_rules::{Expr, Reads, Rule};

use crate::front::Front;

#[derive(Clone, Debug)]
pub(crate) struct Sieve {
    conditions: Vec<Expr>,
    is_the_whole_filter: bool,
}

impl Sieve {
    pub(crate) fn new(rule: &Rule) -> Self {
        let mut conditions = rule.filter().map(Expr::conditions).unwrap_or_default();
        let count = conditions.len();
        conditions.retain(|part| part.reads().is_within(Reads::SQUARE));
        Self { is_the_whole_filter: conditions.len() == count, conditions }
    }

    pub(crate) fn passes_all(&self) -> bool {
        self.conditions.is_empty()
    }

    pub(crate) fn is_the_whole_filter(&self) -> bool {
        self.is_the_whole_filter
    }

    /// Whether the square can ever be legal. If a condition has no value there, the square passes,
    /// so that the error comes if and when the search really needs that square.
    #[inline(always)]
    pub(crate) fn passes(&self, front: &Front, square: &Square) -> bool {
        front.budget.count_asking();
        for condition in &self.conditions {
            match condition.holds(front.turn, square) {
                Ok(true) => {}
                Ok(false) => return false,
                Err(_) => return true,
            }
        }
        true
    }
}
