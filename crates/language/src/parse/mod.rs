//! Reading expressions and ranges from text.

mod error;
mod grammar;
mod names;
mod ranges;
mod token;

use std::str::FromStr;

pub use error::{ParseError, suggest};
pub use grammar::Parser;

use crate::{Expr, Range, UserFunction};

/// The names that a text may use.
///
/// ```
/// use trapped_knight_language::Scope;
///
/// let scope = Scope::default().with_parameter("k");
/// assert_eq!(scope.expr("(2*k - 1)^2")?.value(&[3])?, 25);
/// assert!(scope.expr("n + k").is_err());
/// assert!(scope.with_square().expr("n + k").is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    square: bool,
    choices: bool,
    measures: bool,
    parameters: Vec<String>,
    /// The parameters from this slot on were added after the measures.
    results_from: usize,
    functions: Vec<UserFunction>,
    shorthands: Vec<(String, Expr)>,
}

impl Scope {
    /// The most parentheses, calls and signs that may be open at once.
    pub const MAX_NESTING: usize = 100;
    /// The longest text, in bytes.
    pub const MAX_LEN: usize = 1 << 18;
    /// The longest text of a [`range`](Self::range), which may list its values.
    pub const MAX_RANGE_LEN: usize = 1 << 24;

    /// Adds the names that describe a move, such as `n`, `dx` and `digit`.
    #[must_use]
    pub fn with_square(self) -> Self {
        Self { square: true, ..self }
    }

    /// Adds `choices`, `shortlist` and `best_key`, and the names that describe a move.
    #[must_use]
    pub fn with_choices(self) -> Self {
        Self { choices: true, ..self.with_square() }
    }

    /// Adds the measures, such as `count(…)`. A parameter added after this stands for a result of
    /// the walk, and cannot be used inside a measure.
    #[must_use]
    pub fn with_measures(self) -> Self {
        Self { measures: true, results_from: self.parameters.len(), ..self }
    }

    /// Adds a function, which hides any other of its name.
    #[must_use]
    pub fn with_function(mut self, function: UserFunction) -> Self {
        self.functions.insert(0, function);
        self
    }

    /// Lets `name` stand for an expression about the whole walk.
    #[must_use]
    pub fn with_shorthand(mut self, name: &str, meaning: Expr) -> Self {
        self.shorthands.push((name.to_owned(), meaning));
        self
    }

    /// Adds a parameter in the next slot, from 0.
    #[must_use]
    pub fn with_parameter(mut self, name: &str) -> Self {
        self.parameters.push(name.to_owned());
        self
    }

    /// Reads one expression.
    pub fn expr(&self, text: &str) -> Result<Expr, ParseError> {
        Parser::read(self, text, Parser::expr)
    }

    /// Reads expressions separated by commas.
    pub fn exprs(&self, text: &str) -> Result<Vec<Expr>, ParseError> {
        Parser::read(self, text, Parser::exprs)
    }

    /// The same, and gives each with the text that it was typed as.
    pub fn labelled_exprs(&self, text: &str) -> Result<Vec<(String, Expr)>, ParseError> {
        Parser::read(self, text, |parser| parser.separated(",", Parser::labelled_expr))
    }

    /// Reads two expressions, as in `(k, 2)` or `k, 2`.
    pub fn pair(&self, text: &str) -> Result<[Expr; 2], ParseError> {
        Parser::read(self, text, Parser::pair)
    }

    /// Reads a new name and its values, such as `k=1..100`, `k=2,3,10` or `k=1..99 by 2`.
    pub fn range(&self, text: &str) -> Result<Range, ParseError> {
        Parser::read_up_to(Self::MAX_RANGE_LEN, self, text, Parser::range)
    }
}

/// The text of an expression from when `/` rounded down, as it must be written now: with `//`.
pub fn with_rounding_division(text: &str) -> String {
    text.replace("//", "/").replace('/', "//")
}

/// Reads an expression about a move or a choice, with no parameters.
impl FromStr for Expr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scope::default().with_choices().expr(text)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Expr {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
