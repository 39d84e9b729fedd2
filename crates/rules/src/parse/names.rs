//! What a word means, in its scope.

use std::ops::{Range, RangeInclusive};

use super::grammar::{Parsed, Parser};
use crate::expr::{Binary, Operator};
use crate::{Expr, Fold, Function, Measure, Reads, Variable};

/// These take any number of arguments from two up, and combine them from the left.
const CHAINED: [Binary; 6] =
    [Binary::Min, Binary::Max, Binary::Gcd, Binary::Xor, Binary::BitAnd, Binary::BitOr];

/// PARI's names for our functions.
const ALIASES: [(&str, Function); 7] = [
    ("numdiv", Function::Divisors),
    ("isprime", Function::IsPrime),
    ("omega", Function::DistinctPrimes),
    ("bigomega", Function::PrimeFactors),
    ("eulerphi", Function::Phi),
    ("issquare", Function::IsSquare),
    ("sqrtint", Function::Isqrt),
];

/// A function's name, its operator, and how many arguments it takes.
type Signature<'a> = (&'a str, Operator, RangeInclusive<usize>);

impl<'a> Parser<'a> {
    /// A user's functions come first, and so hide ours.
    fn signatures(&self) -> impl Iterator<Item = Signature<'a>> {
        let own = self
            .scope
            .functions
            .iter()
            .map(|f| (f.name(), Operator::User(f.clone()), 1..=usize::MAX));
        let simple = Function::ALL.iter().map(|&function| {
            (
                function.name(),
                Operator::Call(function),
                1..=1 + usize::from(function.takes_a_base()),
            )
        });
        let chained =
            CHAINED.map(|binary| (binary.spelling().0, Operator::Binary(binary), 2..=usize::MAX));
        own.chain(simple).chain(chained).chain([
            ("ratio", Operator::Binary(Binary::Ratio), 2..=2),
            ("if", Operator::If, 3..=3),
            ("shares_digit", Operator::SharesDigit, 2..=3),
        ])
    }

    fn signature(&self, word: &str) -> Option<Signature<'a>> {
        let aliases = ALIASES.map(|(alias, function)| (alias, Operator::Call(function), 1..=1));
        let remainder = ("mod", Operator::Binary(Binary::Remainder), 2..=2);
        self.signatures().chain(aliases).chain([remainder]).find(|(name, ..)| *name == word)
    }

    fn function_names(&self) -> impl Iterator<Item = &'a str> {
        let folds = Fold::ALL.iter().filter(|_| self.scope.measures).map(|fold| fold.name());
        self.signatures().map(|(name, ..)| name).chain(folds)
    }

    /// What the text may read at this place.
    fn readable(&self) -> Reads {
        let of_move = Reads::TARGET | Reads::ORIGIN | Reads::HISTORY | Reads::PATH;
        let allow = |is_allowed, reads| if is_allowed { reads } else { Reads::NOTHING };
        Reads::FUNCTIONS
            | allow(self.scope.square || self.is_in_measure, of_move)
            | allow(self.scope.choices || self.is_in_measure, Reads::CHOICE)
    }

    pub(super) fn name(&self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        // Inside a measure, `x` is the square's again, and not the result of the walk.
        let visible = if self.is_in_measure { self.scope.results_from } else { usize::MAX };
        let slot = self.scope.parameters.iter().position(|name| name == word);
        if let Some(slot) = slot.filter(|&slot| slot < visible) {
            return Ok(Expr::parameter(slot, word));
        }
        if let Some(&variable) = Variable::ALL.iter().find(|variable| variable.name() == word) {
            return self.in_scope(variable.into(), span);
        }
        let shorthand = self.scope.shorthands.iter().find(|(name, _)| name == word);
        if self.is_in_measure && (slot.is_some() || shorthand.is_some()) {
            let message = format!("`{word}` is known only at the end, so a measure cannot use it");
            return Err(self.error(span, message));
        }
        if let Some((_, meaning)) = shorthand {
            return Ok(meaning.clone());
        }
        if self.signature(word).is_some() || self.function_names().any(|name| name == word) {
            return Err(self.error(span, format!("`{word}` is a function: write `{word}(…)`")));
        }
        let variables = Variable::ALL.iter().filter(|v| v.reads().is_within(self.readable()));
        let names = (self.scope.parameters.iter().map(String::as_str))
            .chain(self.scope.shorthands.iter().map(|(name, _)| name.as_str()))
            .chain(variables.map(|variable| variable.name()));
        Err(self.unknown(span, "name", names.chain(self.function_names())))
    }

    /// The rest of a call, after its opening parenthesis.
    pub(super) fn call(&mut self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        let Some((_, operator, counts)) = self.signature(word) else {
            if let Some(&fold) = Fold::ALL.iter().find(|fold| fold.name() == word) {
                return self.measure(fold, span);
            }
            return Err(match self.name(word, span.clone()) {
                Ok(_) => self.error(span, format!("`{word}` is a value and takes no arguments")),
                Err(_) => self.unknown(span, "function", self.function_names()),
            });
        };
        let arguments = self.arguments()?;
        let base = match operator {
            Operator::Call(Function::Digit) => arguments.first(),
            Operator::Call(_) => arguments.get(1),
            Operator::SharesDigit => arguments.get(2),
            _ => None,
        };
        if !counts.contains(&arguments.len()) {
            let wanted = match counts.into_inner() {
                (1, 1) => "one argument",
                (1, _) => "one argument, and perhaps a base",
                (2, 2) => "two arguments",
                (2, 3) => "two arguments, and perhaps a base",
                (2, _) => "two or more arguments",
                _ => "three arguments",
            };
            return Err(self.error(span, format!("`{word}` takes {wanted}")));
        }
        if base.and_then(constant).is_some_and(|base| base < 2) {
            return Err(self.error(span, format!("the base of `{word}` must be at least 2")));
        }
        match operator {
            Operator::Binary(binary) => {
                let chain = arguments.into_iter().reduce(|left, right| left.binary(binary, right));
                Ok(chain.expect("there are two or more"))
            }
            Operator::Call(Function::Digit) => {
                self.in_scope(Expr::apply(operator, arguments), span)
            }
            _ => Ok(Expr::apply(operator, arguments)),
        }
    }

    fn measure(&mut self, fold: Fold, span: Range<usize>) -> Parsed<Expr> {
        let refuse = |parser: &Self, why| {
            Err(parser.error(span.clone(), format!("`{}` {why}", fold.name())))
        };
        if self.is_in_measure {
            return refuse(self, "is a measure, and cannot stand inside another");
        } else if !self.scope.measures {
            return refuse(
                self,
                "measures a whole walk, so it belongs in `report` or a sweep's `where`",
            );
        }
        self.is_in_measure = true;
        let arguments = self.arguments();
        self.is_in_measure = false;
        let Ok([of]) = <[Expr; 1]>::try_from(arguments?) else {
            return refuse(self, "takes one argument");
        };
        match fold {
            Fold::FirstUnvisited if of.describes_a_move() || of.reads().choice => refuse(
                self,
                "looks at squares that no move reaches, so it cannot use a move, a step or a choice",
            ),
            Fold::FirstUnvisited if constant(&of) == Some(0) => {
                refuse(self, "of 0 can never find a square; give it 1 for the first of all")
            }
            _ => Ok(Measure::new(fold, of).into()),
        }
    }

    fn in_scope(&self, expr: Expr, span: Range<usize>) -> Parsed<Expr> {
        let why = match expr.reads() {
            reads if reads.is_within(self.readable()) => return Ok(expr),
            _ if self.scope.measures => {
                "describes one square; put it in a measure, such as `highest(…)`"
            }
            Reads { choice: true, .. } if self.scope.square => {
                "describes the choice made on a square, which is not known before moving there"
            }
            _ => "describes a move, and there is none here",
        };
        Err(self.error(span.clone(), format!("`{}` {why}", &self.text[span])))
    }
}

/// The value of an expression that reads nothing. Reading a text never calls a user's function.
fn constant(expr: &Expr) -> Option<i64> {
    (expr.reads() == Reads::NOTHING).then(|| expr.value(&[]).ok())?
}
