//! The part of a filter that says the same of a square at every step.

use trapped_knight_numbering::Square;
use trapped_knight_rules::{Expr, Reads, Rule, Turn};

#[derive(Clone, Debug)]
pub(crate) struct Sieve(Vec<Expr>);

impl Sieve {
    pub(crate) fn new(rule: &Rule) -> Self {
        let conditions = rule.filter().map(Expr::conditions).unwrap_or_default().into_iter();
        let is_fixed = |part: &Expr| part.reads().is_within(Reads::SQUARE);
        Self(conditions.filter(is_fixed).collect())
    }

    pub(crate) fn passes_all(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the square can ever be legal. If a condition has no value there, the square passes,
    /// so that the error comes if and when the search really needs that square.
    #[inline(always)]
    pub(crate) fn passes(&self, any_turn: &Turn, square: &Square) -> bool {
        for condition in &self.0 {
            match condition.holds(any_turn, square) {
                Ok(true) => {}
                Ok(false) => return false,
                Err(_) => return true,
            }
        }
        true
    }
}
