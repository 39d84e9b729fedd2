use std::fmt;
use std::sync::Arc;

use trapped_knight_numbering::{Offset, Square};

use crate::keys::Keys;
use crate::{
    Choice, Chooser, EvalError, Expr, Fault, Piece, Rank, Reads, Reasoning, Slide, Turn,
    UserFunction, Variable,
};

#[derive(Clone, Debug)]
enum Picker {
    Keys {
        keys: Keys,
        /// Whether the keys as given ended in `n`, after which no key can matter.
        ends_in_number: bool,
    },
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
    /// Whether keys were added to a chooser, which [`check`](Self::check) refuses.
    has_stray_keys: bool,
}

impl Rule {
    /// The most keys that a rule may have.
    pub const MAX_KEYS: usize = 16;
    /// The greatest [`reach`](Self::with_reach).
    pub const MAX_REACH: u64 = 1_000_000;

    /// The piece goes to the target with the lowest number.
    pub fn new(piece: Piece) -> Self {
        let picker = Picker::Keys { keys: Keys::default(), ends_in_number: false };
        Self {
            piece,
            picker,
            filter: None,
            slide: Slide::default(),
            reach: None,
            has_stray_keys: false,
        }
    }

    /// Compares targets by these keys in order, and then by number. The least wins.
    ///
    /// They replace any earlier keys or chooser; [`then_prefer`](Self::then_prefer) adds to them.
    #[must_use]
    pub fn prefer(self, keys: impl IntoIterator<Item = Expr>) -> Self {
        let mut exprs = Vec::from_iter(keys);
        let mut ends_in_number = false;
        // A tie goes to the lowest number anyway, so this is the same rule without a last key `n`.
        while Rank::favors_low_numbers() && exprs.last() == Some(&Variable::N.into()) {
            exprs.pop();
            ends_in_number = true;
        }
        Self {
            picker: Picker::Keys { keys: Keys { exprs }, ends_in_number },
            has_stray_keys: false,
            ..self
        }
    }

    /// Breaks the ties that the earlier keys leave by these. A chooser leaves none, so after one the
    /// rule fails its [`check`](Self::check), and no walk will take it.
    #[must_use]
    pub fn then_prefer(self, keys: impl IntoIterator<Item = Expr>) -> Self {
        match &self.picker {
            Picker::Custom(_) => Self { has_stray_keys: true, ..self },
            Picker::Keys { ends_in_number: true, .. } => self,
            Picker::Keys { keys: earlier, .. } => {
                let earlier = earlier.exprs.clone();
                self.prefer(earlier.into_iter().chain(keys))
            }
        }
    }

    /// Adds a key that is a closure, which is given the turn and a target. The least wins.
    ///
    /// Its value must depend on its arguments alone. A checkpoint or a journal resumes only under this
    /// very closure, and so not in another process; a [`UserFunction`] has an identity that lasts.
    #[must_use]
    pub fn prefer_by_key(
        self,
        key: impl Fn(&Turn, &Square) -> i64 + Send + Sync + 'static,
    ) -> Self {
        let name = format!("key {}", self.keys().unwrap_or_default().len() + 1);
        self.then_prefer([UserFunction::of_move(name, key).call([])])
    }

    /// Makes a target legal only if a closure says so, and any earlier filter does too.
    ///
    /// The same holds for it as for [a key](Self::prefer_by_key).
    #[must_use]
    pub fn only_if(self, filter: impl Fn(&Turn, &Square) -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.filter.as_ref().map_or(0, |filter| filter.conditions().len());
        let name = format!("filter {}", earlier + 1);
        let as_integer = move |turn: &Turn, target: &Square| i64::from(filter(turn, target));
        self.and_only(UserFunction::of_move(name, as_integer).call([]))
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
        match self.filter.take() {
            Some(earlier) => self.only(earlier.and(filter)),
            None => self.only(filter),
        }
    }

    /// Sets which squares of its lines a rider can go to.
    #[must_use]
    pub fn sliding(self, slide: Slide) -> Self {
        Self { slide, ..self }
    }

