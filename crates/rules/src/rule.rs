use std::fmt;
use std::sync::Arc;

use trapped_knight_numbering::{Grid, Square};

use crate::keys::Keys;
use crate::{
    Choice, Chooser, EvalError, Expr, Piece, Reads, Reasoning, Turn, UserFunction, Variable,
};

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
    /// `open_routes` is used with a hexagonal piece.
    #[error("`open_routes` is defined on square cells only, not on the hex board")]
    RoutesOnHex,
    /// A key or the filter asks about a choice or a measure.
    #[error("a key or a filter cannot use a choice or a measure, which are known only afterwards")]
    LooksAhead,
    /// This name counts the squares one move away, and the piece has no end of moves.
    #[error("`{0}` counts the squares one move away, and a rider or `anywhere` has no end of them")]
    EndlessNeighbors(&'static str),
    /// The rule says how to slide, and the piece has no lines.
    #[error("`slide` is for riders such as `queen`, and this piece is not one")]
    NothingSlides,
    /// The rule has a reach, and the piece only leaps.
    #[error("`reach` is for riders and `anywhere`, and this piece only leaps")]
    NothingSearches,
    /// The reach is 0, or more than [`Rule::MAX_REACH`].
    #[error("the reach must be from 1 to {}", Rule::MAX_REACH)]
    Reach,
}

/// Which squares of its lines a rider can go to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slide {
    /// Every one, whatever lies between.
    #[default]
    Over,
    /// On each line only the nearest that passes the filter. A square that has had all its visits
    /// closes the line.
    ToFirst,
}

#[derive(Clone, Debug)]
enum Picker {
    /// With whether the keys as given ended in `n`, after which no key can matter.
    Keys(Keys, bool),
    Custom(Arc<dyn Chooser>),
}

/// A piece, the targets that it may take, and how it picks one.
#[derive(Clone, Debug)]
pub struct Rule {
    piece: Piece,
    picker: Picker,
    filter: Option<Expr>,
    slide: Slide,
    reach: Option<u64>,
}

impl Rule {
    /// The most keys that a rule may have.
    pub const MAX_KEYS: usize = 16;
    /// The greatest [`reach`](Self::with_reach).
    pub const MAX_REACH: u64 = 1_000_000;

    /// The piece goes to the target with the lowest number.
    pub fn new(piece: Piece) -> Self {
        let picker = Picker::Keys(Keys::default(), false);
        Self { piece, picker, filter: None, slide: Slide::default(), reach: None }
    }

    /// Compares targets by these keys in order, and then by number. The least wins.
    ///
    /// They replace any earlier keys or chooser; [`then_prefer`](Self::then_prefer) adds to them.
    #[must_use]
    pub fn prefer(self, keys: impl IntoIterator<Item = Expr>) -> Self {
        let (mut keys, mut ends_in_number) = (Vec::from_iter(keys), false);
        // The number is the last key anyway, and fast kernels look for rules without it.
        while keys.last() == Some(&Variable::N.into()) {
            keys.pop();
            ends_in_number = true;
        }
        Self { picker: Picker::Keys(Keys::new(keys), ends_in_number), ..self }
    }

    /// Breaks the ties that the earlier keys leave by these. A chooser leaves none.
    #[must_use]
    pub fn then_prefer(self, keys: impl IntoIterator<Item = Expr>) -> Self {
        let Picker::Keys(earlier, false) = &self.picker else { return self };
        let earlier = earlier.exprs.clone();
        self.prefer(earlier.into_iter().chain(keys))
    }

    /// Lets `chooser` pick the move, in place of keys.
    #[must_use]
    pub fn chosen_by(self, chooser: Arc<dyn Chooser>) -> Self {
        Self { picker: Picker::Custom(chooser), ..self }
    }

    /// Makes a target legal only where `filter` is not 0.
    ///
    /// It replaces any earlier filter; [`and_only`](Self::and_only) adds to it.
    #[must_use]
    pub fn only(self, filter: Expr) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Makes a target legal only where both the earlier filter and this one are not 0.
    #[must_use]
    pub fn and_only(mut self, filter: Expr) -> Self {
        let filter =
            self.filter.take().into_iter().rfold(filter, |last, earlier| earlier.and(last));
        self.only(filter)
    }

    /// Sets which squares of its lines a rider can go to.
    #[must_use]
    pub fn sliding(self, slide: Slide) -> Self {
        Self { slide, ..self }
    }

    /// Limits a rider to this many leaps, and `anywhere` to this many squares in x and in y.
    #[must_use]
    pub fn with_reach(self, reach: u64) -> Self {
        Self { reach: Some(reach), ..self }
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The keys that come before the number, or `None` if a [`Chooser`] picks the move.
    pub fn keys(&self) -> Option<&[Expr]> {
        match &self.picker {
            Picker::Keys(keys, _) => Some(&keys.exprs),
            Picker::Custom(_) => None,
        }
    }

    /// The chooser given to [`chosen_by`](Self::chosen_by).
    pub fn chooser(&self) -> Option<&dyn Chooser> {
        if let Picker::Custom(chooser) = &self.picker { Some(&**chooser) } else { None }
    }

    /// The filter given to [`only`](Self::only).
    #[inline]
    pub fn filter(&self) -> Option<&Expr> {
        self.filter.as_ref()
    }

    /// How a rider slides.
    pub fn slide(&self) -> Slide {
        self.slide
    }

    /// The reach given to [`with_reach`](Self::with_reach).
    pub fn reach(&self) -> Option<u64> {
        self.reach
    }

    /// The keys and then the filter.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.keys().unwrap_or_default().iter().chain(&self.filter)
    }

