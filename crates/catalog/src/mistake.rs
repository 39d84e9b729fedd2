//! Which option an error concerns. The crates beneath this one know of no option, so their errors are
//! placed here, by their kind.

use std::ops::Range;

use trapped_knight_measure::MeasureError;
use trapped_knight_rules::{EvalError, RuleError};
use trapped_knight_sweep::SweepError;
use trapped_knight_walker::{Limit, SearchError, WalkError};

use crate::{DefinitionError, Message, TermError};

/// An error as a front shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// What went wrong, and what may help.
    pub message: Message,
    /// The option that it concerns, if it concerns one.
    pub option: Option<&'static str>,
    /// The bytes of that option's text that are at fault, if they are known.
    pub span: Option<Range<usize>>,
    /// Whether a user's function failed. Its own error is then among the sources.
    pub is_in_a_function: bool,
}

/// An error that can say which option it concerns.
pub trait Diagnose {
    /// Its message, its option and its place there.
    fn mistake(&self) -> Mistake;
}

impl Mistake {
    /// One that concerns no option.
    pub fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), option: None, span: None, is_in_a_function: false }
    }

    /// One that is a fault in this option's value.
    pub fn in_value(option: &'static str, why: impl Into<Message>) -> Self {
        Self::new(why.into().about(option)).concerning(option)
    }

    /// The same, concerning this option unless it has one already.
    #[must_use]
    pub fn concerning(self, option: &'static str) -> Self {
        Self { option: self.option.or(Some(option)), ..self }
    }

    /// The same, with a pointer to an option that may help.
    #[must_use]
    pub fn see(self, option: &'static str) -> Self {
        Self { message: self.message.see(option), ..self }.concerning(option)
    }

    /// The same, after some words that say where it happened.
    #[must_use]
    pub fn after(self, words: String) -> Self {
        Self { message: Message::from(words).then(self.message), ..self }
    }
}

/// The option that lifts a limit, or makes it part of the question.
pub fn option_of(limit: Limit) -> &'static str {
    match limit {
        Limit::Steps => "max-steps",
        Limit::Search => "reach",
    }
}

fn with_its_limit(error: &impl ToString, limit: Option<Limit>) -> Mistake {
    Mistake::new(error.to_string()).see(option_of(limit.unwrap_or(Limit::Steps)))
}

impl Diagnose for EvalError {
    fn mistake(&self) -> Mistake {
        let origin = self.origin().cloned();
        Mistake {
            message: self.to_string().into(),
            option: origin.as_ref().map(|origin| origin.text),
            span: origin.map(|origin| origin.span),
            is_in_a_function: self.function_error().is_some(),
        }
    }
}

impl Diagnose for WalkError {
    fn mistake(&self) -> Mistake {
        let plain = Mistake::new(self.to_string());
        match self {
            Self::Eval(error) => error.mistake(),
            Self::StartOffBoard(..) | Self::TooFar(_) => plain.concerning("start"),
            Self::WrongGrid | Self::Piece(_) => plain.concerning("piece"),
            Self::Visits => plain.concerning("visits"),
            Self::Walkers => plain.concerning("walkers"),
            Self::NoSuchWalker(_) => plain.concerning("walker"),
            Self::Rule(RuleError::NothingSlides) => plain.see("slide"),
            Self::Rule(RuleError::NothingSearches | RuleError::Reach) => plain.see("reach"),
            Self::Rule(RuleError::UnsupportedPiece(_)) => plain.concerning("chooser"),
            Self::Rule(RuleError::TooManyKeys) => plain.concerning("prefer"),
            Self::Rule(_) => plain.concerning("piece"),
            Self::Search(SearchError::Unordered) => {
                plain.concerning("prefer").see("reach").see("last-number")
            }
            Self::Search(SearchError::AreaTooLarge) => plain.concerning("reach"),
            Self::Search(_) => plain.see("reach").see("last-number"),
            Self::ReachLimit => plain.see("reach"),
            Self::OutOfMemory(_) => plain.see("max-memory"),
            _ => plain,
        }
    }
}

impl Diagnose for MeasureError {
    fn mistake(&self) -> Mistake {
        match self {
            Self::Walk(error) => error.mistake(),
            Self::Eval(error) => error.mistake(),
            Self::Unfinished(_, ending) => with_its_limit(self, ending.outcome.limit()),
            _ => Mistake::new(self.to_string()).concerning("report"),
        }
    }
}

impl Diagnose for SweepError {
    fn mistake(&self) -> Mistake {
        let plain = Mistake::new(self.to_string());
        match self {
            Self::At(walk, cause) => cause.mistake().after(format!("at {walk}: ")),
            Self::Eval(error) => error.mistake(),
            Self::Walk(error) => error.mistake(),
            Self::Measure(error) => error.mistake(),
            Self::StartPointOffBoard(_) => plain.concerning("start"),
            Self::Negative(option, value) => {
                Mistake::in_value(option, format!("it must be 0 or more, not {value}"))
            }
            Self::RangeCount
            | Self::UnusedParameter(_)
            | Self::ReservedName(_)
            | Self::EmptyRange(_) => plain.concerning("over"),
            Self::OpenRanks(limit) => {
                plain.concerning("distinct").see(option_of(*limit)).see("where")
            }
            Self::OpenIndex => plain.concerning("where").see("max-steps"),
            Self::TooManyValues => plain.see("distinct"),
            Self::TooManyMeasures => plain.concerning("report"),
            Self::Threads(_) => plain.concerning("threads"),
            _ => plain,
        }
    }
}

impl Diagnose for DefinitionError {
    fn mistake(&self) -> Mistake {
        match self {
            Self::BadValue(option, why) => Mistake::in_value(option, why.clone()),
            Self::Parse(option, error) => {
                Mistake { span: Some(error.span()), ..Mistake::in_value(option, error.to_string()) }
            }
            Self::OnLine(line, cause) => cause.mistake().after(format!("line {line}: ")),
            Self::AmbiguousDivision(option) => Mistake::new(self.to_string()).concerning(option),
            Self::Walk(error) => error.mistake(),
            Self::Sweep(error) => error.mistake(),
            _ => Mistake::new(self.to_string()),
        }
    }
}

impl Diagnose for TermError {
    fn mistake(&self) -> Mistake {
        match self {
            Self::Walk(error) => error.mistake(),
            Self::Eval(error) => error.mistake(),
            Self::Sweep(error) => error.mistake(),
            Self::Definition(error) => error.mistake(),
            Self::Measure(error) => error.mistake(),
            Self::Unfinished(ending) => with_its_limit(self, ending.outcome.limit()),
            _ => Mistake::new(self.to_string()),
        }
    }
}
