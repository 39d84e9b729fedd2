use std::fmt;
use std::sync::Arc;

use trapped_knight_numbering::{Grid, Square};

use crate::keys::Keys;
use crate::{Chooser, EvalError, Expr, Piece, Reads, Reasoning, Turn, Variable};

/// The parts of a rule do not fit together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// There are more than [`Rule::MAX_KEYS`] keys.
    #[error("a rule may have at most {} keys", Rule::MAX_KEYS)]
    TooManyKeys,
    /// The chooser with this name does not support the piece.
    #[error("the chooser `{0}` does not work with this piece and board")]
    UnsupportedPiece(String),
    /// `knight_distance` is used with a hexagonal piece.
    #[error("`knight_distance` is defined on square cells only, not on the hex board")]
    KnightDistanceOnHex,
}

#[derive(Clone, Debug)]
enum Choice {
    Keys(Keys),
    Custom(Arc<dyn Chooser>),
}

/// A piece, the targets that it may take, and how it picks one.
#[derive(Clone, Debug)]
pub struct Rule {
    piece: Piece,
    choice: Choice,
    filter: Option<Expr>,
}

impl Rule {
    /// The most keys that a rule may have.
    pub const MAX_KEYS: usize = 16;

    /// The piece goes to the target with the lowest number.
    pub fn new(piece: Piece) -> Self {
        Self { piece, choice: Choice::Keys(Keys::default()), filter: None }
    }

    /// Compares targets by these keys in order, and then by number. The least wins.
    #[must_use]
    pub fn prefer(self, keys: impl IntoIterator<Item = Expr>) -> Self {
        let mut keys: Vec<Expr> = keys.into_iter().collect();
        // The number is the last key anyway, and fast kernels look for rules without it.
        while keys.last() == Some(&Variable::N.into()) {
            keys.pop();
        }
        Self { choice: Choice::Keys(Keys(keys)), ..self }
    }

    /// Lets `chooser` pick the move, in place of keys.
    #[must_use]
    pub fn chosen_by(self, chooser: Arc<dyn Chooser>) -> Self {
        Self { choice: Choice::Custom(chooser), ..self }
    }

    /// Makes a target legal only where `filter` is not 0.
    #[must_use]
    pub fn only(self, filter: Expr) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The keys that come before the number, or `None` if a [`Chooser`] picks the move.
    pub fn keys(&self) -> Option<&[Expr]> {
        match &self.choice {
            Choice::Keys(keys) => Some(&keys.0),
            Choice::Custom(_) => None,
        }
    }

    /// The filter given to [`only`](Self::only).
    #[inline]
    pub fn filter(&self) -> Option<&Expr> {
        self.filter.as_ref()
    }

    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.keys().unwrap_or_default().iter().chain(&self.filter)
    }

    /// What the keys and the filter read, together. A [`Chooser`] may read anything.
    pub fn reads(&self) -> Reads {
        let chooser = if self.keys().is_some() { Reads::default() } else { Reads::EVERYTHING };
        self.expressions().map(Expr::reads).fold(chooser, Reads::union)
    }

    /// Checks that the parts fit together.
    pub fn check(&self) -> Result<(), RuleError> {
        match &self.choice {
            Choice::Keys(keys) if keys.0.len() > Self::MAX_KEYS => Err(RuleError::TooManyKeys),
            Choice::Custom(chooser) if !chooser.supports(&self.piece) => {
                Err(RuleError::UnsupportedPiece(chooser.name().to_owned()))
            }
            _ if self.piece.grid() == Grid::Hex
                && self.expressions().any(|expr| expr.uses(Variable::KnightDistance)) =>
            {
                Err(RuleError::KnightDistanceOnHex)
            }
            _ => Ok(()),
        }
    }

    /// Whether the filter lets the piece go to `target`.
    #[inline]
    pub fn allows(&self, turn: &Turn, target: &Square) -> Result<bool, EvalError> {
        self.filter.as_ref().map_or(Ok(true), |filter| Ok(filter.eval(turn, target)? != 0))
    }

    /// Picks one of the legal targets, as [`Chooser::choose`] does.
    ///
    /// # Panics
    /// It may panic if there is no target, or if the rule fails its [`check`](Self::check).
    #[inline]
    pub fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        match &self.choice {
            Choice::Keys(keys) => keys.choose(turn, targets),
            Choice::Custom(chooser) => chooser.choose(turn, targets),
        }
    }

    /// The same as [`choose`](Self::choose), with the reasons.
    pub fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        match &self.choice {
            Choice::Keys(keys) => keys.explain(turn, targets),
            Choice::Custom(chooser) => chooser.explain(turn, targets),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(Piece::knight())
    }
}

/// Checkpoints identify their rule by this text, so it must not change between releases.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "piece {}", self.piece)?;
        match &self.choice {
            Choice::Keys(keys) => {
                for (at, key) in keys.0.iter().enumerate() {
                    write!(f, "{}{key}", if at == 0 { "; prefer " } else { ", " })?;
                }
            }
            Choice::Custom(chooser) => write!(f, "; chooser {}", chooser.name())?,
        }
        self.filter.iter().try_for_each(|filter| write!(f, "; only {filter}"))
    }
}