    /// What the keys and the filter read, together. A [`Chooser`] may read anything in its turn.
    pub fn reads(&self) -> Reads {
        let anything = Reads::TARGET | Reads::ORIGIN | Reads::HISTORY | Reads::PATH;
        let chooser = if self.keys().is_some() { Reads::NOTHING } else { anything };
        self.expressions().fold(chooser, |reads, expr| reads | expr.reads())
    }

    /// Checks that the parts fit together.
    pub fn check(&self) -> Result<(), RuleError> {
        let reads = self.reads();
        match &self.picker {
            Picker::Keys(keys, _) if keys.exprs.len() > Self::MAX_KEYS => {
                Err(RuleError::TooManyKeys)
            }
            Picker::Custom(chooser) if !chooser.supports(&self.piece) => {
                Err(RuleError::UnsupportedPiece(chooser.name().to_owned()))
            }
            _ if reads.choice || reads.measures => Err(RuleError::LooksAhead),
            _ if self.slide != Slide::Over && self.piece.lines().is_empty() => {
                Err(RuleError::NothingSlides)
            }
            _ if self.reach.is_some() && !self.piece.is_endless() => {
                Err(RuleError::NothingSearches)
            }
            _ if self.reach.is_some_and(|reach| !(1..=Self::MAX_REACH).contains(&reach)) => {
                Err(RuleError::Reach)
            }
            _ => self.expressions().try_for_each(|expr| self.check_names(expr)),
        }
    }

    /// Checks that each name in an expression has a meaning for this piece.
    pub fn check_names(&self, expr: &Expr) -> Result<(), RuleError> {
        let is_hex = self.piece.grid() == Grid::Hex;
        let counts = [Variable::VisitedNeighbors, Variable::UnvisitedNeighbors];
        match counts.into_iter().find(|&count| self.piece.is_endless() && expr.uses(count)) {
            Some(count) => Err(RuleError::EndlessNeighbors(count.name())),
            None if is_hex && expr.uses(Variable::KnightDistance) => {
                Err(RuleError::KnightDistanceOnHex)
            }
            None if is_hex && expr.uses(Variable::OpenRoutes) => Err(RuleError::RoutesOnHex),
            None => Ok(()),
        }
    }

    /// Whether the filter lets the piece go to `target`.
    #[inline]
    pub fn allows(&self, turn: &Turn, target: &Square) -> Result<bool, EvalError> {
        self.filter.as_ref().map_or(Ok(true), |filter| Ok(filter.eval(turn, target)? != 0))
    }

    /// Moves the targets that the filter [`allows`](Self::allows) to the front, in order, and says
    /// how many they are.
    #[inline]
    pub fn sift(&self, turn: &Turn, targets: &mut [Square]) -> Result<usize, EvalError> {
        let Some(filter) = &self.filter else { return Ok(targets.len()) };
        let (allows, mut kept) = (filter.evaluator(), 0);
        for at in 0..targets.len() {
            targets[kept] = targets[at];
            kept += usize::from(allows(turn, &targets[at])? != 0);
        }
        Ok(kept)
    }

    /// Picks one of the legal targets, as [`Chooser::choose`] does.
    ///
    /// # Panics
    /// It may panic if there is no target, or if the rule fails its [`check`](Self::check).
    #[inline(always)]
    pub fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        match &self.picker {
            Picker::Keys(keys, _) => keys.choose(turn, targets),
            Picker::Custom(chooser) => chooser.choose(turn, targets),
        }
    }

    /// The same as [`choose`](Self::choose), with the reasons.
    pub fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        match &self.picker {
            Picker::Keys(keys, _) => keys.explain(turn, targets),
            Picker::Custom(chooser) => chooser.explain(turn, targets),
        }
    }

    /// How open the choice among these legal targets is. There may be none.
    pub fn weigh(&self, turn: &Turn, targets: &[Square]) -> Result<Choice, EvalError> {
        match &self.picker {
            _ if targets.is_empty() => Ok(Choice::default()),
            Picker::Keys(keys, _) => Ok(keys.decide(turn, targets)?.1),
            Picker::Custom(chooser) => Ok(Choice::of(targets, &chooser.explain(turn, targets)?)),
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
        if self.slide == Slide::ToFirst {
            f.write_str("; slide to-first")?;
        }
        self.reach.iter().try_for_each(|reach| write!(f, "; reach {reach}"))?;
        for (at, key) in self.keys().unwrap_or_default().iter().enumerate() {
            write!(f, "{}{key}", if at == 0 { "; prefer " } else { ", " })?;
        }
        self.chooser().iter().try_for_each(|chooser| write!(f, "; chooser {}", chooser.name()))?;
        self.filter.iter().try_for_each(|filter| write!(f, "; only {filter}"))?;
        let functions = UserFunction::used_by(self.expressions());
        functions.iter().try_for_each(|function| write!(f, "; function {function}"))
    }
}
