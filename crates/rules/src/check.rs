//! Whether the parts of a rule fit together.

use crate::{Expr, Grid, Reads, Rule, Slide, Variable};

/// The parts of a rule do not fit together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// There are more than [`Rule::MAX_KEYS`] keys.
    #[error("a rule may have at most {} keys", Rule::MAX_KEYS)]
    TooManyKeys,
    /// Keys were added after a chooser, which leaves no tie for them to break.
    #[error("keys cannot follow a chooser, which leaves no tie for them to break")]
    KeysAfterChooser,
    /// The chooser with this name does not support the piece.
    #[error("the chooser `{0}` does not work with this piece and board")]
    UnsupportedPiece(String),
    /// This name is used with a hexagonal piece.
    #[error("`{0}` is defined on square cells only, not on the hex board")]
    NotOnHexagons(&'static str),
    /// A key or the filter asks about a choice or a measure.
    #[error("a key or a filter cannot use a choice or a measure, which are known only afterwards")]
    LooksAhead,
    /// This name counts the squares one move away, and the piece has no end of moves.
    #[error("`{0}` counts the squares one move away, and a rider or `anywhere` has no end of them")]
    EndlessNeighbors(&'static str),
    /// The rule says how to slide, and the piece has no lines.
    #[error("only riders such as `queen` slide, and this piece is not one")]
    NothingSlides,
    /// The rule has a reach, and the piece only leaps.
    #[error("a reach is for riders and `anywhere`, and this piece only leaps")]
    NothingSearches,
    /// The reach is 0, or more than [`Rule::MAX_REACH`].
    #[error("the reach must be from 1 to {}", Rule::MAX_REACH)]
    Reach,
}

impl Rule {
    /// Checks that the parts fit together.
    pub fn check(&self) -> Result<(), RuleError> {
        if self.has_stray_keys() {
            return Err(RuleError::KeysAfterChooser);
        }
        if self.keys().is_some_and(|keys| keys.len() > Self::MAX_KEYS) {
            return Err(RuleError::TooManyKeys);
        }
        if let Some(chooser) = self.chooser()
            && !chooser.supports(self.piece())
        {
            return Err(RuleError::UnsupportedPiece(chooser.name().to_owned()));
        }
        if !self.reads().is_within(Reads::MOVE) {
            return Err(RuleError::LooksAhead);
        }
        if self.slide() != Slide::Over && self.piece().lines().is_empty() {
            return Err(RuleError::NothingSlides);
        }
        if self.reach().is_some() && !self.piece().is_endless() {
            return Err(RuleError::NothingSearches);
        }
        if self.reach().is_some_and(|reach| !(1..=Self::MAX_REACH).contains(&reach)) {
            return Err(RuleError::Reach);
        }
        self.expressions().try_for_each(|expr| self.check_names(expr))
    }

    /// Checks that each name in an expression has a meaning for this piece.
    pub fn check_names(&self, expr: &Expr) -> Result<(), RuleError> {
        for count in [Variable::VisitedNeighbors, Variable::UnvisitedNeighbors] {
            if self.piece().is_endless() && expr.uses(count) {
                return Err(RuleError::EndlessNeighbors(count.word()));
            }
        }
        for variable in [Variable::KnightDistance, Variable::OpenRoutes] {
            if self.piece().grid() == Grid::Hex && expr.uses(variable) {
                return Err(RuleError::NotOnHexagons(variable.word()));
            }
        }
        Ok(())
    }
}