    /// Limits a rider to this many leaps, and `anywhere` to this many squares in x and in y. That is
    /// part of the rule: the piece goes no further.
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
            Picker::Keys { keys, .. } => Some(&keys.exprs),
            Picker::Custom(_) => None,
        }
    }

    /// The chooser given to [`chosen_by`](Self::chosen_by).
    pub fn chooser(&self) -> Option<&Arc<dyn Chooser>> {
        if let Picker::Custom(chooser) = &self.picker { Some(chooser) } else { None }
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

    /// Whether one move can take the piece by this offset, if nothing is in the way.
    pub fn can_move(&self, offset: Offset) -> bool {
        self.piece.can_move(offset, self.reach.unwrap_or(u64::MAX))
    }

    /// The keys and then the filter.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.keys().unwrap_or_default().iter().chain(&self.filter)
    }

    /// What the keys and the filter read, together. A [`Chooser`] may read anything in its turn.
    pub fn reads(&self) -> Reads {
        let chooser = if self.keys().is_some() { Reads::empty() } else { Reads::MOVE };
        self.expressions().fold(chooser, |reads, expr| reads | expr.reads())
    }

    /// Whether a key or the filter uses this variable.
    pub fn uses(&self, variable: Variable) -> bool {
        self.expressions().any(|expr| expr.uses(variable))
    }

    pub(crate) fn has_stray_keys(&self) -> bool {
        self.has_stray_keys
    }

    /// Whether the filter lets the piece go to `target`.
    #[inline]
    pub fn allows(&self, turn: &Turn, target: &Square) -> Result<bool, EvalError> {
        match &self.filter {
            Some(filter) => filter.holds(turn, target),
            None => Ok(true),
        }
    }

    /// The position of the winner among the legal targets. It is an error if there are none.
    ///
    /// It does not apply the filter. Leave out the targets that [`allows`](Self::allows) refuses.
    pub fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        match &self.picker {
            _ if targets.is_empty() => Err(EvalError::new(Fault::NoTarget, self, None)),
            Picker::Keys { keys, .. } => keys.choose(turn, targets),
            Picker::Custom(chooser) => chooser.choose(turn, targets),
        }
    }

    /// The same as [`choose`](Self::choose), with the reasons.
    pub fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        match &self.picker {
            _ if targets.is_empty() => Err(EvalError::new(Fault::NoTarget, self, None)),
            Picker::Keys { keys, .. } => keys.explain(turn, targets),
            Picker::Custom(chooser) => chooser.explain(turn, targets),
        }
    }

    /// The `count` best of the legal targets, from the winner down. `None` if a [`Chooser`] picks
    /// the move, since that ranks nothing.
    pub fn leaders(
        &self,
        turn: &Turn,
        targets: &[Square],
        count: usize,
    ) -> Result<Option<Vec<Square>>, EvalError> {
        match &self.picker {
            Picker::Keys { keys, .. } => keys.leaders(turn, targets, count).map(Some),
            Picker::Custom(_) => Ok(None),
        }
    }

    /// How open the choice among these legal targets is. There may be none.
    pub fn weigh(&self, turn: &Turn, targets: &[Square]) -> Result<Choice, EvalError> {
        if targets.is_empty() {
            return Ok(Choice::default());
        }
        match &self.picker {
            Picker::Keys { keys, .. } => keys.weigh(turn, targets),
            Picker::Custom(chooser) => Ok(chooser.explain(turn, targets)?.choice(targets)),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(Piece::knight())
    }
}

/// Such as `piece knight; prefer divisors(n)`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "piece {}", self.piece)?;
        if self.slide != Slide::Over {
            write!(f, "; slide {}", self.slide.name())?;
        }
        if let Some(reach) = self.reach {
            write!(f, "; reach {reach}")?;
        }
        for (position, key) in self.keys().unwrap_or_default().iter().enumerate() {
            write!(f, "{}{key}", if position == 0 { "; prefer " } else { ", " })?;
        }
        if let Some(chooser) = self.chooser() {
            write!(f, "; chooser {}", chooser.name())?;
        }
        if let Some(filter) = &self.filter {
            write!(f, "; only {filter}")?;
        }
        for function in UserFunction::used_by(self.expressions()) {
            if !function.is_a_closure() {
                write!(f, "; function {function}")?;
            }
        }
        Ok(())
    }
}
